"""`nimclass link [USERNAME]`, for a server at which nobody can sit."""

import argparse
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

from nimclass.cli.reset_password import add_arguments
from nimclass.host import store
from nimclass.host.addresses import Urls
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _

__all__ = ["add_arguments", "run"]


def run(options: argparse.Namespace) -> None:
    store.start_django()
    from experiments.accounts import links
    from experiments.accounts.services import named_teacher

    folder = DataDir.current()
    with store.plain_errors():
        store.require_data(folder)
        teacher = named_teacher(options.username)
        path = reverse("sign-in-link", args=[links.new_link(teacher)])
    served = urlsplit(folder.last_address() or "http://127.0.0.1:8000")
    host = served.hostname if served.hostname not in ("127.0.0.1", "::1") else None
    urls = Urls.of(host or "0.0.0.0", served.port or 80, public_url=settings.PUBLIC_URL)
    caption = _("This link signs one device in as %(name)s. It works once, within an hour:")
    print(caption % {"name": teacher.username})
    for origin in urls.pupils or [urls.own]:
        print(f"  {origin}{path}")
