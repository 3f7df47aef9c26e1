"""Who on a list is no pupil of the class today: staff, parents, and those who have left.

A column of roles or statuses is read by what it calls the pupils. The words for everybody else only
say whether leaving a row out is certain or a guess.
"""

import re
from collections import Counter
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.records.errors import shortened
from nimclass.records.rosters.headings import Heading, heading_of
from nimclass.records.rosters.words import plain, words

_MARK = re.compile(r"^\W*\w{0,4}\d|@")  # a mark, a date, a code or an address


class Exclusion(NamedTuple):
    """Why a row is left out."""

    is_guess: bool
    reason: str  # not yet translated


ADULT = Exclusion(False, gettext_noop("not a pupil"))
GONE = Exclusion(False, gettext_noop("has left the class"))
MAYBE_ADULT = Exclusion(True, ADULT.reason)
MAYBE_GONE = Exclusion(True, GONE.reason)


def is_role(cell: str) -> bool:
    return bool(words(r"(?:<pupil_role>|<adult_role>)\w*").fullmatch(plain(cell)))


def exclusion_by_remark(name: str) -> Exclusion | None:
    """For “Vera (выбыла)” or “Ines Vale (Teacher)”."""
    for remark in words(r"[(\[][^()\[\]]{2,}|\b<surely_gone>.*").finditer(name):
        if exclusion := _exclusion_by_word(plain(remark[0].lstrip("(["))):
            return exclusion
    return None


def exclusion_by_title(title: str) -> Exclusion | None:
    """For the rows under a title such as “Teachers” or “Выбывшие”."""
    if words("<adults_title>:?").fullmatch(plain(title)):
        return MAYBE_ADULT
    return MAYBE_GONE if words("<leavers_title>:?").fullmatch(plain(title)) else None


def exclusions_by_column(title: str, cells: list[str], doubts: list[str]) -> dict[str, Exclusion]:
    """Given a column's heading and cells, those cells that leave a row out. May add a doubt."""
    heading = heading_of(title)
    counts = Counter(plain(cell) for cell in cells if heading or not _MARK.search(cell))
    blanks = counts.pop("", 0)
    has_pupils = any(len(text) > 1 and words(r"<pupil_role>\w*").fullmatch(text) for text in counts)
    roles = sum(counts[text] for text in counts if is_role(text))
    unknown: list[str] = []
    if heading is Heading.ROLE or (has_pupils and 2 * roles >= counts.total()):
        found, unknown = _by_role(counts, blanks)
    elif heading is Heading.STATUS:
        found, unknown = _by_status(list(counts), title)
    elif heading in (Heading.ENROLLED, Heading.PUPIL):
        found = {text: GONE for text in counts if words("<no>").fullmatch(text)}
        if len(found) == len(counts):  # “no” for everybody is about something else
            found = {}
    elif heading is Heading.LEFT:
        found = {text: MAYBE_GONE for text in counts if not words("<no>").fullmatch(text)}
        if len(found) == len(counts) and not blanks:  # everybody has the last day of the year
            found = {}
    else:
        found = {text: MAYBE_GONE for text in counts if words("<surely_gone>").match(text)}
    if unknown and len(set(cells)) > 1:
        shown = [shortened(cell, 30) for cell in dict.fromkeys(cells) if plain(cell) in unknown]
        doubt = _("The role or status “%(value)s” is not known, so those who have it were kept.")
        doubts.append(doubt % {"value": ", ".join(shown[:3])})
    return {cell: found[plain(cell)] for cell in set(cells) if plain(cell) in found}


def _exclusion_by_word(text: str) -> Exclusion | None:
    if words(r"\b<adult_role>").search(text):
        return ADULT
    return GONE if words(r"\b<gone>").search(text) else None


def _by_role(counts: Counter[str], blanks: int) -> tuple[dict[str, Exclusion], list[str]]:
    """The roles that are left out, and the unknown ones that are kept."""
    found = {text: exclusion for text in counts if (exclusion := _exclusion_by_word(text))}
    rest = [text for text in counts if text not in found]
    pupils = list(filter(words("<pupil_role>").search, rest))
    if rest and not pupils:
        pupils = [max(rest, key=counts.__getitem__)]  # the commonest role is taken for theirs
        if counts[pupils[0]] <= blanks:
            return found, rest
    return found | {text: MAYBE_ADULT for text in rest if text not in pupils}, []


def _by_status(texts: list[str], title: str) -> tuple[dict[str, Exclusion], list[str]]:
    """The statuses that are left out, and the unknown ones that are kept."""
    found = {text: exclusion for text in texts if (exclusion := _exclusion_by_word(text))}
    is_coded = words("<coded_status>").match(plain(title))
    active = words(r"0$|\W*<active>" if is_coded else r"\W*<active>")
    rest = [text for text in texts if text not in found and not active.match(text)]
    unknown = [text for text in rest if not words("<still_here>").match(text)]
    if any(map(active.match, texts)):
        return found | dict.fromkeys(unknown, MAYBE_GONE), []
    return found, unknown
