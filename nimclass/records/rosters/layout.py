"""The tables of a sheet, and where the names stand in each."""

from dataclasses import dataclass
from itertools import pairwise

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.records.errors import shortened
from nimclass.records.limits import MAX_COLUMNS
from nimclass.records.names import name_key
from nimclass.records.rosters import guessing
from nimclass.records.rosters.cells import is_name, name_in
from nimclass.records.rosters.guessing import Names
from nimclass.records.rosters.headings import Heading, header_strength, heading_of, name_columns
from nimclass.records.rosters.roles import is_role
from nimclass.records.rosters.words import words
from nimclass.records.tables import Row, Sheet
from nimclass.records.tables.sheet import ROWS_ABOVE_HEADER

_MOST_TABLES = 50
_NO_HEADER = Row(0, [])
_COLUMNS_GUESSED = gettext_noop("No heading of names was recognised, so the columns were guessed.")
_SEVERAL = gettext_noop("Some lines seem to hold several names. Each was taken for a pupil.")


@dataclass(frozen=True)
class Layout:
    titles: list[Row]
    header: Row  # with no cells if there is none
    body: list[Row]
    names: Names
    columns: tuple[int, ...]  # whole names, or first names and surnames
    doubts: list[str]

    def title(self, column: int) -> str:
        return shortened(self.header.cell(column), 30) or str(column + 1)

    def cells_under(self, heading: Heading, row: Row) -> list[str]:
        titles = enumerate(self.header.cells)
        return [row.cell(column) for column, title in titles if heading_of(title) is heading]


def find_layouts(sheet: Sheet, is_prose: bool) -> list[Layout]:
    """One for each table of the sheet. A header that is repeated does not begin another table.

    `is_prose` says that commas have a space after them, as in a typed list.
    """
    rows = [Row(row.number, row.cells[:MAX_COLUMNS]) for row in sheet.rows]
    layouts = []
    for top, end in pairwise([*_headers(rows), len(rows)]):
        before, last = rows[max(top, end - 2)], rows[end - 1]
        if end < len(rows) and not any(last.cells[1:]) and last.number > before.number + 1:
            end -= 1  # the title of the next table
        layouts.append(_with_header(rows[:end], top, sheet.separator, is_prose))
    return layouts or [_without_header(rows, sheet.separator, is_prose)]


def _headers(rows: list[Row]) -> list[int]:
    """The index of each table's header."""
    first_rows = rows[:ROWS_ABOVE_HEADER]
    roles = {n for n in range(max(len(row.cells) for row in rows)) if _holds_roles(first_rows, n)}
    strengths = [
        header_strength([cell for n, cell in enumerate(row.cells) if n not in roles])
        for row in rows
    ]
    least = min(2, max(strengths[:ROWS_ABOVE_HEADER]))  # beside a real header, one word is a title
    if not least:
        # “Oppilas; Email” is a header too, though it names no column of names that is known.
        known = {Heading.IDENTITY, Heading.ROLE, Heading.STATUS}
        wide = [top for top, row in enumerate(first_rows) if any(row.cells[1:])]
        return [top for top in wide if known & set(_headings(rows[top]).values())][:1]
    tops: list[int] = []
    for top, row in enumerate(rows):
        # The next page of a journal has other dates, but the same known headings.
        if strengths[top] >= least and not (tops and _headings(rows[tops[-1]]) == _headings(row)):
            tops.append(top)
    return tops[:_MOST_TABLES]


def _holds_roles(rows: list[Row], column: int) -> bool:
    """Whether “Student” in this column is somebody's role, and not a heading."""
    cells = [row.cell(column) for row in rows if row.cell(column).strip()]
    is_headed = Heading.ROLE in map(heading_of, cells[:1])
    return is_headed or sum(map(is_role, cells)) > max(1, len(cells) / 2)


def _headings(row: Row) -> dict[int, Heading]:
    return {n: heading for n, cell in enumerate(row.cells) if (heading := heading_of(cell))}


def _without_header(rows: list[Row], separator: str, is_prose: bool) -> Layout:
    if single := guessing.one_name_per_row(rows, is_prose):
        names = guessing.names_by_column(single, _NO_HEADER)
        return Layout([], _NO_HEADER, single, names, (0,), [_(_SEVERAL)] if len(rows) > 1 else [])
    top = guessing.first_pupil(rows)
    names = guessing.names_by_column(rows[top:], _NO_HEADER)
    columns = guessing.guess_columns(names, separator)
    doubts = []
    is_last_comma_first = is_prose and len(names) == 2 and columns == (1, 0)
    if len(guessing.likely_columns(names)) > 1 and not is_last_comma_first:
        doubts.append(_(_COLUMNS_GUESSED))
    elif top and is_name(text := name_in(rows[top - 1].cell(columns[0] if columns else 0))):
        doubt = _("“%(text)s” was taken for a heading, not for a pupil.")
        doubts.append(doubt % {"text": shortened(text)})
    return Layout(rows[:top], _NO_HEADER, rows[top:], names, columns, doubts)


def _with_header(rows: list[Row], top: int, separator: str, is_prose: bool) -> Layout:
    header = _under_titles(rows[top], rows[top - 1]) if top else rows[top]
    body, doubts = rows[top + 1 :], []
    columns = name_columns(header.cells)
    if single := (
        _halves_stacked(header, body, columns)
        if any(header.cells[1:])
        else guessing.one_name_per_row(body, is_prose)
    ):
        body, doubts = single, [_(_SEVERAL)]
    names = guessing.names_by_column(body, header)
    kinds = {heading_of(header.cell(column)) for column in columns}
    filled = [column for column in columns if column in names]
    is_half = len(filled) == 1 and not guessing.are_whole(names[filled[0]])
    # A lone “Pupils” may be the title of a numbered list, and “Student” may head their ids.
    if not filled and kinds.isdisjoint({Heading.FULL, Heading.NAME}):
        free = {n: texts for n, texts in names.items() if heading_of(header.cell(n)) is None}
        if not columns or len(guessing.likely_columns(free)) > 1:
            doubts.append(_(_COLUMNS_GUESSED))
        columns = guessing.guess_columns(free, separator)
    elif is_half and len(columns) == 1 and (others := _other_halves(header, names, columns[0])):
        own, other = columns[0], others[0]
        doubt = _("The column “%(heading)s” may hold the other half of each name.")
        doubts.append(doubt % {"heading": shortened(header.cell(other), 30) or other + 1})
        if Heading.FIRST in kinds:
            columns = (own, other)
        elif Heading.LAST in kinds or len(set(names[own])) < len(names[own]):
            columns = (other, own)
    elif is_half and kinds == {Heading.LAST}:
        doubts.append(_("Only surnames were found, so brothers and sisters count as one pupil."))
    if len(columns) == 1 and separator == ",":
        body = [_rejoined(row, columns[0], len(header.cells)) for row in body]
    return Layout(rows[:top], header, body, names, columns, doubts)


def _under_titles(header: Row, above: Row) -> Row:
    """Tells repeated headings apart by the row above: “Parent” over “Surname; Name”."""
    cells, title, keys = [], "", [*map(name_key, header.cells)]
    for column, cell in enumerate(header.cells):
        title = above.cell(column).strip() or title
        is_adults = keys.count(keys[column]) > 1 and words("<adult>").search(title)
        cells.append(f"{title} {cell}" if is_adults else cell)
    return Row(header.number, cells) if name_columns(cells) else header


def _halves_stacked(header: Row, body: list[Row], columns: tuple[int, ...]) -> list[Row]:
    """For a list printed as two halves side by side, the left rows and then the right ones."""
    keys = [*map(name_key, header.cells)]
    for width in range(max(columns) + 1, len(keys)) if columns else ():
        if keys[width:][: max(columns) + 1] == keys[: max(columns) + 1]:
            left = [Row(row.number, row.cells[:width]) for row in body]
            right = [Row(row.number, row.cells[width:]) for row in body]
            return [row for row in left + right if any(row.cells)]
    return []


def _other_halves(header: Row, names: Names, column: int) -> list[int]:
    """The columns beside this one that hold single names, under no heading of something else."""
    return [
        other
        for other in (column + 1, column - 1)
        if other in guessing.likely_columns(names)
        and (heading_of(header.cell(other)) is None or name_columns([header.cell(other)]))
        and not guessing.are_whole(names[other])
        and all(name[0].isupper() and name[-1].isalpha() for name in names[other])
    ]


def _rejoined(row: Row, column: int, width: int) -> Row:
    """The row with its name in one cell again, if an unquoted “Orlova, Anna” fell into two."""
    cells = row.cells
    if len(cells) != width + 1 or not cells[-1] or not is_name(name_in(row.cell(column + 1))):
        return row
    joined = ", ".join(cells[column : column + 2])
    return Row(row.number, [*cells[:column], joined, *cells[column + 2 :]])
