"""`nimclass serve`: prepare the data folder, and serve until stopped."""

import argparse
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import connections
from django.urls import reverse

from nimclass.cli import console
from nimclass.errors import NimclassError
from nimclass.host import archive, places, server, store, windows
from nimclass.host.addresses import Urls
from nimclass.host.datadir import DATA_DIR_VARIABLE, AlreadyRunningError, DataDir
from nimclass.i18n import gettext as _
from nimclass.reasons import reason

MAX_PORT = 65535
MAX_WORKERS = 64
NETWORK_SECONDS = 10


@dataclass(frozen=True)
class Link:
    caption: str
    path: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="0.0.0.0", help=_("the address to listen on (default: all of them)")
    )
    parser.add_argument(
        "--port", type=int, default=8000, help=_("the port to listen on (default: 8000)")
    )
    parser.add_argument("--no-browser", action="store_true", help=_("do not open a browser"))
    parser.add_argument(
        "--workers",
        type=int,
        default=1,
        metavar="N",
        help=_("how many processes serve; more than one needs PostgreSQL"),
    )


def run(options: argparse.Namespace) -> None:
    serve(options, first_teacher_links)


def serve(options: argparse.Namespace, prepare_links: Callable[[], list[Link]]) -> None:
    """`prepare_links` runs once the store is open. The browser opens the first of its links."""
    _check(options)
    if not os.environ.get(DATA_DIR_VARIABLE):
        _move_data()
    folder = DataDir.current()
    folder.prepare()
    opens_browser = not options.no_browser and _has_screen()
    with ExitStack() as stack:
        stack.enter_context(windows.clicks_ignored())
        try:
            stack.enter_context(folder.exclusive())
        except AlreadyRunningError:
            # A teacher who has closed the browser double-clicks again.
            if opens_browser and (address := folder.last_address()):
                webbrowser.open(address)
            raise
        listener = stack.enter_context(server.bind(options.host, options.port))
        store.start_django()
        from experiments.web.backing_up import keep_backups

        if options.workers > 1 and store.is_sqlite():
            raise NimclassError(_("--workers needs PostgreSQL. Name its database in DATABASE_URL."))
        links = _open_store(folder, prepare_links)
        connections.close_all()

        find_urls = partial(Urls.of, *listener.getsockname()[:2], public_url=settings.PUBLIC_URL)
        urls = find_urls()
        server.listen(listener)
        print(_greeting(urls, links, folder), flush=True)
        folder.note_address(urls.own)
        if opens_browser:
            _in_background(webbrowser.open, urls.own + (links[0].path if links else "/"))
        _in_background(_follow_network, urls, find_urls)
        _in_background(keep_backups)
        server.run(listener, options.workers)


def _move_data() -> None:
    try:
        for old, new in places.move_to_safety():
            print(_("The data in %(old)s is moved to %(new)s") % {"old": old, "new": new})
    except OSError as error:
        message = _("The data cannot be moved out of AppData this time (%(reason)s).")
        print(message % {"reason": reason(error)})


def _in_background(function: Callable[..., object], *arguments: object) -> None:
    """The thread keeps the terminal's language."""
    threading.Thread(target=copy_context().run, args=[function, *arguments], daemon=True).start()


def _open_store(folder: DataDir, prepare_links: Callable[[], list[Link]]) -> list[Link]:
    try:
        with store.plain_errors():
            if saved := store.bring_up_to_date(folder):
                print(_("Before the upgrade, your data was saved to %(path)s") % {"path": saved})
            return prepare_links()
    except store.DamagedError:
        if not _offer_backup(folder):
            raise
    with store.plain_errors():
        return prepare_links()


def _offer_backup(folder: DataDir) -> bool:
    """With a damaged store there are no pages to restore from. Returns whether one was restored."""
    from experiments.backups.services import UPLOADED, restore

    # An uploaded file may be of any age, or of another computer.
    for kept in sorted(folder.backups(), key=lambda each: each.occasion == UPLOADED):
        with suppress(NimclassError), archive.opened(kept.path) as backup:
            question = _(
                "The data is damaged. Bring back the backup of %(moment)s? "
                "Whatever was done after it will be lost."
            )
            moment = f"{archive.made_at(kept.path) or kept.made_at:%Y-%m-%d %H:%M}"
            if not console.agrees(question % {"moment": moment}):
                return False
            with store.plain_errors():
                restore(backup, folder)
            return True
    return False


def _follow_network(shown: Urls, find_urls: Callable[[], Urls]) -> None:
    while True:
        time.sleep(NETWORK_SECONDS)
        with suppress(OSError):
            if (urls := find_urls()) != shown:
                print(_("The network has changed."), *_for_pupils(urls), sep="\n", flush=True)
                shown = urls


def first_teacher_links() -> list[Link]:
    from experiments.accounts.services import first_invitation

    if not (invitation := first_invitation()):
        return []
    caption = _("Make the first teacher’s account with this link. It works once:")
    return [Link(caption, reverse("welcome", args=[invitation.token]))]


def _check(options: argparse.Namespace) -> None:
    for option, value, least, most in (
        ("--port", options.port, 0, MAX_PORT),
        ("--workers", options.workers, 1, MAX_WORKERS),
    ):
        if not least <= value <= most:
            raise NimclassError(
                _("%(option)s takes a number from %(least)s to %(most)s.")
                % {"option": option, "least": least, "most": most}
            )


def _has_screen() -> bool:
    """Without one, Python would open a text browser over the server's own window."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _for_pupils(urls: Urls) -> list[str]:
    lines = [_("For pupils: %(url)s") % {"url": url} for url in urls.pupils]
    offline = _("Other devices cannot connect: nimclass is not on a network.")
    return [f"  {line}" for line in lines or [offline]]


def _greeting(urls: Urls, links: list[Link], folder: DataDir) -> str:
    lines = ["", _("nimclass is running. Keep this window open; Ctrl+C stops it."), ""]
    lines.append("  " + _("For you: %(url)s") % {"url": urls.own})
    lines += _for_pupils(urls)
    lines.append("  " + _("Data folder: %(path)s") % {"path": folder.path})
    for link in links:
        # With no screen here, it will be opened on another device.
        origins = dict.fromkeys([urls.own] if _has_screen() else [urls.own, *urls.pupils])
        lines += ["", link.caption, *(f"  {origin}{link.path}" for origin in origins)]
    return "\n".join([*lines, ""])
