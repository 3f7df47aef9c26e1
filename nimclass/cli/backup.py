"""`nimclass backup FILE`."""

import argparse
from pathlib import Path

from nimclass.errors import NimclassError
from nimclass.host import archive, store
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help=_("where to save it, such as nimclass.zip")
    )


def run(options: argparse.Namespace) -> None:
    store.start_django()
    folder = DataDir.current()
    if folder.owns(options.file):
        raise NimclassError(
            _("nimclass itself uses %(path)s. Choose another name.") % {"path": options.file}
        )
    with store.plain_errors():
        store.require_data(folder)
        archive.save(options.file)
    print(_("Everything is saved in %(path)s") % {"path": options.file})
