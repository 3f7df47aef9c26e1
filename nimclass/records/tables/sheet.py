"""A table as rows of text."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nimclass.records.limits import Limits

ROWS_ABOVE_HEADER = 100
# What a cell shows if its formula failed: #REF!, #ДЕЛ/0!, #N/A, Err:502.
FORMULA_ERROR = re.compile(r"#[A-ZА-Я][A-ZА-Я/0]+[!?]|#N/A|#Н/Д|(?:Err|Ошибка):5\d\d")

IsHeader = Callable[[Sequence[str]], bool]


class Converted(str):
    """A cell that the spreadsheet holds as a fraction, a date or a time."""


class Merged(str):
    """A copy of the cell above, with which this one is merged."""


class Row(NamedTuple):
    number: int  # from 1, counting empty rows
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]  # all but the empty ones
    name: str = ""
    separator: str = ""  # for a text file
    hidden: Container[int] = ()  # the numbers of a workbook's hidden rows

    def has_header(self, is_header: IsHeader) -> bool:
        return any(is_header(row.cells) for row in self.rows[:ROWS_ABOVE_HEADER])


def numbered(table: Iterable[list[str]], limits: Limits) -> list[Row]:
    filled = (Row(n, cells) for n, cells in enumerate(table, 1) if "".join(cells).strip())
    rows = list(islice(filled, limits.rows + 1))
    if len(rows) > limits.rows:
        raise limits.too_many_cells()
    return rows
