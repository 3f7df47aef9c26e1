"""Rules that can break a heap in two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nimclass.rules.offers import CutOffer, Offer, Runs, runs
from nimclass.rules.position import Heaps
from nimclass.rules.rule import OneHeapRule

# The bits of an octal digit: how many heaps a take of that size may leave.
LEAVES_NONE, LEAVES_ONE, LEAVES_TWO = 1, 2, 4


@dataclass(frozen=True)
class Split(OneHeapRule):
    unequal: bool = False

    def results(self, heap: int) -> Iterator[Heaps]:
        largest_small_part = (heap - self.unequal) // 2
        return ((small, heap - small) for small in range(1, largest_small_part + 1))

    def offer(self, heaps: Sequence[int], last_take: int) -> Offer:
        cuts = [
            {"0": runs(left for left in range(1, heap) if not (self.unequal and 2 * left == heap))}
            for heap in heaps
        ]
        return CutOffer(kind="split", cuts=cuts)

    def to_json(self) -> dict[str, Any]:
        return {"split": "unequal" if self.unequal else "any"}


@dataclass(frozen=True)
class Octal(OneHeapRule):
    """`digits[k]` says what taking k stones from a heap may leave of it."""

    digits: tuple[int, ...]

    def results(self, heap: int) -> Iterator[Heaps]:
        for taken, digit in enumerate(self.digits[: heap + 1]):
            left = heap - taken
            if digit & LEAVES_NONE and not left:
                yield ()
            if digit & LEAVES_ONE and left:
                yield (left,)
            if digit & LEAVES_TWO:
                yield from ((small, left - small) for small in range(1, left // 2 + 1))

    def offer(self, heaps: Sequence[int], last_take: int) -> Offer:
        return CutOffer(kind="knock", cuts=[self._cuts(heap) for heap in heaps])

    def _cuts(self, heap: int) -> dict[str, Runs]:
        cuts = {}
        for taken, digit in enumerate(self.digits[: heap + 1]):
            left = heap - taken
            places = set(range(1, left)) if digit & LEAVES_TWO else set()
            if digit & (LEAVES_ONE if left else LEAVES_NONE):
                places |= {0, left}
            if places:
                cuts[str(taken)] = runs(sorted(places))
        return cuts

    def to_json(self) -> dict[str, Any]:
        return {"octal": f"{self.digits[0]}.{''.join(map(str, self.digits[1:])) or 0}"}
