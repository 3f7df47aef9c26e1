"""From a file or a pasted text to the names of a class. Nothing but names is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.records.errors import shortened
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key, tidy_name
from nimclass.records.rosters import rows
from nimclass.records.rosters.cells import is_whole_name, name_in
from nimclass.records.rosters.headings import header_strength, is_header
from nimclass.records.rosters.layout import Layout, find_layouts
from nimclass.records.rosters.roles import exclusion_by_title
from nimclass.records.rosters.words import plain, words
from nimclass.records.tables import Sheet, read_sheets
from nimclass.records.tables.decoding import has_unusual_encoding
from nimclass.records.tables.workbooks import OLD_OFFICE, ZIP


@dataclass(frozen=True)
class Roster:
    entries: list[rows.PupilRow]
    skipped: list[rows.SkippedRow]
    sheets: list[str]  # the names of all sheets
    sheet: int
    choices: dict[int, str]  # the columns that hold names, each with a label
    columns: tuple[int, ...]  # those that were read
    doubts: list[str]  # what the reader had to guess, for the teacher to check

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


class _Table(NamedTuple):
    sheet: int
    layout: Layout
    sorted: rows.SortedRows

    @property
    def pupils(self) -> dict[str, str]:
        return {name_key(entry.name): entry.name for entry in self.sorted.entries}


def read_roster(data: bytes, sheet: int | None = None, columns: Sequence[int] = ()) -> Roster:
    """Sheet and columns count from 0, and are found unaided unless given.

    One column holds whole names; two hold first names and surnames.
    """
    sheets = read_sheets(data, is_header, SMALL)
    is_text = not data.startswith((ZIP, OLD_OFFICE))
    is_prose = is_text and 2 * data.count(b", ") > data.count(b",")
    tables = [
        _Table(number, layout, rows.sort_rows(layout, layout.columns, each.hidden))
        for number, each in enumerate(sheets)
        for layout in find_layouts(each, is_prose)
    ]
    table = _likeliest([t for t in tables if t.sheet == sheet] or tables, sheets)
    layout, found = table.layout, table.sorted
    chosen = tuple(dict.fromkeys(filter(layout.names.__contains__, columns))) or layout.columns
    doubts = [*layout.doubts, *found.doubts, *_left_over(table, tables, sheets)]
    if chosen != layout.columns:
        found = rows.sort_rows(layout, chosen, sheets[table.sheet].hidden)
        doubts = found.doubts
    if is_text and has_unusual_encoding(data):
        doubt = _("The file's encoding was guessed. If letters look wrong, save it as “CSV UTF-8”.")
        doubts.insert(0, doubt)
    skipped = _outside(layout, sheets[table.sheet]) + found.skipped
    return Roster(
        entries=found.entries,
        skipped=sorted(skipped, key=lambda each: each.row),
        sheets=[each.name for each in sheets],
        sheet=table.sheet,
        choices={column: _label(layout, column) for column in layout.names},
        columns=chosen,
        doubts=doubts,
    )


def _likeliest(tables: list[_Table], sheets: list[Sheet]) -> _Table:
    """The first that has a header and a fair share of the names, and is not on a cover sheet."""

    def promise(table: _Table) -> tuple[bool, ...]:
        has_header = bool(table.layout.header.cells)
        return bool(table.pupils), not _is_aside(sheets[table.sheet]), has_header

    best = max(map(promise, tables))
    promising = [table for table in tables if promise(table) == best]
    most = max(len(table.pupils) for table in promising)
    large = [table for table in promising if 2 * len(table.pupils) > most] or promising
    on_one_sheet = [table for table in large if table.sheet == large[0].sheet]
    return max(on_one_sheet, key=lambda table: header_strength(table.layout.header.cells))


def _is_aside(sheet: Sheet) -> bool:
    return bool(words("<cover_sheet>").match(plain(sheet.name)) or exclusion_by_title(sheet.name))


def _left_over(chosen: _Table, tables: list[_Table], sheets: list[Sheet]) -> list[str]:
    """A doubt for each sheet that has names which were not read."""
    seen = chosen.pupils.keys() | {name_key(each.text) for each in chosen.sorted.skipped}
    unread: dict[int, list[str]] = {}
    for table in tables:
        names = [name for key, name in table.pupils.items() if key not in seen]
        if not table.layout.header.cells or _is_aside(sheets[table.sheet]):
            names = list(filter(is_whole_name, names))
        unread.setdefault(table.sheet, []).extend(names)
    above = [
        name_in(row.cell(n)) for row in chosen.layout.titles for n in chosen.layout.columns[:1]
    ]
    whole = [name for name in above if is_whole_name(name) and name_key(name) not in seen]
    if len(whole) > 2:  # fewer are the names of the school and the teacher
        unread[chosen.sheet] += whole
    here = _("Other names in the file were not read: %(names)s.")
    there = _("The sheet “%(sheet)s” has other names, which were not read: %(names)s.")
    return [
        (here if sheet == chosen.sheet else there)
        % {"sheet": sheets[sheet].name, "names": rows.some_of(names)}
        for sheet, names in unread.items()
        if names
    ][:3]


def _outside(layout: Layout, sheet: Sheet) -> list[rows.SkippedRow]:
    """The rows above the table and below it."""
    last = max((row.number for row in layout.body), default=sheet.rows[-1].number)
    return [
        *(rows.skip(row, _(rows.TITLE)) for row in layout.titles),
        *(rows.skip(row, _("in another table")) for row in sheet.rows if row.number > last),
    ]


def _label(layout: Layout, column: int) -> str:
    heading = tidy_name(layout.header.cell(column))
    title = shortened(heading, 30) or _("Column %(number)d") % {"number": column + 1}
    return f"{title}: {shortened(layout.names[column][0], 30)}"
