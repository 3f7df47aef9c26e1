"""From a file to records: the whole of it, or every fault in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress
from operator import itemgetter

from nimclass.i18n import gettext as _
from nimclass.progress import counted
from nimclass.records.columns import (
    COLUMNS,
    Cells,
    check_header,
    find_columns,
    is_header,
    missing_columns,
)
from nimclass.records.errors import BadRowsError, FileError, RowFault
from nimclass.records.limits import LARGE, MAX_OWN_COLUMNS, Limits
from nimclass.records.names import one_spelling
from nimclass.records.record import Record
from nimclass.records.rows import RowReader, failed_columns, own_text
from nimclass.records.tables import Merged, Row, Sheet, read_sheets
from nimclass.rules import Card, Position, Rules

_TOTAL = re.compile(r"\s*(totals?|sum|итого?|всего)(?![\w-])", re.IGNORECASE)
_LIKE_A_POSITION = re.compile(r"\s*[0-9(>][0-9\s,;()>→-]*")
_MOVE = re.compile(r"[0-9] ?(-?>|→) ?[0-9]")
_LIKE_A_FRACTION = re.compile(r"\s*([0-9]+),([0-9]{1,2})\s*")

Start = tuple[Rules, Position]


@dataclass
class RecordsFile:
    records: list[Record] = field(default_factory=list)
    # For each record, its row and its positions as written, to which a reason can be added.
    places: list[RowFault] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    ignored_rows: list[int] = field(default_factory=list)  # notes and totals below the header
    ignored_sheets: list[str] = field(default_factory=list)


def read_records(data: bytes, cards: Iterable[Card] = ()) -> list[Record]:
    """The games in a records file. `cards` are the games that it may name besides the built-in."""
    return read_records_file(data, cards).records


def read_records_file(
    data: bytes, cards: Iterable[Card] = (), limits: Limits = LARGE, starts: Iterable[Start] = ()
) -> RecordsFile:
    """`starts` are known to have been played from, besides the games' usual ones."""
    all_sheets = read_sheets(data, is_header, limits)
    sheets = [sheet for sheet in all_sheets if sheet.has_header(is_header)]
    if not sheets:
        raise FileError(
            _("No header was found. A row must name the columns: game, first, second, positions.")
        )
    # A sheet that lacks one column has a slip in it; one that lacks more is some other table.
    sheets = [s for s in sheets if s.has_header(lambda c: len(missing_columns(c)) < 2)] or sheets
    if sum(len(sheet.rows) for sheet in sheets) > limits.rows:
        raise limits.too_many_cells()
    reader = _FileReader(cards)
    for index, sheet in enumerate(sheets):
        if len(sheet.rows) > 1 and any(sheet.rows == other.rows for other in sheets[:index]):
            raise FileError(
                _("The sheet “%(sheet)s” repeats another, so its games would count twice.")
                % {"sheet": sheet.name}
            )
        reader.read_sheet(sheet if len(sheets) > 1 else replace(sheet, name=""))
    others = [sheet.name for sheet in all_sheets if sheet not in sheets]
    return replace(reader.finish(starts), ignored_sheets=others)


class _FileReader:
    def __init__(self, cards: Iterable[Card]) -> None:
        self._rows = RowReader(cards)
        self._own_cell = cache(lambda heading, text: (heading, own_text(text)))
        self._file = RecordsFile()
        self._problems: list[RowFault] = []
        self._maybe_fractions: dict[int, RowFault] = {}  # by the record's index

    def read_sheet(self, sheet: Sheet) -> None:
        top = next(index for index, row in enumerate(sheet.rows) if is_header(row.cells))
        body = sheet.rows[top + 1 :]
        self._sheet = sheet
        self._is_even = len(body) > 1 and len({len(row.cells) for row in body}) == 1
        self._use_header(sheet.rows[top])
        for row in counted(body):
            self._read_row(row)

    def finish(self, starts: Iterable[Start]) -> RecordsFile:
        self._find_lost_zeros(starts)
        if self._problems:
            raise BadRowsError(self._problems)
        records = _respelt(self._file.records)
        kept = _not_repeats(records)
        return replace(
            self._file,
            records=list(compress(records, kept)),
            places=list(compress(self._file.places, kept)),
        )

    def _use_header(self, row: Row) -> None:
        check_header(row)
        self._header = row
        self._columns = find_columns(row.cells)
        # A row is padded with empty cells, and an absent column reads the last of them.
        self._padding = [""] * (len(row.cells) + 1)
        self._pick = itemgetter(*(self._columns.get(column, -1) for column in COLUMNS))
        self._after_positions = self._columns["positions"] + 1
        self._can_run_on = not row.cell(self._after_positions).strip()
        headings = enumerate(map(own_text, row.cells))
        own = [(at, name) for at, name in headings if name and at not in self._columns.values()]
        self._own_columns = own[:MAX_OWN_COLUMNS]
        self._file.ignored_columns += [name for _at, name in own[MAX_OWN_COLUMNS:]]

    def _read_row(self, row: Row) -> None:
        cells = Cells._make(self._pick(row.cells + self._padding))
        if isinstance(cells.first, Merged) and all(isinstance(c, Merged) or not c for c in cells):
            return
        own = [self._own_cell(heading, row.cell(at)) for at, heading in self._own_columns]
        result = self._rows.read(cells, own_cells=tuple(filter(itemgetter(1), own)))
        if isinstance(result, list) and is_header(row.cells):  # a second table, or files joined
            self._use_header(row)
        elif isinstance(result, list) and self._is_note(row, cells):
            self._file.ignored_rows.append(row.number)
        elif reason := self._misalignment(row):
            line = (self._sheet.separator or " | ").join(row.cells)
            self._problems.append(self._problem(row, line, reason))
        elif isinstance(result, list):
            self._problems += [self._problem(row, getattr(cells, f.column), str(f)) for f in result]
        else:
            place = self._problem(row, cells.positions, "")
            self._file.records.append(result)
            self._file.places.append(place)
            # A workbook says which cells are numbers, so only a text file leaves a doubt.
            if self._sheet.separator and _LIKE_A_FRACTION.fullmatch(cells.positions):
                self._maybe_fractions[len(self._file.records) - 1] = place

    def _problem(self, row: Row, text: str, reason: str) -> RowFault:
        return RowFault(row.number, text.strip(), reason, self._sheet.name)

    def _is_note(self, row: Row, cells: Cells) -> bool:
        """Whether the row holds no game: a subheading, a total or an unused line of a form."""
        filled = [text for text in row.cells if text.strip()]
        if any(map(_is_whole_row, filled)):
            return False
        if not (cells.first + cells.second + cells.positions + cells.winner).strip():
            return True
        if self._rows.games.knows(cells.game):
            return False
        alone = len(filled) == 1 and not _LIKE_A_POSITION.fullmatch(filled[0])
        has_players = all(any(map(str.isalpha, name)) for name in (cells.first, cells.second))
        return (alone and not failed_columns(cells)) or (
            bool(_TOTAL.match(filled[0])) and not has_players
        )

    def _misalignment(self, row: Row) -> str | None:
        """Why the cells of this row cannot be trusted to stand under their headings."""
        after, extra = self._after_positions, row.cells[len(self._header.cells) :]
        if len(row.cells) == 1 and _is_whole_row(row.cells[0]):
            return _("This row has another separator between its cells than the header has.")
        if extra and self._sheet.separator:
            spilt = not self._is_even and _LIKE_A_POSITION.fullmatch(row.cell(after))
            if spilt or "".join(extra).strip():
                return _(
                    "This row has more cells than the header. "
                    "A text with “%(separator)s” in it needs quotation marks around it."
                ) % {"separator": self._sheet.separator}
        if self._can_run_on and _LIKE_A_POSITION.fullmatch(row.cell(after)):
            return _("The positions run on into the next column. Put them in one cell: 3 3 > 3 1.")
        return None

    def _find_lost_zeros(self, starts: Iterable[Start]) -> None:
        """Reports a “10,2” that may have been 10,20: Russian Excel drops the zero."""
        doubted, records = self._maybe_fractions, self._file.records
        if not doubted or any(place.text.endswith("0") for place in doubted.values()):
            return  # no zero was dropped
        known = {*starts, *((record.card.rules, record.card.start) for record in records)}
        known |= {(r.card.rules, r.positions[0]) for n, r in enumerate(records) if n not in doubted}
        reason = _(
            "This may be %(meant)s, which a spreadsheet took for a fraction and "
            "shortened. Type the position again with a space between the heaps."
        )
        for index, place in doubted.items():
            rules, (whole, decimals) = records[index].card.rules, map(int, place.text.split(","))
            written, *longer = (rules.position([whole, decimals * n]) for n in (1, 10, 100))
            meant = [position for position in longer if (rules, position) in known]
            # Where commas part the cells, they are seldom the decimal mark too.
            if self._sheet.separator != "," and (rules, written) not in known:
                meant += longer
            if meant:
                self._problems.append(replace(place, reason=reason % {"meant": meant[0]}))


def _is_whole_row(text: str) -> bool:
    return any(text.count(mark) >= 3 for mark in ",;\t|") or bool(_MOVE.search(text))


def _respelt(records: list[Record]) -> list[Record]:
    spelling = one_spelling(name for record in records for name in (record.first, record.second))
    return [
        record
        if spelling[record.first] == record.first and spelling[record.second] == record.second
        else replace(record, first=spelling[record.first], second=spelling[record.second])
        for record in records
    ]


def _not_repeats(records: list[Record]) -> list[bool]:
    """Whether to keep each record: equal ones that have an id are kept once, all others stay."""
    by_id: dict[str, Record] = {}
    return [
        not record.id
        or (earlier := by_id.setdefault(record.id, record)) is record
        or earlier != record
        for record in records
    ]
