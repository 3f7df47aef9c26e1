"""What the shape of a table says, whatever its language: odd rows, and doubtful columns."""

import re
from collections import Counter
from itertools import takewhile
from statistics import mean

from nimclass.i18n import gettext as _
from nimclass.records.names import name_key
from nimclass.records.rosters.cells import filled, is_well_formed, name_in
from nimclass.records.rosters.headings import Heading, heading_of
from nimclass.records.rosters.layout import Layout
from nimclass.records.rosters.words import words
from nimclass.records.tables import Row

# A cell is of the first kind that it matches. A mark is a short word, such as “abs”.
_KINDS = re.compile(
    r"(?P<empty>\W*)|(?P<address>.*@.*)|(?P<number>\d{1,3}\.?)|(?P<fraction>\d+[.,]\d+ ?%?)"
    r"|(?P<date>\d+[./-]\d+[./-]\d.*)|(?P<code>.*\d.*)|(?P<mark>.{1,3})|(?P<word>.*)",
    re.DOTALL,
)
_COUNT = re.compile(r"\D*\b\d{1,3}\b\D*")
_PREFIX = re.compile(r"(?=..)([^\W\d]{1,4}|['’]\w)([ -]([^\W\d]{1,4}|['’]\w)){0,2}['’]?")
_MAY_HOLD_NAMES = (None, Heading.FULL, Heading.PUPIL, Heading.FIRST, Heading.LAST)


def odd_rows(rows: list[Row], layout: Layout, columns: tuple[int, ...]) -> dict[int, bool]:
    """The rows whose cells differ in kind from the rest, by number; True for a likely count.

    A pupil may lack an address or a mark, so less is asked of the rows above all pupils.
    """
    beside: dict[int, list[str]] = {row.number: [] for row in rows}
    within: dict[int, list[str]] = {row.number: [] for row in rows}
    regular = 0
    for column in range(max((len(row.cells) for row in rows), default=0)):
        kinds = [_kind(row.cell(column).strip(), column in columns) for row in rows]
        ((usual, times),) = Counter(kinds).most_common(1)
        if usual == "empty" or times < max(2, 0.6 * len(rows), min(len(rows) - 2, 0.9 * len(rows))):
            continue
        regular += column not in columns
        is_id = heading_of(layout.header.cell(column)) is Heading.IDENTITY
        are_marks = usual in ("number", "fraction") and not is_id
        fine = (usual, "number", "empty", "mark") if are_marks else (usual,)
        for row, kind in zip(rows, kinds, strict=True):
            if kind not in fine and {kind, usual} != {"mark", "word"}:
                (within if column in columns else beside)[row.number].append(kind)
    above = takewhile(lambda n: within[n] or 2 * len(beside[n]) >= max(regular, 1), beside)
    odd = {n: False for n, kinds in beside.items() if len(kinds) > max(1, regular / 2)}
    return odd | {n: bool({"number", "date"} & {*beside[n], *within[n]}) for n in above}


def _kind(cell: str, holds_names: bool) -> str:
    if holds_names:
        return "number" if _COUNT.fullmatch(cell) else "word" if name_in(cell) else "empty"
    return str(found.lastgroup) if (found := _KINDS.fullmatch(cell)) else ""


def prefix_column(layout: Layout) -> int | None:
    """The column with the “van der” of each surname that has one. “DE” is a code."""
    is_known = words(r"(?:(?:<particle>|<minor_particle>)(?: |$))+").fullmatch
    for column in _unused(layout) if len(layout.columns) == 2 else ():
        are_known = all(is_known(part) and not part.isupper() for part in layout.names[column])
        if are_known and _holds_prefixes(layout, column):
            return column
    return None


def column_doubts(layout: Layout, rows: list[Row], names: list[str]) -> list[str]:
    """For a chosen column that is mostly empty, and for one like names that was not chosen."""
    texts = {}
    used = [row for row, name in zip(rows, names, strict=True) if name or len(filled(row)) > 1]
    for column in layout.columns:
        if used and mean(not name_in(str(row.cell(column))) for row in used) >= 0.5:
            texts[column] = _("The column “%(heading)s” is mostly empty, so names may be missing.")
    for column in _unused(layout):
        pairs = [(name_in(row.cell(column)), name) for row, name in zip(rows, names, strict=True)]
        parts = [part for part, name in pairs if part and not _repeats(part, name)]
        is_beside = bool({column - 1, column + 1} & set(layout.columns))
        if column == prefix_column(layout):
            texts[column] = _("The column “%(heading)s” was taken for the start of each surname.")
        elif 2 * len(parts) > sum(bool(part) for part, _name in pairs) and (
            _are_names(parts) or (is_beside and _holds_prefixes(layout, column))
        ):
            texts[column] = _("The column “%(heading)s” may hold names too, and was not read.")
    return [text % {"heading": layout.title(column)} for column, text in texts.items()][:3]


def _unused(layout: Layout) -> list[int]:
    return [
        column
        for column in layout.names
        if column not in layout.columns
        and heading_of(layout.header.cell(column)) in _MAY_HOLD_NAMES
    ]


def _repeats(part: str, name: str) -> bool:
    """Whether it is a whole name in another form, or a relative's."""
    return " " in name and bool({*re.findall(r"\w+", name_key(part))} & {*name_key(name).split()})


def _are_names(parts: list[str]) -> bool:
    are_words = mean(len(p) > 1 and p[0].isupper() and is_well_formed(p) for p in parts) >= 0.8
    return are_words and len(parts) > 1 and len(set(parts)) > 0.7 * len(parts)


def _holds_prefixes(layout: Layout, column: int) -> bool:
    """Whether it has only very short words. Two that fill every row are a yes and a no."""
    cells = {row.cell(column).strip() for row in layout.body} - {layout.header.cell(column)}
    is_varied = "" in cells or len(cells) > 2
    return is_varied and all(_PREFIX.fullmatch(cell) for cell in cells - {""})
