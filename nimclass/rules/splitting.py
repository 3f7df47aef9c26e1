"""Rules that can break a heap in two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.rules.amounts import Listed
from nimclass.rules.offers import CutOffer, Offer, Runs, runs
from nimclass.rules.position import Heaps
from nimclass.rules.rule import OneHeapRule

# The bits of an octal digit: how many heaps a take of that size may leave.
LEAVES_NONE, LEAVES_ONE, LEAVES_TWO = 1, 2, 4
_OCTAL_DIGITS = {
    1: gettext_noop("take a whole heap, if it holds %(stones)s"),
    2: gettext_noop("take %(stones)s from one heap without emptying it"),
    3: gettext_noop("take %(stones)s from one heap"),
    4: gettext_noop("take %(stones)s from inside a row, so that it falls in two"),
    5: gettext_noop("take %(stones)s, as a whole row or from inside a row"),
    6: gettext_noop("take %(stones)s from anywhere in a row without emptying it"),
    7: gettext_noop("take %(stones)s from anywhere in a row"),
}


@dataclass(frozen=True)
class Split(OneHeapRule):
    unequal: bool = False
    can_split = True

    def results(self, heap: int) -> Iterator[Heaps]:
        largest_small_part = (heap - self.unequal) // 2
        return ((small, heap - small) for small in range(1, largest_small_part + 1))

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        cuts = [
            {"0": runs(left for left in range(1, heap) if not (self.unequal and 2 * left == heap))}
            for heap in heaps
        ]
        return CutOffer(kind="split", cuts=cuts)

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if self.unequal:
            yield _("split one heap into two unequal heaps")
        else:
            yield _("split one heap in two")

    def to_json(self) -> dict[str, Any]:
        return {"split": "unequal" if self.unequal else "any"}


@dataclass(frozen=True)
class Octal(OneHeapRule):
    """`digits[k]` says what taking k stones from a heap may leave of it."""

    digits: tuple[int, ...]
    can_split = True

    def results(self, heap: int) -> Iterator[Heaps]:
        for taken, digit in enumerate(self.digits[: heap + 1]):
            left = heap - taken
            if digit & LEAVES_NONE and not left:
                yield ()
            if digit & LEAVES_ONE and left:
                yield (left,)
            if digit & LEAVES_TWO:
                yield from ((small, left - small) for small in range(1, left // 2 + 1))

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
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

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if self.digits[0]:
            yield from Split().phrases(one_heap)
        for digit in dict.fromkeys(filter(None, self.digits[1:])):
            takes = tuple(take for take, other in enumerate(self.digits) if take and other == digit)
            yield _(_OCTAL_DIGITS[digit]) % {"stones": Listed(takes).words()}

    def remark(self) -> str:
        if not any(digit & LEAVES_TWO for digit in self.digits[1:]):
            return ""
        return _("Each heap is a row: the stones you take must be neighbours, and a gap splits it.")

    def can_always_take_one(self) -> bool:
        both = LEAVES_NONE | LEAVES_ONE
        return len(self.digits) > 1 and self.digits[1] & both == both

    def largest_take(self) -> int | None:
        return None if any(digit & LEAVES_TWO for digit in self.digits) else len(self.digits) - 1

    def to_json(self) -> dict[str, Any]:
        return {"octal": f"{self.digits[0]}.{''.join(map(str, self.digits[1:])) or 0}"}
