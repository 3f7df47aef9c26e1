"""Positions as people write them: 3 3 > 3 1 > 1 1, or (3, 3) (3, 1) (1, 1)."""

import re
from collections.abc import Iterable

from nimclass.i18n import gettext as _
from nimclass.records.errors import NotationError, shortened
from nimclass.records.names import tidy_name
from nimclass.rules import Heaps, Position

_NOT_PLAIN = re.compile(r"[^0-9 ,>]")
# U+F0E0 is the arrow that Word makes of “-->”.
_ARROW = re.compile(r"[-–—−=]{0,3}>|[→⇒⟶➔➜➝➞➡\uf0e0]\ufe0f?")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_HEAPS = re.compile(r"(?:0|[1-9][0-9]{0,11})(?:(?: ?, ?| )(?:0|[1-9][0-9]{0,11}))*")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+")
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]*"
)
_CONVERTED = re.compile(
    rf"\d[./:-]\d|\de[+-]\d|\d[ ./-]{_MONTH}|^{_MONTH}[ ./-]+\d|^#+$", re.IGNORECASE
)


def parse_heaps(text: str) -> Heaps:
    """The non-empty heaps of one position, in the order written."""
    plain = text.strip()
    if not _HEAPS.fullmatch(plain):
        plain = tidy_name(text)
        if bracketed := _BRACKETED.fullmatch(plain):
            plain = bracketed[1]
        plain = plain.strip(" ,")
        if not _HEAPS.fullmatch(plain):
            raise NotationError(_why_not_heaps(plain))
    return tuple(filter(None, map(int, plain.replace(",", " ").split())))


def parse_positions(text: str) -> list[Heaps]:
    """The heaps of each position in turn; none for an empty text."""
    return [parse_heaps(part) for part in split_positions(text)]


def split_positions(text: str) -> list[str]:
    """The text of each position, for `parse_heaps`."""
    if _NOT_PLAIN.search(text):
        text = _plain_separators(text)
    text = text.rstrip("> ")
    return text.split(">") if text else []


def format_positions(positions: Iterable[Position]) -> str:
    text = " > ".join(" ".join(map(str, position.heaps)) or "0" for position in positions)
    # Russian Excel would read 101 234 282 as one number.
    return text.replace(" ", ", ") if _THOUSANDS.fullmatch(text) else text


def converted_reason(text: str) -> str:
    return _(
        "“%(text)s” is a fraction or a date, not a position. A spreadsheet does this to “10,20” "
        "or “3-5”. Type the position again with spaces between the heaps: 10 20."
    ) % {"text": shortened(text)}


def _plain_separators(text: str) -> str:
    lines = (tidy_name(line) for line in _ARROW.sub(">", text).splitlines())
    text = re.sub(r"(?<=[0-9])\n(?=[0-9])", ">", "\n".join(filter(None, lines))).replace("\n", " ")
    if whole := re.fullmatch(r"([0-9]+)\.0+", text):
        return whole[1]  # whether it was 9 or “9,0”, it is one heap of 9
    pieces = _BRACKETED.split(text.removesuffix("."))
    outside, inside = pieces[::2], pieces[1::2]
    if len(inside) == 1 and ";" in inside[0]:
        raise NotationError(
            _("“%(text)s” could be one position or several. Put commas between heaps: (3, 5).")
            % {"text": shortened(text)}
        )
    # Russian schools write a pair as (3; 5).
    pieces[1::2] = [piece.replace(";", ",").strip() or "0" for piece in inside]
    if inside:
        pieces[::2] = [piece.strip(" ,;>") for piece in outside]
        if any(pieces[::2]) and not all(map(_stands_apart, outside)):
            raise NotationError(_why_not_heaps(text))
    return ">".join(filter(None, pieces)).replace(";", ">")


def _stands_apart(outside: str) -> bool:
    """Whether text between brackets is parted from them: “(1, 1) > 1”, but not “3 (5)”."""
    return not outside.strip(" ,") or ">" in outside or ";" in outside


def _why_not_heaps(text: str) -> str:
    if not text:
        return _("A position is empty. Write its heaps, or 0 if no stones are left.")
    if _CONVERTED.search(text):
        return converted_reason(text)
    if re.fullmatch(r"-[0-9,]+", text):
        reason = _(
            "“%(text)s” is a negative number, not a position. A spreadsheet does this to “(7)”. "
            "Type the position again without the brackets."
        )
    elif re.fullmatch(r"[0-9 ,]+", text) and re.search(r"\b0[0-9]", text):
        reason = _("“%(text)s” has a heap that begins with 0. Write each heap plainly: 5, or 1000.")
    else:
        reason = _(
            "“%(text)s” is not a position. Write whole numbers, with spaces between heaps "
            "and > between positions: 3 5 > 3 3."
        )
    return reason % {"text": shortened(text)}
