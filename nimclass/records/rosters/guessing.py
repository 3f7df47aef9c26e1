"""Where the names stand when no known heading says so."""

import re
from statistics import mean

from nimclass.records.rosters.cells import (
    is_name,
    is_well_formed,
    is_whole_name,
    looks_like_surname,
    name_in,
    number_of,
)
from nimclass.records.rosters.headings import Heading, heading_of
from nimclass.records.rosters.words import words
from nimclass.records.tables import Row

Names = dict[int, list[str]]  # the first names found in each column that holds names

_SAMPLE_ROWS = 60
_LOGIN = re.compile(r"\S*[\d_]\S*|[a-z]+\.[a-z]+")
_BETWEEN_NAMES = r"[,\t\n]|(?<=\w) {2,}(?=\S+ \S)| <and> | (?=\d{1,2}[.)] ?[^\W\d])"


def names_by_column(rows: list[Row], header: Row) -> Names:
    sample = rows[:_SAMPLE_ROWS]
    found = {}
    for column in range(max((len(row.cells) for row in sample), default=0)):
        is_private = heading_of(header.cell(column)) is Heading.IDENTITY
        texts = [name_in(row.cell(column)) for row in sample]
        if not is_private and (names := list(filter(is_name, texts))):
            found[column] = names
    return found


def one_name_per_row(rows: list[Row], is_prose: bool) -> list[Row] | None:
    """A row for each name, if the lines hold several: “Anna Orlova, Chen Wei”. Otherwise None.

    `is_prose` says that commas have a space after them, as in a typed list.
    """
    lines = list(map(_parts, rows))
    named = [list(filter(is_name, map(name_in, line))) for line in lines]
    names = [name for line in named for name in line]
    shared = [name for line in named if len(line) > 1 for name in line]
    widest = max(map(len, named), default=0)
    if widest < 2 or len(set(names)) < 0.8 * len(names):
        return None
    if mean(" " in name and is_well_formed(name) for name in shared) < 0.8:
        # Single words may be the parts of one name: “Orlova, Anna”, “Орлова, Анна, Ильинична”.
        thirds = [line[2] for line in named if len(line) == 3]
        is_list = len(rows) == 1 or (is_prose and named == [list(map(name_in, x)) for x in lines])
        if widest < 3 or not is_list or any(map(words("<patronymic_ending>$").search, thirds)):
            return None
    return [
        Row(row.number, [part])
        for row, line, found in zip(rows, lines, named, strict=True)
        for part in line
        if name_in(part) in found or not found
    ]


def _parts(row: Row) -> list[str]:
    cells = [part for cell in row.cells for part in cell.split(";") if part.strip()]
    if len(cells) > 1 and all(cell.count(",") == 1 for cell in cells):  # Orlova, Anna; Wei, Chen
        return cells
    return [part for cell in cells for part in words(_BETWEEN_NAMES).split(cell) if part.strip()]


def first_pupil(rows: list[Row]) -> int:
    """The index of the first row that is like those below it. Above it are titles or headings."""
    numbers = list(map(number_of, rows))
    if 2 * sum(map(bool, numbers)) > len(rows):
        first, number = next((index, n) for index, n in enumerate(numbers) if n)
        if re.findall(r"\d+", number) in ([], ["1"], ["01"]):
            return first
    top, below = rows[0], rows[1:_SAMPLE_ROWS]
    if len(below) < 2:
        return 0
    for column, cell in enumerate(top.cells):
        cells = [row.cell(column).strip() for row in below]
        if len(cell) > 2 and not _is_data(cell) and all(map(_is_data, cells)):
            return 1
        text = name_in(cell)
        is_unlike = is_name(text) and not is_whole_name(text)
        if is_unlike and len(below) > 2 and all(is_whole_name(name_in(each)) for each in cells):
            return 1
    return 0


def _is_data(cell: str) -> bool:
    """A mark, a date, a class or an address: what a heading is not."""
    return bool(re.search(r"[\d@]", cell)) and not is_whole_name(name_in(cell))


def likely_columns(names: Names) -> list[int]:
    """The columns of mostly distinct words."""
    wordy = {
        column: texts
        for column, texts in names.items()
        if len(names) == 1 or not all(map(_LOGIN.fullmatch, texts))
    }
    fullest = max((len(set(texts)) for texts in wordy.values()), default=0)
    return [column for column, texts in wordy.items() if 2 * len(set(texts)) >= fullest]


def guess_columns(names: Names, separator: str) -> tuple[int, ...]:
    """The first likely column, and maybe the next: whole names, or first names and surnames."""
    likely = likely_columns(names)
    if not likely:
        return ()
    left, right = likely[0], likely[0] + 1
    if right not in likely or any(map(str.isdigit, "".join(names[right]))):
        return (left,)
    if all(map(str.islower, names[right])) and not all(map(str.islower, names[left])):
        return (left,)
    fullest = max(len(set(names[column])) for column in likely)
    whole = [are_whole(names[column]) for column in (left, right)]
    if all(whole) or (whole[0] and (separator != "," or len(set(names[right])) < fullest / 1.5)):
        return (left,)
    lead = _surnames(names[left]) - _surnames(names[right])
    surname_first = lead > 0 if abs(lead) >= 0.25 else separator == ","
    return (right, left) if surname_first else (left, right)


def are_whole(names: list[str]) -> bool:
    return mean(" " in name for name in names) > 0.5


def _surnames(names: list[str]) -> float:
    """French lists write the surname in capitals."""
    return mean(looks_like_surname(name) + name.isupper() for name in names)
