"""One large heap that only shrinks or only grows, solved size by size from the end.

It does for the exam's plainest games what a walk does, in less time and memory.
"""

import re
from array import array
from collections.abc import Sequence

from nimclass.rules import Position
from nimclass.rules.numbers.arithmetic import Divide, Increase, Subtract, Times
from nimclass.rules.numbers.rule import ChosenHeapRule
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.solver.budget import NUMBER_STEPS
from nimclass.solver.methods.number_arrays import UnsuitedError, numbers_of
from nimclass.solver.methods.number_graph import new_sizes
from nimclass.solver.methods.scores import WON_IN_ONE, Value, end_score, value_from

# Below this many sizes a walk is as good, since it visits only those that play reaches.
FEWEST_SIZES = 50_000
_ENDING = re.compile(r"(?:total|a) (<|<=|>|>=) ([0-9]+)")


class NumberLine:
    """The value of each of `sizes`, the first of which is the end and stands for all beyond it."""

    def __init__(self, rules: NumberRules, kinds: Sequence[ChosenHeapRule], sizes: range) -> None:
        self._kinds, self._sizes = kinds, sizes
        self._scores = array("l", [end_score(rules)])
        self._chances = array("d", [rules.misere])
        self._jokes = bytearray([True])
        for heap in sizes[1:]:
            options = self._options(heap)
            score, chance, is_joke = value_from(options) if options else self._value_of(sizes[0])
            self._scores.append(score)
            self._chances.append(chance)
            self._jokes.append(is_joke)

    @classmethod
    def through(cls, rules: NumberRules, positions: Sequence[Position]) -> "NumberLine | None":
        """A line that holds these positions; None if it does not suit them or the rules."""
        ending = _ENDING.fullmatch(rules.end.text) if rules.end else None
        if not ending or rules.has_memory or not rules.last_move_decides or positions[0].heaps[1:]:
            return None
        sign, number = ending[1], int(ending[2])
        grows, heaps = sign[0] == ">", [sum(position.heaps) for position in positions]
        shifting, scaling = (Increase, Times) if grows else (Subtract, Divide)
        kinds = [kind for kind in rules.kinds if isinstance(kind, shifting | scaling)]
        if len(kinds) < len(rules.kinds) or any(kind.only_if for kind in kinds):
            return None
        try:
            shifts = sum(len(numbers_of(kind)) for kind in kinds if isinstance(kind, shifting))
        except UnsuitedError:
            return None
        scalings = sum(len(numbers_of(kind)) for kind in kinds if isinstance(kind, scaling))
        if grows:
            sizes = range(number + (sign == ">"), min(heaps) - 1, -1)
        else:
            sizes = range(number - (sign == "<"), max(heaps) + 1)
        work = len(sizes) * (1.8 + shifts / 6 + scalings / 4)
        suits = shifts and len(sizes) >= FEWEST_SIZES and work <= NUMBER_STEPS
        return cls(rules, kinds, sizes) if suits else None

    @property
    def weight(self) -> int:
        return 17 * len(self._sizes)

    def _place(self, heap: int) -> int:
        return max((heap - self._sizes.start) * self._sizes.step, 0)

    def _value_of(self, heap: int) -> Value:
        place = self._place(heap)
        return self._scores[place], self._chances[place], bool(self._jokes[place])

    def _options(self, heap: int) -> list[Value]:
        """The value after each move from this heap. `through` has counted the work already."""
        return [*map(self._value_of, new_sizes(self._kinds, heap, lambda work: None))]

    def value(self, position: Position) -> Value | None:
        heap, *others = position.heaps
        return None if others or self._place(heap) >= len(self._sizes) else self._value_of(heap)

    def outlook(self, position: Position) -> tuple[int, bool]:
        """The score of a position, and whether a move lets the other player win with one move."""
        (heap,) = position.heaps
        options = self._options(heap) if self._place(heap) else []
        return self._value_of(heap)[0], any(option[0] in WON_IN_ONE for option in options)
