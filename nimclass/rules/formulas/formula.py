"""A formula, and the parser that makes one."""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce

from nimclass.i18n import gettext as _
from nimclass.rules.formulas import terms
from nimclass.rules.formulas.terms import Term
from nimclass.rules.formulas.tokens import (
    FUNCTIONS,
    MAX_LENGTH,
    FormulaError,
    read_tokens,
    spelt,
    too_long,
)

MAX_NESTING = 20
HEAP_NAMES = ("a", "b", "c")
POSITION_NAMES = (*HEAP_NAMES, "total")
_NAMES = ("k", "n", "m", "total", *HEAP_NAMES)
_PRINTED = {"*": "×", "-": "−", "//": "div", "%": "mod", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_PRIME_COST = 60

# The value of each of _NAMES. `k` comes first, so that a loop can set it.
Values = list[int]


def values_of(heaps: Sequence[int], chosen: int = 0) -> Values:
    """The values of the names in a position, where the chosen heap holds `chosen` stones."""
    total = sum(heaps)
    return [0, chosen, total - chosen, total, *heaps]


@dataclass(frozen=True)
class Formula:
    text: str  # in the standard spelling
    names: frozenset[str] = field(compare=False, repr=False)
    cost: int = field(compare=False, repr=False)  # about how many operations it takes
    term: Term = field(compare=False, repr=False)

    @classmethod
    def parse(cls, text: str, names: Collection[str] = _NAMES) -> "Formula":
        """Read a formula that may use these names. Raises FormulaError."""
        parser = _Parser(text, names)
        term = parser.whole()
        standard, words = spelt(parser.tokens), [token.text for token in parser.tokens]
        if len(standard) > MAX_LENGTH:
            raise too_long(text)
        cost = len(words) + _PRIME_COST * words.count("prime")
        return cls(standard, frozenset(words).intersection(_NAMES), cost, term)

    def value(self, values: Values) -> int:
        """Raises ZeroDivisionError."""
        return self.term.value(values)

    def holds(self, values: Values) -> bool:
        """Whether it is true. One that divides by zero is not."""
        try:
            return bool(self.term.value(values))
        except ZeroDivisionError:
            return False

    def printed(self, *, with_words: bool = True) -> str:
        """As a textbook prints it, and with “and”, “or” and “not” in the current language."""
        words = {"and": _("and"), "or": _("or"), "not": _("not")} if with_words else {}
        parts = self.text.replace("(", "( ").split()
        return " ".join((_PRINTED | words).get(part, part) for part in parts).replace("( ", "(")


class _Parser:
    """Recursive descent, with the precedence of school mathematics and of Python."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self._text, self._names = text, names
        self.tokens = read_tokens(text)
        self._at = self._depth = 0

    def whole(self) -> Term:
        term = self._either()
        if self._next == ")":
            raise self._error(_("This bracket closes nothing."))
        if self._next:
            raise self._missing_sign()
        return term

    @property
    def _next(self) -> str:
        return self.tokens[self._at].text

    def _take(self, *texts: str) -> str:
        """The next token, which is then passed, if it is one of these."""
        if self._next not in texts:
            return ""
        self._at += 1
        return self.tokens[self._at - 1].text

    def _error(self, reason: str) -> FormulaError:
        return FormulaError(self._text, self.tokens[self._at].place, reason)

    def _missing_sign(self) -> FormulaError:
        return self._error(_("A sign is missing here, as in 2 * n or n > 1 and n < 9."))

    def _nested(self, read: Callable[[], Term]) -> Term:
        self._depth += 1
        if self._depth > MAX_NESTING:
            reason = _("A formula may nest up to %(most)d levels deep.")
            raise self._error(reason % {"most": MAX_NESTING})
        term = read()
        self._depth -= 1
        return term

    def _either(self) -> Term:
        return self._series(["or"], partial(self._series, ["and"], self._negation))

    def _negation(self) -> Term:
        if self._take("not"):
            return terms.applied("not", self._nested(self._negation))
        sides, signs = [self._sum()], []
        while sign := self._take(*terms.COMPARISONS):
            signs.append(sign)
            sides.append(self._sum())
        return terms.chained(sides, signs) if signs else sides[0]

    def _sum(self) -> Term:
        return self._series(terms.SUMS, partial(self._series, terms.PRODUCTS, self._signed))

    def _series(self, signs: Collection[str], read: Callable[[], Term]) -> Term:
        term = read()
        while sign := self._take(*signs):
            term = terms.combined(sign, term, read())
        return term

    def _signed(self) -> Term:
        if sign := self._take("-", "+"):
            term = self._nested(self._signed)
            return terms.combined("-", terms.constant(0), term) if sign == "-" else term
        if self._next.isdigit():
            return terms.constant(int(self._take(self._next)))
        if name := self._take(*self._names):
            return Term(operator.itemgetter(_NAMES.index(name)), name)
        if self._next == "(":
            return self._bracketed(most=1)[0]
        if function := self._take(*FUNCTIONS):
            return self._call(function)
        raise self._error(self._why_no_value())

    def _call(self, function: str) -> Term:
        if self._next != "(":
            raise self._error(_("An opening bracket is missing here."))
        if function == "prime":
            return terms.applied("prime", self._bracketed(most=1)[0])
        return reduce(partial(terms.combined, function), self._bracketed())

    def _bracketed(self, most: int = MAX_LENGTH) -> list[Term]:
        self._take("(")
        inside = [self._nested(self._either)]
        while len(inside) < most and self._take(","):
            inside.append(self._nested(self._either))
        if self._take(")"):
            return inside
        if self._next in ("", ","):
            raise self._error(_("A closing bracket is missing here."))
        raise self._missing_sign()

    def _why_no_value(self) -> str:
        if not self._next.isalpha() or self._next in ("and", "or", "not"):
            return _("A number or a name is missing here.")
        names = ", ".join(sorted(self._names))
        return _("This name has no meaning here. The names are: %(names)s.") % {"names": names}
