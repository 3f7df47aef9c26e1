"""From a file or a pasted text to the names of a class. Nothing but names is kept."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from nimclass.i18n import gettext as _
from nimclass.records.errors import shortened
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key, tidy_name
from nimclass.records.rosters.cells import first_name_first, name_in, why_not_a_name
from nimclass.records.rosters.headings import Heading, heading_of, is_header
from nimclass.records.rosters.layout import Layout, find_layout
from nimclass.records.tables import Merged, Row, read_sheets

_STAFF = re.compile(r"teacher|\bta\b|observer|учитель|преподаватель|ассистент", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    occurrence: int = 1  # 2 for the second row with this name, and so on
    is_repeat: bool = False  # nothing in the list shows that this is another pupil


@dataclass(frozen=True)
class Skipped:
    row: int
    text: str
    reason: str
    could_be_name: bool  # a pupil may really be called “Note” or “Test”


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]
    skipped: list[Skipped]
    sheets: list[str]  # the names of all sheets
    sheet: int
    choices: dict[int, str]  # the columns that hold names, each with a label
    columns: tuple[int, ...]  # those that were read

    @property
    def names(self) -> list[str]:
        """Each pupil once, with true namesakes told apart: Sasha, Sasha (2)."""
        names: dict[str, str] = {}
        for entry in self.entries:
            name, number = entry.name, 1
            while name_key(name) in names and not entry.is_repeat:
                number += 1
                name = f"{entry.name} ({number})"
            names.setdefault(name_key(name), name)
        return list(names.values())


def read_roster(data: bytes, sheet: int | None = None, columns: Sequence[int] = ()) -> Roster:
    """Sheet and columns count from 0, and are found unaided unless given.

    One column holds whole names; two hold first names and surnames.
    """
    sheets = read_sheets(data, is_header, SMALL)
    if sheet is None or not 0 <= sheet < len(sheets):
        sheet = next((n for n, each in enumerate(sheets) if each.has_header(is_header)), None)
    if sheet is None:
        sheet = max(range(len(sheets)), key=lambda n: len(sheets[n].rows))
    layout = find_layout(sheets[sheet])
    chosen = tuple(dict.fromkeys(filter(layout.names.__contains__, columns))) or layout.columns
    entries, skipped = _sort_rows(layout, chosen)
    choices = {column: _label(layout, column) for column in layout.names}
    return Roster(entries, skipped, [each.name for each in sheets], sheet, choices, chosen)


def _sort_rows(layout: Layout, columns: tuple[int, ...]) -> tuple[list[Entry], list[Skipped]]:
    headings = [heading_of(cell) for cell in layout.header.cells] if layout.header else []
    skipped = [_skip(row, _("a title, a date or a total")) for row in layout.titles]
    entries = []
    rows_by_name: defaultdict[str, list[tuple[str, Row]]] = defaultdict(list)
    for row in layout.body:
        if all(isinstance(cell, Merged) or not cell.strip() for cell in row.cells):
            continue
        parts = [name for column in columns if (name := name_in(row.cell(column)))]
        name = first_name_first(parts[0]) if len(parts) == 1 else " ".join(parts)
        if reason := _why_skip(row, name, layout.header, headings):
            skipped.append(_skip(row, reason, name))
            continue
        earlier = rows_by_name[name_key(name)]
        is_repeat = any(not _differ((name, row), other, headings) for other in earlier[:20])
        earlier.append((name, row))
        entries.append(Entry(row.number, name, len(earlier), is_repeat))
    return entries, skipped


def _why_skip(
    row: Row, name: str, header: Row | None, headings: list[Heading | None]
) -> str | None:
    if header and name and (row.cells == header.cells or heading_of(name) is Heading.FULL):
        return _("the header again")
    if Heading.ROLE in headings and _STAFF.search(row.cell(headings.index(Heading.ROLE))):
        return _("a teacher")
    return why_not_a_name(name)


def _differ(one: tuple[str, Row], other: tuple[str, Row], headings: list[Heading | None]) -> bool:
    """Whether two rows with one name are two pupils, by a middle name, an id or the like."""
    # A name typed again in another way is the usual sign of one pupil entered twice.
    proofs = (Heading.MIDDLE, Heading.IDENTITY) if one[0] == other[0] else (Heading.MIDDLE,)
    for column, heading in enumerate(headings):
        if heading in proofs:
            values = {name_key(row.cell(column)) for _name, row in (one, other)}
            if len(values - {""}) == 2:
                return True
    return False


def _skip(row: Row, reason: str, name: str = "") -> Skipped:
    text = name or next(filter(None, map(name_in, row.cells)), "")
    could_be_name = any(map(str.isalpha, name)) and name == shortened(name)
    return Skipped(row.number, shortened(text), reason, could_be_name)


def _label(layout: Layout, column: int) -> str:
    heading = tidy_name(layout.header.cell(column)) if layout.header else ""
    title = shortened(heading, 30) or _("Column %(number)d") % {"number": column + 1}
    return f"{title}: {shortened(layout.names[column][0], 30)}"
