"""The parts of a formula, each a function from the values of the names to a number."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache  # noqa: TID251
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.rules.errors import CardError

Operator = Callable[[int, int], int]

SUMS: dict[str, Operator] = {"+": operator.add, "-": operator.sub}
PRODUCTS: dict[str, Operator] = {"*": operator.mul, "//": operator.floordiv, "%": operator.mod}
COMPARISONS: dict[str, Operator] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OF_MANY: dict[str, Operator] = {"min": min, "max": max, "xor": operator.xor}
_OPERATORS = SUMS | PRODUCTS | COMPARISONS | _OF_MANY
# With these bases, Miller and Rabin's test makes no mistake below 3.4 × 10¹⁴ (Jaeschke, 1993).
_BASES = (2, 3, 5, 7, 11, 13, 17)
MAX_PRIME = 10**14


class Term(NamedTuple):
    """A part of a formula: a sign or function with the terms that it joins, a name, or a number."""

    value: Callable[[Sequence[int]], int]  # from the values of the names
    sign: str | int
    parts: tuple["Term", ...] = ()


def constant(number: int) -> Term:
    return Term(lambda values: number, number)


def combined(sign: str, left: Term, right: Term) -> Term:
    """Two terms joined by a sign. “and” and “or” work out the second only if it matters."""
    first, second, parts = left.value, right.value, (left, right)
    if sign == "and":
        return Term(lambda values: first(values) and second(values), sign, parts)
    if sign == "or":
        return Term(lambda values: first(values) or second(values), sign, parts)
    apply = _OPERATORS[sign]
    return Term(lambda values: apply(first(values), second(values)), sign, parts)


def chained(sides: Sequence[Term], signs: Sequence[str]) -> Term:
    """Comparisons such as 1 < n < 9, with a sign between each two sides."""
    if len(signs) == 1:
        return combined(signs[0], *sides)
    links = [(COMPARISONS[sign], side.value) for sign, side in zip(signs, sides[1:], strict=True)]

    def holds(values: Sequence[int]) -> bool:
        # Each side is worked out once, or nested chains would take exponential time.
        left = sides[0].value(values)
        for compare, side in links:
            if not compare(left, right := side(values)):
                return False
            left = right
        return True

    return Term(holds, " ".join(signs), tuple(sides))


def applied(sign: str, term: Term) -> Term:
    function, value = _FUNCTIONS[sign], term.value
    return Term(lambda values: function(value(values)), sign, (term,))


@lru_cache(maxsize=4096)
def is_prime(number: int) -> bool:
    if number > MAX_PRIME:
        raise CardError(_("prime(…) takes numbers up to %(most)d.") % {"most": MAX_PRIME})
    if number < 2 or any(number % base == 0 for base in _BASES):
        return number in _BASES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in _BASES:
        power = pow(base, number >> twos, number)
        if power != 1 and all(pow(power, 1 << k, number) != number - 1 for k in range(twos)):
            return False
    return True


_FUNCTIONS: dict[str, Callable[[int], int]] = {"not": operator.not_, "prime": is_prime}
