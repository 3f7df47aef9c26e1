"""What can be wrong with a file, a row or a written position."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext


class FileError(NimclassError):
    """The file as a whole cannot be read, or is past a limit."""


class NotationError(NimclassError):
    """A text is not a position or a list of positions."""


class CellError(NimclassError):
    """A fault that belongs to one column of a record."""

    def __init__(self, column: str, reason: str) -> None:
        super().__init__(reason)
        self.column = column


@dataclass(frozen=True)
class RowFault:
    """A row of a records file, the text in it that is at fault, and why."""

    row: int  # as a spreadsheet numbers it
    text: str
    reason: str
    sheet: str = ""  # given only where several sheets hold records

    @property
    def place(self) -> str:
        if self.sheet:
            return _("Sheet “%(sheet)s”, row %(row)d") % {"sheet": self.sheet, "row": self.row}
        return _("Row %(row)d") % {"row": self.row}

    def __str__(self) -> str:
        if not self.text:
            return f"{self.place}: {self.reason}"
        values = {"place": self.place, "text": shortened(self.text, 200), "reason": self.reason}
        return _("%(place)s, “%(text)s”: %(reason)s") % values


class BadRowsError(NimclassError):
    """Every fault of every row of a records file."""

    def __init__(self, problems: Sequence[RowFault]) -> None:
        self.problems = tuple(problems)
        rows = len({(problem.sheet, problem.row) for problem in problems})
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
