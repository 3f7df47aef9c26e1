"""From what a teacher types to the signs, names and numbers of a formula."""

import re
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.rules.errors import CardError

MAX_LENGTH = 500
MAX_DIGITS = 12
FUNCTIONS = ("min", "max", "xor", "prime")
_SHOWN_AROUND = 30

_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|//|\*\*|[=!<>]=|<>|=[<>]|\S")
_SIGNS = {"+", "-", "*", "//", "%", "(", ")", ",", "<", "<=", ">", ">=", "==", "!="}
_SPELLINGS = {
    **dict.fromkeys("×·⋅∙•∗", "*"),
    **dict.fromkeys("−–—‑", "-"),
    **dict.fromkeys(["≥", "⩾", "=>"], ">="),
    **dict.fromkeys(["≤", "⩽", "=<"], "<="),
    **dict.fromkeys(["≠", "<>"], "!="),
    **{"=": "==", ";": ",", "mod": "%", "div": "//"},
    **{"и": "and", "или": "or", "не": "not", "мин": "min", "макс": "max"},
}
_LOOK_ALIKES = str.maketrans("авьсекмпнортх", "abbcekmnnoptx")


class FormulaError(CardError):
    """A formula cannot be read. `place` is the index of the character where it goes wrong."""

    def __init__(self, text: str, place: int, reason: str) -> None:
        self.text, self.place, self.reason = text, place, reason
        first, last = max(place - _SHOWN_AROUND, 0), place + _SHOWN_AROUND
        marked = f"{'…' * (first > 0)}{text[first:place]}▸{text[place:last]}"
        marked = "".join(each if each.isprintable() else " " for each in marked)
        super().__init__(
            _("The formula “%(marked)s” goes wrong at character %(place)d. %(reason)s")
            % {"marked": marked + "…" * (last < len(text)), "place": place + 1, "reason": reason}
        )


class Token(NamedTuple):
    text: str  # in the standard spelling; empty at the end of the formula
    place: int


def read_tokens(text: str) -> list[Token]:
    """The tokens of a formula, then an empty one. Raises FormulaError."""
    if len(text) > MAX_LENGTH:
        raise too_long(text)
    tokens = [_token(text, found) for found in _TOKEN.finditer(text)]
    return [*tokens, Token("", len(text))]


def too_long(text: str) -> FormulaError:
    reason = _("A formula may have up to %(most)d characters, with a space around each sign.")
    return FormulaError(text, min(len(text), MAX_LENGTH), reason % {"most": MAX_LENGTH})


def _token(text: str, found: re.Match[str]) -> Token:
    typed, place = found[0].lower(), found.start()
    word = typed.translate(_LOOK_ALIKES)
    word = _SPELLINGS.get(typed) or _SPELLINGS.get(word, word)
    if word in _SIGNS or word.isalpha():
        return Token(word, place)
    if word.isascii() and word.isdigit():
        if len(word) <= MAX_DIGITS:
            return Token(str(int(word)), place)
        reason = _("A number may have up to %(most)d digits.") % {"most": MAX_DIGITS}
    elif word in ("/", ":", "÷"):
        reason = _(
            "How should the division round? Write n // 2 to round down, or (n + 1) // 2 to round "
            "up. To divide only when nothing is left over, add the condition n mod 2 = 0."
        )
    elif word in ("**", "^", "²", "³"):
        reason = _("Write a power as a product: n * n. The Nim sum is xor(a, b).")
    elif word == ".":
        reason = _("A formula has whole numbers only.")
    else:
        reason = _("A formula cannot have this sign. It may have: + − * // mod ( ) = ≠ < ≤ > ≥.")
    raise FormulaError(text, place, reason)


def spelt(tokens: list[Token]) -> str:
    """The formula in the standard spelling, with a space around each sign."""
    text, previous = "", "("
    for token, _place in tokens[:-1]:
        is_call = token == "(" and previous in FUNCTIONS
        is_joined = previous in ("(", "sign") or token in (")", ",") or is_call
        text += token if is_joined else f" {token}"
        ends_value = previous == ")" or (previous.isalnum() and previous not in _NO_VALUES)
        previous = "sign" if token in "+-" and not ends_value else token
    return text


_NO_VALUES = ("and", "or", "not", "sign")
