"""One large heap that only shrinks or only grows, solved size by size from the end.

It does for the exam's plainest games what a walk does, in less time and memory.
"""

import re
from array import array
from collections.abc import Callable, Sequence

from nimclass.rules import Position
from nimclass.rules.numbers.arithmetic import Divide, Increase, Subtract, Times
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.solver.budget import NUMBER_STEPS
from nimclass.solver.methods.scores import WON_IN_ONE, Value, end_score

# Below this many sizes a walk is as good, since it visits only those that play reaches.
FEWEST_SIZES = 50_000
_ENDING = re.compile(r"(?:total|a) (<|<=|>|>=) ([0-9]+)")


class NumberLine:
    """The value of each of `sizes`, the first of which is the end and stands for all beyond it."""

    def __init__(self, rules: NumberRules, sizes: range, shifts: Sequence[int]) -> None:
        self._sizes, self._shifts = sizes, shifts
        self._scalings = _scalings(rules)
        self._scores = array("l", [end_score(rules)])
        self._chances = array("d", [rules.misere])
        self._jokes = bytearray([True])
        self._fill()

    @classmethod
    def through(cls, rules: NumberRules, positions: Sequence[Position]) -> "NumberLine | None":
        """A line that holds these positions; None if it does not suit them or the rules."""
        ending = _ENDING.fullmatch(rules.end.text) if rules.end else None
        if not ending or rules.has_memory or not rules.last_move_decides:
            return None
        sign, number = ending[1], int(ending[2])
        grows, heaps = sign[0] == ">", [sum(position.heaps) for position in positions]
        shifts = _shifts(rules, grows)
        if shifts is None or len(positions[0].heaps) != 1:
            return None
        if grows:
            sizes = range(number + (sign == ">"), min(heaps) - 1, -1)
        else:
            sizes = range(number - (sign == "<"), max(heaps) + 1)
        work = len(sizes) * (1.8 + len(shifts) / 6 + len(_scalings(rules)) / 4)
        suits = len(sizes) >= FEWEST_SIZES and work <= NUMBER_STEPS
        return cls(rules, sizes, shifts) if suits else None

    @property
    def weight(self) -> int:
        return 17 * len(self._sizes)

    def _places(self, heap: int) -> list[int]:
        """Where in the line each move from this heap leads."""
        sizes = {heap + shift for shift in self._shifts}
        for scaled in self._scalings:
            sizes.add(scaled(heap))
        end, step = self._sizes.start, self._sizes.step
        places = [(size - end) * step for size in sizes if size >= 0 and size != heap]
        return places if min(places, default=0) >= 0 else [max(place, 0) for place in places]

    def _fill(self) -> None:
        scores, chances, jokes = self._scores, self._chances, self._jokes
        score_at, chance_at = scores.__getitem__, chances.__getitem__
        for heap in self._sizes[1:]:
            if not (places := self._places(heap)):
                score, chance, is_joke = scores[0], chances[0], True
            else:
                best = max(map(score_at, places))
                score = (1 if best > 0 else -1) - best
                chance = 1 - sum(map(chance_at, places)) / len(places)
                is_joke = chance in (0, 1) and all(
                    jokes[place] and (scores[place] > 0) == (best > 0) for place in places
                )
            scores.append(score)
            chances.append(chance)
            jokes.append(is_joke)

    def _place(self, position: Position) -> int:
        return max((position.heaps[0] - self._sizes.start) * self._sizes.step, 0)

    def value(self, position: Position) -> Value | None:
        if len(position.heaps) != 1 or (place := self._place(position)) >= len(self._sizes):
            return None
        return self._scores[place], self._chances[place], bool(self._jokes[place])

    def outlook(self, position: Position) -> tuple[int, bool]:
        """The score of a position, and whether a move lets the other player win with one move."""
        place = self._place(position)
        options = self._places(position.heaps[0]) if place else []
        return self._scores[place], any(self._scores[each] in WON_IN_ONE for each in options)


def _shifts(rules: NumberRules, grows: bool) -> list[int] | None:
    """What the rules add, or take as negative numbers; None if a rule is of another sort."""
    shifts: list[int] = []
    for kind in rules.kinds:
        if kind.only_if:
            return None
        if grows and isinstance(kind, Increase):
            shifts += kind.plain.steps
        elif not grows and isinstance(kind, Subtract) and (most := kind.plain.largest_take()):
            shifts += [-taken for taken in kind.plain.amount.up_to(most)]
        elif not isinstance(kind, Times if grows else Divide):
            return None
    return shifts or None


def _scalings(rules: NumberRules) -> list[Callable[[int], int]]:
    """A function for each factor and divisor. It gives the heap back where it is no move."""

    def divided(by: int, rounding: str) -> Callable[[int], int]:
        if rounding == "exact":
            return lambda heap: heap if heap % by else heap // by
        extra = by - 1 if rounding == "up" else 0
        return lambda heap: (heap + extra) // by

    found: list[Callable[[int], int]] = []
    for kind in rules.kinds:
        if isinstance(kind, Times):
            found += [factor.__mul__ for factor in kind.plain.factors]
        elif isinstance(kind, Divide):
            found += [divided(by, kind.rounding) for by in kind.divisors]
    return found
