"""What can be wrong with a file, a row or a written position."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext


class FileError(NimclassError):
    """The file as a whole cannot be read, or is past a limit."""


class NotationError(NimclassError):
    """A text is not a position, or not a value that its column allows."""


@dataclass(frozen=True)
class Problem:
    row: int  # as a spreadsheet numbers it
    column: str  # a key of `columns.COLUMNS`
    text: str
    reason: str

    def __str__(self) -> str:
        if not self.text:
            return _("Row %(row)d: %(reason)s") % {"row": self.row, "reason": self.reason}
        values = {"row": self.row, "text": shortened(self.text, 200), "reason": self.reason}
        return _("Row %(row)d, “%(text)s”: %(reason)s") % values


class BadRowsError(NimclassError):
    """Every fault of every row of a records file."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = tuple(problems)
        rows = len({problem.row for problem in problems})
        self.summary = ngettext(
            "Nothing was read, because %(n)d row needs correcting.",
            "Nothing was read, because %(n)d rows need correcting.",
            rows,
        ) % {"n": rows}
        super().__init__("\n".join([self.summary, *map(str, problems)]))


def shortened(text: str, most: int = 60) -> str:
    """A user's text on one line, fit to quote in a message."""
    line = "".join(filter(str.isprintable, " ".join(text[: most + 1].split())))
    return line if len(text) <= most else line[: most - 1] + "…"
