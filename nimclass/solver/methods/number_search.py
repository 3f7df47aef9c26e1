"""Number games, by walking through every position that can follow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nimclass.rules import Position
from nimclass.rules.numbers.ruleset import NumberRules
from nimclass.solver.answers import Outlook, winners_moves
from nimclass.solver.budget import NUMBER_STEPS, TooLargeError
from nimclass.solver.methods.method import ValueMethod
from nimclass.solver.methods.number_graph import NumberGraph
from nimclass.solver.methods.number_line import NumberLine
from nimclass.solver.methods.scores import Value, plies_of
from nimclass.solver.methods.table_cache import TABLE_CACHE


class NumberSearch(ValueMethod):
    """The only method for these games, so it raises the reason where it cannot cover a position."""

    rules: NumberRules

    def _graph(self, positions: Sequence[Position]) -> NumberGraph | NumberLine:
        graphs: list[NumberGraph | NumberLine] = TABLE_CACHE.tables(self)
        for graph in graphs:
            if all(map(graph.value, positions)):
                return graph
        if line := NumberLine.through(self.rules, positions):
            TABLE_CACHE.keep(self, line)
            return line
        # A neighbour of what is known costs little more, so the newest graph gets a short try.
        for graph in [each for each in graphs if isinstance(each, NumberGraph)][:1]:
            with suppress(TooLargeError):
                try:
                    graph.walk(positions, NUMBER_STEPS / 10)
                finally:
                    TABLE_CACHE.keep(self, graph)
                return graph
        graph = NumberGraph(self.rules, NUMBER_STEPS)
        graph.walk(positions, NUMBER_STEPS)
        TABLE_CACHE.keep(self, graph)
        return graph

    def value(self, position: Position) -> Value | None:
        return self._graph([position]).value(position)

    def covers_all(self, positions: Sequence[Position]) -> bool:
        return bool(self._graph(positions))

    def winning_moves(self, position: Position) -> Counter[Position]:
        return Counter(after for after in self.replies(position) if not self.wins(after))

    def outlooks(self, starts: Sequence[Position]) -> Iterator[Outlook]:
        graph = self._graph(starts)
        for start in starts:
            score, blunder = graph.outlook(start)
            yield Outlook(score < 0, winners_moves(plies_of(score), score < 0), blunder)
