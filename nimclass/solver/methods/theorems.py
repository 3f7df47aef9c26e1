"""Games whose lost positions have a formula."""

from collections import Counter
from collections.abc import Iterator
from math import isqrt

from nimclass.rules import MAX_STONES_TO_SOLVE, Move, Position, Rules
from nimclass.rules.amounts import Span
from nimclass.rules.rule import remainder
from nimclass.solver.budget import LISTING_STEPS, Budget
from nimclass.solver.methods.method import SolvingMethod, Theorem


class SplitAny(SolvingMethod):
    """Every move adds one heap, until each stone is a heap of its own."""

    def plies(self, position: Position) -> int:
        return sum(position.heaps) - len(position.heaps)

    def wins(self, position: Position) -> bool:
        return self.plies(position) % 2 != self.rules.misere

    def winning_moves(self, position: Position) -> Counter[Position]:
        if not self.wins(position):
            return Counter()
        Budget(LISTING_STEPS).spend(sum(position.heaps) / 2 * (4 + len(position.heaps) / 10))
        return self.rules.successors(position)

    def is_joke(self, position: Position) -> bool:
        return True


class Complement(Theorem):
    """One heap, takes from a to b: the winner makes each pair of moves take about a + b."""

    def __init__(self, rules: Rules, span: Span) -> None:
        super().__init__(rules)
        self.span = span
        self.period = span.least + (span.most or MAX_STONES_TO_SOLVE)
        self.first_lost = span.least if rules.misere else 0

    def covers(self, position: Position) -> bool:
        return len(position.heaps) <= 1

    def wins(self, position: Position) -> bool:
        return (sum(position.heaps) - self.first_lost) % self.period >= self.span.least

    def candidates(self, position: Position) -> Iterator[Move]:
        heap = sum(position.heaps)
        over = (heap - self.first_lost) % self.period
        allowed = self.span.up_to(heap)
        for taken in range(max(over - self.span.least + 1, self.span.least), min(over, heap) + 1):
            if taken in allowed:
                yield ((0, remainder(heap - taken)),)

    def plies_when_lost(self, position: Position) -> int:
        return 2 * ((sum(position.heaps) - self.first_lost) // self.period) + self.rules.misere


def wythoff_pair(gap: int) -> tuple[int, int]:
    """The lost pair whose heaps differ by d is (⌊dφ⌋, ⌊dφ⌋ + d), where φ is the golden ratio."""
    small = (gap + isqrt(5 * gap * gap)) // 2
    return small, small + gap


class Wythoff(Theorem):
    """Wythoff's pairs lose. In misère play (0, 1) and (2, 2) replace (0, 0) and (1, 2)."""

    def covers(self, position: Position) -> bool:
        return len(position.heaps) <= 2

    def _lost_pair(self, gap: int) -> tuple[int, int]:
        if self.rules.misere and gap <= 1:
            return (0, 1) if gap else (2, 2)
        return wythoff_pair(gap)

    def _partner(self, heap: int) -> int:
        """The other heap of the one lost pair with `heap`; its gap is near heap/φ or heap/φ²."""
        by_phi = (isqrt(5 * heap * heap) - heap) // 2
        gaps = (by_phi, by_phi + 1, heap - by_phi, max(heap - by_phi - 1, 0), 0)
        return next(sum(pair) - heap for pair in map(self._lost_pair, gaps) if heap in pair)

    def wins(self, position: Position) -> bool:
        small, large = (0, 0, *position.heaps)[-2:]
        return (small, large) != self._lost_pair(large - small)

    def candidates(self, position: Position) -> Iterator[Move]:
        heaps = position.heaps
        for index, heap in enumerate(heaps):
            if (left := self._partner(sum(heaps) - heap)) < heap:
                yield ((index, remainder(left)),)
        if len(heaps) == 2:
            small, large = self._lost_pair(heaps[1] - heaps[0])
            if small < heaps[0]:
                yield ((0, remainder(small)), (1, remainder(large)))

    def plies_when_lost(self, position: Position) -> int:
        # The loser can hold the winner to the next lost pair down, and can do no better.
        small, large = (0, 0, *position.heaps)[-2:]
        if not self.rules.misere:
            return 2 * (large - small)
        return 3 if small == large else 1 if large == 1 else 2 * (large - small) + 1
