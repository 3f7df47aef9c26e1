"""`nimclass restore FILE`."""

import argparse
from pathlib import Path

from nimclass.host import archive, store
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=_("a file that `nimclass backup` wrote")
    )


def run(options: argparse.Namespace) -> None:
    store.start_django()
    from experiments.backups.services import restore

    folder = DataDir.current()
    with folder.exclusive(), archive.opened(options.file) as backup:
        folder.prepare()
        with store.plain_errors():
            store.refuse_if_in_use()
            saved = restore(backup, folder)
    print(_("Everything is restored from %(path)s") % {"path": options.file})
    if saved:
        print(_("What was here before is kept in %(path)s") % {"path": saved})
