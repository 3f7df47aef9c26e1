"""Finding a name in a cell, and telling it from the other things that class lists hold."""

import re

from nimclass.i18n import gettext as _
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name
from nimclass.records.tables import Converted, Merged, unguarded

NUMBERING = re.compile(r"(?:[№#] ?)?\d{1,8}(?: ?[.):] ?| [-–—] | |$)|[-–—*] |[•·▪◦] ?")
_PRIVATE = re.compile(
    r"[(<\[]?(?:"
    r"[^\s,;(<\[]+@[^\s,;]+"  # e-mail
    r"|\d{1,4}[./-]\d{1,2}[./-]\d{2,4}(?: ?г\.?(?: ?р\.?)?(?!\w))?"
    r"|\d{1,2}[ -][^\W\d]{3,9}\.?[ -]\d{2,4}(?: ?г\.?(?: ?р\.?)?(?!\w))?"  # 1 Feb 2011
    r"|\d{4} ?г\.? ?р\.?"
    r"|\+?\d[\d ()-]{8,}\d"  # telephone
    r")[)>\]]?"
)
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_NOT_A_PUPIL = re.compile(
    r"(?:points|max(?:imum)? (?:points|marks?|score)|out of|(?:due )?date|totals?|average|median"
    r"|mean$|mean score|overall|class|year|grade|form|group|period|section|teacher|tutor|subject"
    r"|term|list|roster|register|school|boys|girls|notes?|generated|printed|exported|page \d"
    r"|manual posting"
    r"|баллы?|максимальный|максимум|дата|итого?|всего|средн(?:ий|яя|ее)|общее|класса?|классный"
    r"|кл\.|группа|подгруппа|учитель|преподаватель|директор|предмет|список|журнал|школа|четверть"
    r"|мальчики|девочки|подпись|примечание|количество|успеваемость|качество|[мг][аб]оу)(?!\w)"
    r"|.*(?:class list|roster|\bкласса?\b|:)|\d"
)
_CALENDAR = re.compile(
    r"(?:(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ья]|(?:март|август)а?|ма[йя]"
    r"|st|nd|rd|th|г|года)\b|[\W\d])+"
)
_TEST = re.compile(r"test|demo|sample|тест|тестов(?:ый|ая|а)?|демо|пробный")
_ANYONE = re.compile(r"student|pupil|user|account|ученик|ученица|студент|учащийся|пользователь")


def name_in(cell: str) -> str:
    """The cell without its numbering, and without any e-mail address, date or phone number."""
    if isinstance(cell, Converted | Merged):
        return ""
    text = unguarded(tidy_name(cell[: 4 * MAX_NAME_LENGTH]))
    if re.search(r"\d", text) and _CALENDAR.fullmatch(text.casefold()):  # “May” alone is a name
        return ""
    if numbering := NUMBERING.match(text := _PRIVATE.sub(" ", text).strip()):
        text = text[numbering.end() :]
    return tidy_name(text).strip(" ,;–—").removesuffix(" -")


def first_name_first(name: str) -> str:
    """“Orlova, Anna” becomes “Anna Orlova”. Anything else stays as written."""
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part and part not in suffixes]
    if len(names) != 2 or names[1][0].isdigit():
        return name
    return " ".join([names[1], names[0], *suffixes])


def is_test_pupil(name: str) -> bool:
    words = re.findall(r"[^\W\d]+", name_key(name))
    others = [word for word in words if not _TEST.fullmatch(word)]
    return len(others) < len(words) and all(map(_ANYONE.fullmatch, others))


def why_not_a_name(name: str) -> str | None:
    if "??" in name or "\ufffd" in name:
        return _("its letters were lost in saving; save as “CSV UTF-8” or XLSX")
    if not any(map(str.isalpha, name)) or name.startswith("#"):
        return _("no name")
    if len(name) > MAX_NAME_LENGTH:
        return _("longer than %(most)d characters") % {"most": MAX_NAME_LENGTH}
    if is_test_pupil(name):
        return _("a test pupil")
    if _NOT_A_PUPIL.match(name.casefold()):
        return _("a title, a date or a total")
    return None
