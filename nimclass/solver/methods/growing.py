"""One or two heaps that grow towards a goal, solved from the goal downwards."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimclass.rules import Position, Rules
from nimclass.rules.growing import Add, Multiply
from nimclass.solver.budget import CELLS_PER_STEP, TABLE_STEPS
from nimclass.solver.methods.method import ValueMethod
from nimclass.solver.methods.scores import ScoreTable, Value, end_score
from nimclass.solver.methods.table_cache import TABLE_CACHE

MOST_GOAL_FOR_TWO = 3_000  # a table of 60 MB


class _FromGoal(ValueMethod):
    """Reads its answers from one table, which is built when first needed."""

    def __init__(self, rules: Rules, goal: int) -> None:
        super().__init__(rules)
        self._goal, kinds = goal, rules.kinds
        self._adds = {step for kind in kinds if isinstance(kind, Add) for step in kind.steps}
        self._factors = {by for kind in kinds if isinstance(kind, Multiply) for by in kind.factors}

    @abstractmethod
    def _cell(self, position: Position) -> int | tuple[int, int]: ...

    @abstractmethod
    def _build(self) -> ScoreTable: ...

    def value(self, position: Position) -> Value | None:
        if not self.covers(position):
            return None
        table: ScoreTable | None = next(iter(TABLE_CACHE.tables(self)), None)
        if table is None:
            TABLE_CACHE.keep(self, table := self._build())
        cell = self._cell(position)
        return table.scores.item(cell), table.chances.item(cell), table.jokes.item(cell)


class OneGrowingHeap(_FromGoal):
    def covers(self, position: Position) -> bool:
        steps = 8 + len(self._factors) / 5 + 2 * len(self._adds) / CELLS_PER_STEP
        return len(position.heaps) == 1 and self._goal * steps <= TABLE_STEPS

    def _cell(self, position: Position) -> int:
        return min(position.heaps[0], self._goal)

    def _build(self) -> ScoreTable:
        """Values indexed by heap. The last entry is for the goal and all above it."""
        scores = np.full(self._goal + 1, end_score(self.rules), dtype=np.int32)
        chances = np.full(self._goal + 1, float(self.rules.misere))
        jokes = np.full(self._goal + 1, True)
        adds = np.array(sorted(self._adds), dtype=np.int64)
        for heap in range(self._goal - 1, 0, -1):
            after = heap + adds
            if more := [heap * by for by in self._factors if heap * (by - 1) not in self._adds]:
                after = np.concatenate((after, more))
            best = int(scores.take(after, mode="clip").max())
            scores[heap] = (1 if best > 0 else -1) - best
            chances[heap] = 1 - chances.take(after, mode="clip").sum() / len(after)
            jokes[heap] = chances[heap] in (0, 1) and jokes.take(after, mode="clip").all()
        return ScoreTable(scores, chances, jokes)


class TwoGrowingHeaps(_FromGoal):
    """Every move raises the total, so all the pairs of one total are solved at once."""

    def covers(self, position: Position) -> bool:
        steps = self._goal**2 * (len(self._adds) + 2 * len(self._factors)) * 2 / CELLS_PER_STEP
        return len(position.heaps) == 2 and self._goal <= MOST_GOAL_FOR_TWO and steps <= TABLE_STEPS

    def _cell(self, position: Position) -> tuple[int, int]:
        total = sum(position.heaps)
        return (total, position.heaps[0]) if total < self._goal else (self._goal, 0)

    def _build(self) -> ScoreTable:
        """Values indexed by [total, smaller heap]. The last row is for the goal and above."""
        width = self._goal // 2 + 1
        shape = self._goal + 1, width
        scores = np.full(shape, end_score(self.rules), dtype=np.int32)
        chances = np.full(shape, float(self.rules.misere))
        jokes = np.full(shape, True)
        adds = np.array(sorted(self._adds), dtype=np.int64)[:, None]
        factors = np.array(sorted(self._factors), dtype=np.int64)[:, None]
        for total in range(self._goal - 1, 1, -1):
            # A column for each size of the heap that grows, and a row for each way to grow it.
            heaps = np.arange(1, total)
            products = heaps * factors
            grown = np.concatenate((heaps + adds, products))
            counts = np.ones(grown.shape, dtype=np.bool_)
            counts[len(adds) :] = ~np.isin(products - heaps, adds)
            other = total - heaps
            after = (grown + other) * width + np.minimum(grown, other)
            best = np.maximum(*_both_heaps(scores.take(after, mode="clip").max(axis=0)))
            their_chances = (chances.take(after, mode="clip") * counts).sum(axis=0)
            moves = np.add(*_both_heaps(counts.sum(axis=0)))
            all_jokes = np.logical_and(*_both_heaps(jokes.take(after, mode="clip").all(axis=0)))
            row = total, slice(1, total // 2 + 1)
            scores[row] = np.sign(best) - best
            chances[row] = 1 - np.add(*_both_heaps(their_chances)) / moves
            jokes[row] = all_jokes & np.isin(chances[row], (0, 1))
        return ScoreTable(scores, chances, jokes)


def _both_heaps(by_heap: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each pair of one total, the entry of its smaller heap and that of its larger."""
    pairs = (len(by_heap) + 1) // 2
    return by_heap[:pairs], by_heap[::-1][:pairs]
