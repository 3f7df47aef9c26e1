"""One heap that grows towards a goal, solved from the goal downwards."""

import numpy as np

from nimclass.rules import Position, Rules
from nimclass.rules.growing import Add, Multiply
from nimclass.solver.answers import Chance
from nimclass.solver.budget import CELLS_PER_STEP, TABLE_STEPS
from nimclass.solver.method import Method
from nimclass.solver.scores import ScoreTable, end_score, plies_of
from nimclass.solver.shelf import SHELF


class Climb(Method):
    def __init__(self, rules: Rules, goal: int) -> None:
        super().__init__(rules)
        self._goal = goal
        self._adds = {step for kind in rules.kinds if isinstance(kind, Add) for step in kind.steps}
        self._factors = {
            factor for kind in rules.kinds if isinstance(kind, Multiply) for factor in kind.factors
        }
        steps = 8 + len(self._factors) / 5 + 2 * len(self._adds) / CELLS_PER_STEP
        self._is_affordable = goal * steps <= TABLE_STEPS

    def covers(self, position: Position) -> bool:
        return self._is_affordable and len(position.heaps) == 1

    def _index(self, position: Position) -> int:
        return min(position.heaps[0], self._goal)

    def wins(self, position: Position) -> bool:
        return bool(self._table().scores[self._index(position)] < 0)

    def plies(self, position: Position) -> int | None:
        if not self.covers(position):
            return None
        return plies_of(int(self._table().scores[self._index(position)]))

    def chance(self, position: Position) -> Chance | None:
        if not self.covers(position):
            return None
        return Chance(float(self._table().chances[self._index(position)]), exact=True)

    def _table(self) -> ScoreTable:
        """By heap. The last entry stands for the goal and all above it."""
        tables: list[ScoreTable] = SHELF.tables(self)
        for table in tables:
            return table
        scores = np.full(self._goal + 1, end_score(self.rules), dtype=np.int64)
        chances = np.full(self._goal + 1, float(self.rules.misere))
        adds = np.array(sorted(self._adds), dtype=np.int64)
        for heap in range(self._goal - 1, 0, -1):
            after = heap + adds
            if more := [heap * by for by in self._factors if heap * (by - 1) not in self._adds]:
                after = np.concatenate((after, more))
            best = int(scores.take(after, mode="clip").max())
            scores[heap] = (1 if best > 0 else -1) - best
            chances[heap] = 1 - chances.take(after, mode="clip").sum() / len(after)
        table = ScoreTable(scores, chances)
        SHELF.keep(self, table)
        return table
