"""The formulas and moves of a number game, in many positions at once.

In an array of positions, the first index chooses the heap.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimclass.rules.formulas import HEAP_NAMES, Formula
from nimclass.rules.formulas.terms import Term
from nimclass.rules.numbers.arithmetic import AddOther, Divide, Increase, Subtract, Times
from nimclass.rules.numbers.becoming import AllBecome, Becomes
from nimclass.rules.numbers.rule import NumberRule

Numbers = NDArray[np.int64]
_OVERFLOW = 2**63
_NO_MOVE = -1  # as any negative size is


class UnsuitedError(Exception):
    """The game cannot be solved on arrays, and is left to a walk."""


def _dividing(divide: np.ufunc) -> Callable[[Any, Any], Any]:
    def divided(number: Any, by: Any) -> Any:
        if np.count_nonzero(by) < np.size(by):
            raise UnsuitedError
        return divide(number, by, dtype=np.int64)

    return divided


# `dtype` makes a comparison count as 0 or 1, as it does in a single position.
_SIGNS: dict[str | int, Callable[..., Any]] = {
    "+": partial(np.add, dtype=np.int64),
    "-": partial(np.subtract, dtype=np.int64),
    "*": partial(np.multiply, dtype=np.int64),
    "//": _dividing(np.floor_divide),
    "%": _dividing(np.remainder),
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "min": np.minimum,
    "max": np.maximum,
    "not": np.logical_not,
    "and": lambda left, right: np.where(left, right, left),
    "or": lambda left, right: np.where(left, left, right),
}


class Names:
    """The values of the names in some positions, of which none is further from 0 than `most`."""

    def __init__(self, positions: Numbers, most: int) -> None:
        if most >= _OVERFLOW or len(positions) > len(HEAP_NAMES):
            raise UnsuitedError
        self.positions, self._most = positions, max(most, 1)
        self.values: dict[str | int, Any] = {
            name: positions[index] for index, name in enumerate(HEAP_NAMES[: len(positions)])
        }
        self.values["total"] = reduce(np.add, self.values.values())

    def value(self, formula: Formula) -> Any:
        """An array, or a single number if the formula has no name."""
        return self._value(formula.term)[0]

    def holds(self, formula: Formula) -> NDArray[np.bool_]:
        return np.asarray(self.value(formula), dtype=bool)

    def _value(self, term: Term) -> tuple[Any, int]:
        """The term's values, and a bound on their size that keeps them from overflowing."""
        sign, parts = term.sign, term.parts
        if not parts:
            return (sign, sign) if isinstance(sign, int) else (self.values[sign], self._most)
        if sign not in _SIGNS:  # prime(…), or a chain of comparisons
            raise UnsuitedError
        values, bounds = zip(*map(self._value, parts), strict=True)
        if (bound := bounds[0] * bounds[1] if sign == "*" else sum(bounds) + 1) >= _OVERFLOW:
            raise UnsuitedError
        return _SIGNS[sign](*values), bound


def numbers_of(kind: NumberRule) -> Sequence[int]:
    """The number of each operation of a rule, if they are the same in every position."""
    match kind:
        case Increase():
            return kind.plain.steps
        case Times():
            return kind.plain.factors
        case Subtract() if most := kind.plain.largest_take():
            return kind.plain.amount.up_to(most)
        case Divide():
            return kind.divisors
        case AddOther() | Becomes(for_k=None) | AllBecome(for_k=None):
            return (0,)
        case Becomes(for_k=(least, most)) | AllBecome(for_k=(least, most)):
            if not least.names | most.names:
                return range(least.value([]), most.value([]) + 1)
    raise UnsuitedError


def make_moves(kind: NumberRule, numbers: Sequence[int], names: Names, after: Numbers) -> None:
    """Make a rule's moves in `after`, where the positions are laid out [heap, move, position].

    The moves go by chosen heap, then by number. One that is not allowed changes nothing.
    """
    values, count = names.values, len(numbers)
    values["k"] = k = numbers[0] if count == 1 else np.array(numbers)[:, None]
    if isinstance(kind, AllBecome):
        is_allowed = names.holds(kind.only_if) if kind.only_if else True
        for index, result in enumerate(kind.results):
            np.copyto(after[index], names.value(result), where=is_allowed)
        return
    for chosen in range(len(after)):
        values["n"] = heap = names.positions[chosen]
        if "m" in kind.names:
            values["m"] = values["total"] - heap
        moves = after[chosen, chosen * count : (chosen + 1) * count]
        is_allowed = names.holds(kind.only_if) if kind.only_if else True
        np.copyto(moves, _sizes(kind, heap, k, names), where=is_allowed)


def _sizes(kind: NumberRule, heap: Numbers, number: int | Numbers, names: Names) -> Any:
    match kind:
        case Increase():
            return heap + number
        case Times():
            return heap * number
        case Subtract():
            return heap - number
        case Divide(rounding="exact"):
            return np.where(heap % number, _NO_MOVE, heap // number)
        case Divide(rounding="up"):
            return -(-heap // number)
        case Divide():
            return heap // number
        case Becomes():
            return names.value(kind.results[0])
    return names.values["total"]  # the other heaps are added
