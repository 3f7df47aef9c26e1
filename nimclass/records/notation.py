"""Positions as people write them: 3 3 > 3 1 > 1 1, or (3, 3) (3, 1) (1, 1)."""

import re
from collections.abc import Sequence

from nimclass.i18n import gettext as _
from nimclass.records.errors import NotationError, shortened
from nimclass.records.names import tidy_name
from nimclass.rules import Heaps, Position, Rules
from nimclass.rules.ranges import varied

_NOT_PLAIN = re.compile(r"[^0-9 ,>]")
# U+F0E0 is the arrow that Word makes of “-->”.
_ARROW = re.compile(r"[-–—−=]{0,3}>|[→⇒⟶➔➜➝➞➡\uf0e0]\ufe0f?")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_HEAPS = re.compile(r"(?:0|[1-9][0-9]{0,14})(?:(?: ?, ?| )(?:0|[1-9][0-9]{0,14}))*")
_OPERATION = re.compile(r"\{([^{}]*)\}\s*$")
_SIGNS = str.maketrans("×·xх÷:−–к", "****//--k")
_RANGE = re.compile(r"(?<![0-9])([0-9]+) ?(?:\.{2,3}|…) ?([0-9]+)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+")
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]*"
)
_CONVERTED = re.compile(
    rf"\d[./:-]\d|\de[+-]\d|\d[ ./-]{_MONTH}|^{_MONTH}[ ./-]+\d|^#+$", re.IGNORECASE
)


def parse_heaps(text: str) -> Heaps:
    """The heaps of one position as written, zeros included: the rules say what those mean."""
    plain = tidy_name(text)
    if bracketed := _BRACKETED.fullmatch(plain):
        plain = bracketed[1]
    plain = plain.strip(" ,")
    if not _HEAPS.fullmatch(plain):
        raise NotationError(_why_not_heaps(plain))
    return tuple(map(int, plain.replace(",", " ").split()))


def parse_move(text: str) -> tuple[Heaps, str]:
    """The heaps that a move left, and the operation that “4 {*2}” names, if any."""
    found = _OPERATION.search(text)
    if not found:
        return parse_heaps(text), ""
    return parse_heaps(text[: found.start()]), "".join(found[1].split()).translate(_SIGNS)


def parse_range(text: str) -> list[Heaps] | None:
    """The starts that “7, 1..69” stands for; None if the text has no range."""
    found = list(_RANGE.finditer(text))
    if not found:
        return None
    if len(found) > 1:
        raise NotationError(_("Only one heap may be a range, as in 7,1..69."))
    (place,) = found
    before, after = text[: place.start()], text[place.end() :]
    first, last = (parse_heaps(f"{before}{end}{after}") for end in place.groups())
    index = len(re.findall("[0-9]+", before))
    return varied(first, index, range(first[index], last[index] + 1))


def parse_positions(text: str) -> list[Heaps]:
    """The heaps of each position in turn; none for an empty text."""
    return [parse_heaps(part) for part in split_positions(text)]


def split_positions(text: str) -> list[str]:
    """The text of each position, for `parse_heaps`."""
    if _NOT_PLAIN.search(text):
        text = _plain_separators(text)
    text = text.rstrip("> ")
    return text.split(">") if text else []


def format_move(after: Position) -> str:
    """The position that a move left, with its operation if the rules remember that."""
    if not after.operation:
        return format_positions([after])
    return f"{' '.join(map(str, after.heaps)) or 0} {{{after.operation}}}"


def format_positions(positions: Sequence[Position], rules: Rules | None = None) -> str:
    """The positions with their operations; given the rules, only with those that are in doubt."""
    parts = [" ".join(map(str, position.heaps)) or "0" for position in positions]
    for index, after in enumerate(positions if positions and positions[-1].operations else ()):
        if index and (rules is None or rules.is_ambiguous(positions[index - 1], after)):
            parts[index] = format_move(after)
    text = " > ".join(parts)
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
