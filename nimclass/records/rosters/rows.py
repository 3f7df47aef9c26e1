"""Sorting the rows of one table into pupils and the rest."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.records.errors import shortened
from nimclass.records.names import name_key
from nimclass.records.rosters import cells, roles, shape
from nimclass.records.rosters.cells import filled, name_in, number_of
from nimclass.records.rosters.headings import Heading, heading_of, is_header
from nimclass.records.rosters.layout import Layout
from nimclass.records.rosters.roles import Exclusion
from nimclass.records.tables import FORMULA_ERROR, Row

TITLE = gettext_noop("a title, a date or a total")
HIDDEN = Exclusion(True, gettext_noop("hidden in the workbook"))


@dataclass(frozen=True)
class PupilRow:
    row: int
    name: str
    is_repeat: bool  # nothing in the list shows that this is another pupil


@dataclass(frozen=True)
class SkippedRow:
    row: int
    text: str
    reason: str
    could_be_name: bool  # a pupil may really be called “Note” or “Test”


@dataclass
class SortedRows:
    entries: list[PupilRow] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def sort_rows(layout: Layout, columns: tuple[int, ...], hidden: Container[int]) -> SortedRows:
    """Reads the names in `columns`: one of whole names, or two of first names and surnames."""
    result = SortedRows()
    body = list(filter(filled, layout.body))
    prefix = shape.prefix_column(layout)
    names = [_name_of(row, layout, columns, prefix) for row in body]
    failed = [row for row in body if any(FORMULA_ERROR.match(row.cell(n)) for n in columns)]
    if failed:
        doubt = _("A formula's error stands for a name in these rows: %(rows)s.")
        result.doubts.append(doubt % {"rows": some_of([str(row.number) for row in failed])})
    reasons = [_why_nobody(row, name, layout) for row, name in zip(body, names, strict=True)]
    people = [row for row, reason in zip(body, reasons, strict=True) if not reason]
    by_column = _exclusions_by_columns(people, layout.header, columns, result.doubts)
    apart, labelled = _rows_apart(body, layout), _rows_labelled(people, columns)
    unlike = shape.odd_rows(people, layout, columns)
    labelled |= {number for number, is_count in unlike.items() if is_count}
    left_out, odd = [], []
    namesakes: defaultdict[str, list[tuple[str, Row]]] = defaultdict(list)
    # A header of one word, such as “Students”, ends the section above it.
    is_in_section = layout.titles and len(filled(layout.header)) != 1
    section = _section_begun_by(layout.titles[-1]) if is_in_section else None
    for index, (row, name, reason) in enumerate(zip(body, names, reasons, strict=True)):
        if begun := _section_begun_by(row):
            section = begun
            result.skipped.append(skip(row, _(TITLE)))
            continue
        if reason:
            section = None if len(filled(row)) == 1 else section
            result.skipped.append(skip(row, reason, name))
            continue
        exclusion = roles.exclusion_by_remark(name) or by_column.get(id(row)) or section
        if row.number in labelled or (row.number in apart and _is_subtitle(index, body, names)):
            exclusion = exclusion or Exclusion(True, TITLE)
        if exclusion := exclusion or (HIDDEN if row.number in hidden else None):
            result.skipped.append(skip(row, _(exclusion.reason), name))
            if exclusion.is_guess:
                left_out.append(name)
            continue
        if row.number in apart or row.number in unlike or not cells.is_well_formed(name):
            odd.append(name)
        earlier = namesakes[name_key(name)]
        is_repeat = any(not _differ((name, row), other, layout) for other in earlier[:20])
        earlier.append((name, row))
        result.entries.append(PupilRow(row.number, name, is_repeat))
    if len(layout.header.cells) > len(columns) == 1:
        odd += _single_words_at_ends([entry.name for entry in result.entries])
    for doubt, doubted in (
        (_("These were left out, but may be pupils: %(names)s."), left_out),
        (_("These were kept, but may not be pupils' names: %(names)s."), odd),
    ):
        if doubted:
            result.doubts.append(doubt % {"names": some_of(doubted)})
    if columns == layout.columns and not layout.doubts:
        result.doubts += shape.column_doubts(layout, body, names)
    return result


def some_of(names: list[str]) -> str:
    distinct = [shortened(name, 40) for name in dict.fromkeys(names)]
    return ", ".join(distinct[:5]) + (", …" if len(distinct) > 5 else "")


def skip(row: Row, reason: str, name: str = "") -> SkippedRow:
    text = name or next(filter(None, map(name_in, row.cells)), "")
    could_be_name = any(map(str.isalpha, name)) and name == shortened(name)
    return SkippedRow(row.number, shortened(text), reason, could_be_name)


def _why_nobody(row: Row, name: str, layout: Layout) -> str | None:
    own = [row.cell(column) for column in layout.columns]
    if layout.header.cells and is_header(own) and heading_of(own[0]):
        return _("the header again")
    return cells.why_not_a_name(name)


def _section_begun_by(row: Row) -> Exclusion | None:
    texts = filled(row)
    return roles.exclusion_by_title(name_in(texts[0])) if len(texts) == 1 else None


def _exclusions_by_columns(
    rows: list[Row], header: Row, name_columns: tuple[int, ...], doubts: list[str]
) -> dict[int, Exclusion]:
    """The surest reason to leave out each row, by its `id`: side by side, rows share a number."""
    found: dict[int, Exclusion] = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if column not in name_columns:
            texts = [row.cell(column) for row in rows]
            exclusions = roles.exclusions_by_column(header.cell(column), texts, doubts)
            for row in rows:
                new, old = exclusions.get(row.cell(column)), found.get(id(row))
                if new and (not old or new.is_guess < old.is_guess):
                    found[id(row)] = new
    return found


def _name_of(row: Row, layout: Layout, columns: tuple[int, ...], prefix: int | None) -> str:
    parts = [name_in(row.cell(column)) for column in columns]
    if parts and columns == layout.columns:
        first = name_in("".join(layout.cells_under(Heading.PREFERRED_FIRST, row)[:1]))
        last = name_in("".join(layout.cells_under(Heading.PREFERRED_LAST, row)[:1]))
        if len(parts) == 2:
            start = "" if prefix is None else name_in(row.cell(prefix))
            parts = [first or parts[0], last or f"{start} {parts[1]}".strip()]
        elif first and parts[0]:
            parts = [_with_first_name(parts[0], first)]
    parts = list(filter(None, parts))
    if len(parts) == 2:  # “Name” beside “First name” may hold the whole name after all
        one, other = (set(name_key(part.replace(",", " ")).split()) for part in parts)
        if one < other or other < one:
            parts = [max(parts, key=len)]
    return cells.first_name_first(parts[0]) if len(parts) == 1 else " ".join(parts)


def _with_first_name(whole: str, first: str) -> str:
    if "," in whole:
        surname = whole.partition(",")[0]
        return first if first.endswith(f" {surname}") else f"{first} {surname}"
    parts = whole.split()
    if len(parts) == 1 or set(first.split()[1:]) & set(parts):
        return first
    if first not in parts:
        parts[cells.looks_like_surname(parts[0]) and not cells.looks_like_surname(parts[1])] = first
    return " ".join(parts)


def _rows_apart(rows: list[Row], layout: Layout) -> set[int]:
    """The numbers of the rows of one cell that break the pattern of the table."""
    if len(rows) < 3:
        return set()
    lone = {row.number for row in rows if len(filled(row)) == 1 and not number_of(row)}
    beside_names = median(len(filled(row)) for row in rows) - len(layout.columns)
    is_wide = beside_names >= (1 if layout.cells_under(Heading.IDENTITY, rows[0]) else 2)
    if is_wide or 2 * sum(bool(number_of(row)) for row in rows) > len(rows):
        return lone
    after_gap = {row.number for above, row in pairwise(rows) if row.number > above.number + 1}
    return lone & after_gap if 3 * len(after_gap) <= len(rows) else set()


def _rows_labelled(rows: list[Row], columns: tuple[int, ...]) -> set[int]:
    """The numbers of the rows that have a word or a date where the first pupils have 1, 2, 3."""
    if 0 in columns or [row.cell(0).strip(" .") for row in rows[:2]] != ["1", "2"]:
        return set()
    return {row.number for row in rows if not re.fullmatch(r"\d*\W*", row.cell(0).strip())}


def _single_words_at_ends(names: list[str]) -> list[str]:
    """Above or below whole names, “Max” may be a pupil or the label of a row of marks."""
    single = [name for name in names if " " not in name]
    is_rare = len(names) - len(single) >= max(3, len(single))
    return [name for name in single if is_rare and name in (names[0], names[-1])]


def _is_subtitle(index: int, rows: list[Row], names: list[str]) -> bool:
    """For a row that stands apart: whether it is unlike the names below, or they count from 1."""
    name, below = names[index], names[index + 1 : index + 3]
    if not cells.is_well_formed(name) or (below and number_of(rows[index + 1]).strip(" .)") == "1"):
        return True
    return " " not in name and bool(below) and all(" " in other for other in below)


def _differ(one: tuple[str, Row], other: tuple[str, Row], layout: Layout) -> bool:
    """Whether two rows with one name are two pupils, by a middle name, an id or the like."""
    # A name typed again in another way is the usual sign of one pupil entered twice.
    proofs = (Heading.MIDDLE, Heading.IDENTITY) if one[0] == other[0] else (Heading.MIDDLE,)
    return any(
        len({name_key(one[1].cell(column)), name_key(other[1].cell(column))} - {""}) == 2
        for column, title in enumerate(layout.header.cells)
        if heading_of(title) in proofs
    )
