"""Numbers as they are written for people, in the current language."""

from collections.abc import Iterable
from math import floor

from babel.lists import format_list

from nimclass.i18n import get_language, locale_of, separators
from nimclass.i18n import gettext as _
from nimclass.rules import Position

NOTHING = "–"
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SMALLEST_P = 0.001


def decimal(value: float, places: int = 0) -> str:
    return f"{value:z,.{places}f}".translate(str.maketrans("-.,", "−" + separators()))


def average(count: float) -> str:
    return decimal(count, 1 if 0 < count < 10 else 0)


def span(first: str, last: str) -> str:
    return first if first == last else f"{first}–{last}"


def percent(share: float) -> str:
    return decimal(100 * share) + "%"


def probability(share: float) -> str:
    """Only a certainty is 0 or 100%."""
    return percent(share if share in (0, 1) else min(max(share, 0.01), 0.99))


def skill(share: float | None) -> str:
    """On its scale from 0 to 100, with no per cent sign: it is no share of anything."""
    return NOTHING if share is None else decimal(100 * share)


def out_of(part: int, whole: int) -> str:
    return _("%(part)s of %(whole)s") % {"part": decimal(part), "whole": decimal(whole)}


def evidence(log10_evidence: float) -> str:
    """Rounded down, so that 19.96 is never shown as the 20 that settles a verdict."""
    if log10_evidence >= 6:
        power = floor(log10_evidence)
        return f"{floor(10 ** (log10_evidence - power))} × 10{str(power).translate(SUPERSCRIPTS)}"
    if log10_evidence < -2:
        return "< " + decimal(0.01, 2)
    places = 2 if log10_evidence < 0 else 1 if log10_evidence < 2 else 0
    return decimal(floor(10 ** (log10_evidence + places) + 1e-9) / 10**places, places)


def p_value(value: float) -> str:
    return f"p < {decimal(SMALLEST_P, 3)}" if value < SMALLEST_P else f"p = {decimal(value, 3)}"


def position(heaps: Position) -> str:
    """Written so that no line breaks inside it."""
    return str(heaps).replace(" ", "\N{NO-BREAK SPACE}")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Iterable[str]) -> str:
    return format_list(list(items), locale=locale_of(get_language()))
