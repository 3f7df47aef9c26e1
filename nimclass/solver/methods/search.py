"""Any game at all, by walking through every position that can follow."""

from collections import deque
from collections.abc import Sequence

from nimclass.rules import Position, Rules
from nimclass.solver.budget import SEARCH_STEPS, SMALL_GAME_STEPS
from nimclass.solver.methods.graph import Graph
from nimclass.solver.methods.method import ValueMethod
from nimclass.solver.methods.scores import Value
from nimclass.solver.methods.sizes import fewest_positions, is_small_game
from nimclass.solver.methods.table_cache import TABLE_CACHE

# Past this many positions a walk would run out of budget, so it is not begun. The limit is higher
# with splitting, where positions that differ only in heaps with no move are merged.
HOPELESS = 400_000
HOPELESS_WHEN_SPLITTING = 700_000


class Search(ValueMethod):
    """A graph's one budget pays for all that it holds, so any part of it would fit a new graph.

    That is why a position is covered or not whatever was asked before it.
    """

    def __init__(self, rules: Rules, splits: bool) -> None:
        super().__init__(rules)
        self._hopeless = HOPELESS_WHEN_SPLITTING if splits else HOPELESS
        self._refused: deque[Position] = deque(maxlen=64)

    def _known(self, position: Position) -> Value | None:
        graphs: list[Graph] = TABLE_CACHE.tables(self)
        for graph in graphs:
            if value := graph.value(position.heaps):
                return value
        return None

    def knows(self, position: Position) -> bool:
        return self._known(position) is not None

    def _walked(self, positions: Sequence[Position]) -> Graph | None:
        if fewest_positions(self.rules, positions[-1]) > self._hopeless:
            return None
        graphs: list[Graph] = TABLE_CACHE.tables(self)
        # A neighbour of what is known costs little more, so the newest graph gets a short try.
        for graph in graphs[:1]:
            try:
                if graph.walk(positions, min(SEARCH_STEPS / 20, SEARCH_STEPS - graph.spent)):
                    return graph
            finally:
                TABLE_CACHE.keep(self, graph)
        is_small = len(positions) == 1 and is_small_game(self.rules, positions[0])
        steps = SMALL_GAME_STEPS if is_small else SEARCH_STEPS
        graph = Graph(self.rules, steps)
        if not graph.walk(positions, steps):
            return None
        TABLE_CACHE.keep(self, graph)
        return graph

    def value(self, position: Position) -> Value | None:
        if (known := self._known(position)) or position in self._refused:
            return known
        if graph := self._walked([position]):
            return graph.value(position.heaps)
        self._refused.append(position)
        return None

    def covers_all(self, positions: Sequence[Position]) -> bool:
        return self._walked(positions) is not None

    def is_joke(self, position: Position) -> bool | None:
        value = self._known(position)
        return None if value is None else value[2]
