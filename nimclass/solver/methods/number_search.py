"""Number games, by a box of positions or by walking through every one that can follow."""

from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from math import prod

from nimclass.rules import CardError, Heaps, Position
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.solver.answers import Outlooks, winners_moves
from nimclass.solver.budget import NUMBER_STEPS, TooLargeError
from nimclass.solver.methods.method import ValueMethod
from nimclass.solver.methods.number_arrays import UnsuitedError
from nimclass.solver.methods.number_box import Box, box_around
from nimclass.solver.methods.number_graph import NumberGraph
from nimclass.solver.methods.scores import Value, plies_of
from nimclass.solver.methods.table_cache import TABLE_CACHE

SHORT_WALK = 5_000  # steps, which are quicker than a box
# Up to this size a box has room to spare, since own numbers and other starts soon follow.
MOST_ROOMY_CELLS = 400_000


class NumberSearch(ValueMethod):
    """The only method for these games, so it raises the reason where it cannot cover a position."""

    rules: NumberRules

    def __init__(self, rules: NumberRules) -> None:
        super().__init__(rules)
        self._unsuited: deque[tuple[range, ...]] = deque(maxlen=64)

    def box(self, least: Heaps, most: Heaps) -> Box | None:
        """One that holds these heaps and all between them; None if none suits the game."""
        for box in TABLE_CACHE.tables(self):
            if isinstance(box, Box) and box.holds(least) and box.holds(most):
                return box
        roomy = tuple(min(heap, 1) for heap in least), tuple(heap + heap // 2 for heap in most)
        for corners in (roomy, (least, most)):
            with suppress(UnsuitedError, ArithmeticError, CardError):
                sizes = box_around(self.rules, *corners)
                is_wasteful = corners is roomy and prod(map(len, sizes)) > MOST_ROOMY_CELLS
                if not is_wasteful and sizes not in self._unsuited:
                    try:
                        TABLE_CACHE.keep(self, box := Box(self.rules, sizes))
                    except UnsuitedError:
                        self._unsuited.append(sizes)
                        raise
                    return box
        return None

    def _table(self, positions: Sequence[Position]) -> NumberGraph | Box:
        tables: list[NumberGraph | Box] = TABLE_CACHE.tables(self)
        for table in tables:
            if all(map(table.value, positions)):
                return table
        # A neighbour of what is known costs little more, so the newest graph gets a short try.
        known = next((each for each in tables if isinstance(each, NumberGraph)), None)
        graph = known or NumberGraph(self.rules, NUMBER_STEPS)
        if self._walks(graph, positions, SHORT_WALK):
            return graph
        by_heap = [*zip(*(each.heaps for each in positions), strict=True)]
        if box := self.box(tuple(map(min, by_heap)), tuple(map(max, by_heap))):
            return box
        if known and self._walks(known, positions, NUMBER_STEPS / 10):
            return known
        graph = NumberGraph(self.rules, NUMBER_STEPS)
        graph.walk(positions, NUMBER_STEPS)
        TABLE_CACHE.keep(self, graph)
        return graph

    def _walks(self, graph: NumberGraph, positions: Sequence[Position], steps: float) -> bool:
        with suppress(TooLargeError):
            graph.walk(positions, steps)
            TABLE_CACHE.keep(self, graph)
            return True
        if graph in TABLE_CACHE.tables(self):
            TABLE_CACHE.keep(self, graph)  # it has grown all the same
        return False

    def value(self, position: Position) -> Value | None:
        for table in TABLE_CACHE.tables(self):
            if value := table.value(position):
                return value  # type: ignore[no-any-return]
        return self._table([position]).value(position)

    def covers(self, position: Position) -> bool:
        return True

    def covers_all(self, positions: Sequence[Position]) -> bool:
        return bool(self._table(positions))

    def winning_moves(self, position: Position) -> Counter[Position]:
        self.value(position)  # one table then serves every reply
        return Counter(after for after in self.replies(position) if not self.wins(after))

    def outlooks(self, starts: Sequence[Heaps]) -> Outlooks:
        positions = [*map(Position, starts)]
        if isinstance(table := self._table(positions), Box):
            return table.outlooks(starts)
        scores, blunders = zip(*map(table.outlook, positions), strict=True)
        moves = [winners_moves(plies_of(score), score < 0) for score in scores]
        return [score < 0 for score in scores], moves, blunders
