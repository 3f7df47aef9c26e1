"""How large a file may be."""

from dataclasses import dataclass
from pathlib import Path

from nimclass.i18n import gettext as _
from nimclass.i18n import separators
from nimclass.reasons import reason
from nimclass.records.errors import FileError

MEGABYTE = 2**20
MAX_COLUMNS = 200  # that are searched for a heading or a name
MAX_OWN_COLUMNS = 50  # that are kept with each game
MAX_NESTING = 20
MAX_LABEL_LENGTH = 120
MAX_CELL_LENGTH = 2_000_000


@dataclass(frozen=True)
class Limits:
    megabytes: int
    unpacked_megabytes: int
    rows: int  # that are not empty
    cells: int  # empty ones included

    def check_size(self, size: int) -> None:
        if size > self.megabytes * MEGABYTE:
            raise self.too_large(size)

    def too_large(self, size: int) -> FileError:
        megabytes = max(size / MEGABYTE, self.megabytes + 0.1)
        shown = f"{megabytes:.1f}".removesuffix(".0").replace(".", separators()[0])
        message = _("The file is too large: it has %(size)s MB, and the limit is %(most)d MB.")
        return FileError(message % {"size": shown, "most": self.megabytes})

    def too_many_cells(self) -> FileError:
        return FileError(
            _(
                "The table is too large: the limit is %(rows)d rows and %(cells)d cells. "
                "Split it, or delete stray cells far below it or to its right."
            )
            % {"rows": self.rows, "cells": self.cells}
        )


# Records for the command line, which has the computer to itself.
LARGE = Limits(megabytes=100, unpacked_megabytes=200, rows=1_000_000, cells=20_000_000)
# Uploads, class lists and cards. Django keeps an upload of this size in memory, off the disk.
SMALL = Limits(megabytes=2, unpacked_megabytes=30, rows=5_000, cells=2_000_000)


def read_file(path: str | Path, limits: Limits = LARGE) -> bytes:
    """The bytes of a file named on the command line."""
    try:
        with Path(path).open("rb") as file:
            limits.check_size(Path(path).stat().st_size)  # a pipe has none
            data = file.read(limits.megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise FileError(_("There is no file “%(path)s”.") % {"path": path}) from None
    except OSError as error:
        values = {"path": path, "reason": reason(error)}
        raise FileError(_("“%(path)s” cannot be read: %(reason)s.") % values) from None
    limits.check_size(len(data))
    return data
