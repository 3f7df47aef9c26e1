"""One heap, where a take may be at most so many times the previous one."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from nimclass.caching import RESULTS
from nimclass.rules import MAX_STONES, Move, Position, Rules
from nimclass.rules.rule import remainder
from nimclass.rules.taking import TakeRelative
from nimclass.solver.answers import Chance
from nimclass.solver.methods.method import SolvingMethod
from nimclass.solver.methods.scores import ScoreTable, end_score, plies_of
from nimclass.solver.methods.table_cache import TABLE_CACHE


@RESULTS.remembers
def _lost_starts(factor: int, bound: int) -> Sequence[int]:
    starts, step = array("l", [1]), 0
    while starts[-1] < bound:
        while factor * starts[step] < starts[-1]:
            step += 1
        starts.append(starts[-1] + starts[step])
    return starts


def greedy_terms(stones: int, factor: int) -> list[int]:
    """The losing starts that add up to `stones`, chosen greedily, in ascending order."""
    # Listing them up to a power of two keeps the cache small.
    starts, terms = _lost_starts(factor, 1 << stones.bit_length()), []
    while stones > 0:
        terms.append(starts[bisect_right(starts, stones) - 1])
        stones -= terms[-1]
    return terms[::-1]


class Fibonacci(SolvingMethod):
    """Schwenk's theorem. Write the heap greedily as a sum of the lost starts (for a factor of 2,
    the Fibonacci numbers): the smallest term is the least take that wins.

    Misère play is normal play with one stone set aside.
    """

    def __init__(self, rules: Rules, rule: TakeRelative) -> None:
        super().__init__(rules)
        self.rule = rule

    def _most(self, position: Position) -> int:
        return len(self.rule.amounts(sum(position.heaps), position.limited_by))

    def replies(self, position: Position) -> Iterator[Position]:
        # The largest takes come first, since they are the likeliest to be slips.
        heap = sum(position.heaps)
        takes = reversed(self.rule.amounts(heap, position.limited_by))
        return (self.rules.arrive(position, [heap - taken]) for taken in takes)

    def wins(self, position: Position) -> bool:
        most = self._most(position)
        if not most:
            return self.rules.misere
        terms = greedy_terms(position.heaps[0] - self.rules.misere, self.rule.factor)
        return bool(terms) and terms[0] <= most

    def candidates(self, position: Position) -> Iterator[Move]:
        heap = sum(position.heaps)
        for taken in accumulate(greedy_terms(heap - self.rules.misere, self.rule.factor)):
            if taken <= self._most(position):
                yield ((0, remainder(heap - taken)),)

    def plies(self, position: Position) -> int | None:
        heap = sum(position.heaps)
        if heap > MAX_STONES:
            return None
        return plies_of(int(self._table(heap).scores[heap, self._most(position)]))

    def chance(self, position: Position) -> Chance:
        heap = sum(position.heaps)
        tabulated = heap if heap <= MAX_STONES else MAX_STONES - heap % 2
        most = self._most(Position.of([tabulated], position.limited_by))
        chance = float(self._table(tabulated).chances[tabulated, most])
        if heap == tabulated:
            return Chance(chance, exact=True)
        # Random games from a huge heap are too long to sample. Only the few first moves that leave
        # a small heap tip the odds, so the lead shrinks as the number of first moves grows.
        return Chance(0.5 + (chance - 0.5) * (tabulated - 1) / (heap - 1), exact=False)

    def _table(self, heap: int) -> ScoreTable:
        """Scores and chances indexed by [heap, the most that may be taken], up to `heap`."""
        tables: list[ScoreTable] = TABLE_CACHE.tables(self)
        for table in tables:
            if heap < len(table.scores):
                return table
        size = 1 + (100 if heap <= 100 else MAX_STONES)
        scores = np.full((size, size), end_score(self.rules), dtype=np.int32)
        chances = np.full((size, size), float(self.rules.misere))
        for stones in range(1, size):
            takes = np.arange(1, stones + 1)
            after = stones - takes, np.minimum(self.rule.factor * takes, stones - takes)
            best = np.maximum.accumulate(scores[after])
            scores[stones, takes] = np.sign(best) - best
            chances[stones, takes] = 1 - np.cumsum(chances[after]) / takes
        table = ScoreTable(scores, chances)
        TABLE_CACHE.keep(self, table)
        return table
