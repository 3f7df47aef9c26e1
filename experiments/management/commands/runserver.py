from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import runserver
from django.db import connections
from django.utils import autoreload

from nimclass.cli.serve import first_teacher_links
from nimclass.errors import NimclassError
from nimclass.host import server
from nimclass.host.addresses import Urls
from nimclass.host.schema import Schema


class Command(runserver.Command):
    help = (
        "Starts a development server that reloads on changes and, unlike Django's, has WebSockets."
    )

    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        self.check_migrations()
        try:
            listener = server.bind(self.addr, int(self.port))
        except NimclassError as error:
            raise CommandError(error) from error
        with listener:
            url = Urls.of(*listener.getsockname()[:2]).own
            self.stdout.write(f"Starting development server at {url}/")
            for link in first_teacher_links() if Schema(connections["default"]).is_current else []:
                self.stdout.write(f"{link.caption} {url}{link.path}")
            self.stdout.flush()
            server.run(listener)
