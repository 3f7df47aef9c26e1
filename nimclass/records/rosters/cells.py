"""Finding a name in a cell, and telling it from the other things that class lists hold."""

import re

from nimclass.i18n import gettext as _
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name
from nimclass.records.rosters.words import words
from nimclass.records.tables import FORMULA_ERROR, Converted, Merged, Row, unguarded

_NUMBERING = re.compile(r"(?:[№#] ?)?\d{1,8}(?: ?[.):] ?| [-–—] | |$)|[-–—*] |[•·▪◦] ?")
_PRIVATE = (
    r"[(<\[]?(?:"
    r"[^\s,;(<\[]+@[^\s,;]+"  # e-mail
    r"|\d{1,4}[./-]\d{1,2}[./-]\d{2,4}(?: ?<year>(?!\w))?"
    r"|\d{1,2}[ -][^\W\d]{3,9}\.?[ -]\d{2,4}(?: ?<year>(?!\w))?"  # 1 Feb 2011
    r"|\d{4} ?<birth_year>"
    r"|\+?\d[\d ()-]{8,}\d"  # telephone
    r")[)>\]]?"
)
_TAG = r"[(\[](?:<tag>| *-? *)[)\]]| [-–—|] <guest>$"
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-.'’`ʼ‐][^\W\d_]*)*,?")


def name_in(cell: str) -> str:
    """The cell without numbering, tags like “(Guest)”, e-mail addresses, dates or phone numbers."""
    if isinstance(cell, Converted | Merged) or FORMULA_ERROR.fullmatch(cell.strip()):
        return ""
    text = unguarded(tidy_name(cell[: 4 * MAX_NAME_LENGTH]))
    if re.search(r"\d", text) and words(r"(?:<calendar>\b|[\W\d])+").fullmatch(text):
        return ""  # “May” without a number is a name
    text = words(_PRIVATE).sub(" ", text).strip()
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    parts = [part for part in words(_TAG).sub(" ", text).split() if part.strip("-–—_.*,")]
    name = " ".join(parts).strip(" ,;–—*")
    return "" if words(r"<placeholder>|[-_.?]").fullmatch(name) else name


def filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip() and not isinstance(cell, Merged)]


def number_of(row: Row) -> str:
    """The number or bullet that a row of a numbered list begins with, or an empty text."""
    found = _NUMBERING.match(next((cell.strip() for cell in row.cells if cell.strip()), ""))
    return found[0] if found else ""


def first_name_first(name: str) -> str:
    """“Orlova, Anna” becomes “Anna Orlova”. Anything else stays as written."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = list(filter(words("<suffix>").fullmatch, parts))
    names = [part for part in parts if part and part not in suffixes]
    if len(names) != 2 or names[1][0].isdigit():
        return name
    return " ".join([names[1], names[0], *suffixes])


def is_test_pupil(name: str) -> bool:
    parts = re.findall(r"[^\W\d]+", name_key(name))
    others = [part for part in parts if not words("<test>").fullmatch(part)]
    return len(others) < len(parts) and all(map(words("<anyone>").fullmatch, others))


def why_not_a_name(name: str) -> str | None:
    if "??" in name or "\ufffd" in name:
        return _("its letters were lost in saving; save as “CSV UTF-8” or XLSX")
    if not any(map(str.isalpha, name)) or name.startswith("#"):
        return _("no name")
    if len(name) > MAX_NAME_LENGTH:
        return _("longer than %(most)d characters") % {"most": MAX_NAME_LENGTH}
    if is_test_pupil(name):
        return _("a test pupil")
    if words(r"^<title>(?!\w)|<inside_title>|:|^\d").search(name):
        return _("a title, a date or a total")
    return None


def is_name(text: str) -> bool:
    """Whether the text could be a name or a part of one. A lone letter is a mark."""
    return why_not_a_name(text) is None and (len(text) > 1 or text.lower() == text.upper())


def is_well_formed(name: str) -> bool:
    """Whether it is a few words of letters, capitalised alike, with at most a number at the end."""
    parts = re.sub(r" ?\(\d+\)$| \d+$", "", name).split()
    if len(parts) > 5 or words(r"<honorific>\.? ").match(name):
        return False
    cases = {part.islower() for part in parts if not words("(?-i:<particle>)").fullmatch(part)}
    return len(cases) <= 1 and all(map(_NAME_WORD.fullmatch, parts))


def is_whole_name(name: str) -> bool:
    return " " in name and not name.islower() and is_name(name) and is_well_formed(name)


def looks_like_surname(word: str) -> bool:
    return bool(words("<surname_ending>$").search(word))
