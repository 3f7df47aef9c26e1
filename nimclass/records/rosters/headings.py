"""What the heading of a column says about its contents."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from nimclass.caching import TEXTS
from nimclass.records.limits import MAX_COLUMNS
from nimclass.records.rosters.cells import is_test_pupil
from nimclass.records.rosters.words import plain, words


class Heading(StrEnum):
    """Each names a list of words.toml. They are tried in this order."""

    FIRST = auto()
    LAST = auto()
    NAME = auto()  # the whole name, or the half that no other column holds: “Name; Vorname”
    MIDDLE = auto()
    PREFERRED_FIRST = auto()
    PREFERRED_LAST = auto()
    FULL = auto()
    PUPIL = auto()  # “Student”: a column of names, or only a title
    IDENTITY = auto()  # tells namesakes apart
    ROLE = auto()
    STATUS = auto()
    ENROLLED = auto()  # yes or no
    LEFT = auto()  # filled in for those who have left
    OTHER = auto()  # known to hold no pupil's name


@TEXTS.remembers
def heading_of(cell: str) -> Heading | None:
    text = plain(cell)
    # A comma begins the rest of a row that was cut at the wrong separator.
    if re.search(r"[\d@]|^,", text) and not words("<numbered_heading>").fullmatch(text):
        return None
    return _match(text) or _match(re.sub(r"[(\[].*", "", text))


def _match(text: str) -> Heading | None:
    rest = words(r"\b<pupil>\b").sub("", text)
    short = words(r"\b<filler>\b(?![-.]\w)|^<joined_prefix>|\W").sub("", rest)
    if not short and rest != text and not re.search(r" \w$", text):  # “Student A” is a pupil
        return Heading.PUPIL
    for letters in dict.fromkeys((re.sub(r"\W", "", rest), short)):
        for heading in Heading:
            if words(f"<{heading}>").fullmatch(letters):
                return heading
    return None


def name_columns(cells: Sequence[str]) -> tuple[int, ...]:
    """Given a header, the column of whole names, or those of first names and surnames, or none."""
    found = list(map(heading_of, cells))

    def earliest(*headings: Heading) -> list[int]:
        return [found.index(heading) for heading in headings if heading in found][:1]

    first = earliest(Heading.FIRST, Heading.NAME, Heading.PREFERRED_FIRST)
    last = earliest(Heading.LAST, Heading.PREFERRED_LAST)
    if Heading.FIRST in found and Heading.FULL not in found:
        last = earliest(Heading.LAST, Heading.NAME, Heading.PREFERRED_LAST)
    if first and last:
        return first[0], last[0]
    whole = earliest(Heading.FULL, Heading.NAME, Heading.PUPIL)
    return tuple(whole or first or earliest(Heading.LAST))


def header_strength(cells: Sequence[str]) -> int:
    """0 for a row that is no header; the more, the less likely it is a mere title."""
    filled = [cell.strip() for cell in cells[:MAX_COLUMNS] if cell.strip()]
    columns = name_columns(filled)
    if not columns or is_test_pupil(" ".join(filled[:2])):
        return 0
    of_names = [cell for cell in filled if name_columns([cell])]
    if len(of_names) == 1 and words("<heading_or_name>").fullmatch(plain(of_names[0])):
        return 0
    if len(filled) <= 2 and (filled[0].endswith(":") or filled[-1].isdigit()):  # “Pupils; 28”
        return 1
    return 1 + (len(filled) > 1) + 2 * (len(columns) == 2)


def is_header(cells: Sequence[str]) -> bool:
    return header_strength(cells) > 0
