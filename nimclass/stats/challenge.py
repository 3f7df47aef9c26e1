"""Whether pupils beat the perfect computer, having chosen their seat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from nimclass.caching import RESULTS
from nimclass.progress import counted
from nimclass.records import Record, Stage
from nimclass.rules import Position, Rules
from nimclass.solver import solver_for
from nimclass.solver.budget import SEARCH_STEPS, STEPS_PER_MOVE, Budget, TooLargeError
from nimclass.solver.methods.random_play import count_moves
from nimclass.stats.evidence import Finding, finding

_STEPS_PER_POSITION = 40
# Below this, 1 / chance overflows.
_LEAST_CHANCE = 1e-300


class Challengers(NamedTuple):
    """Numbers of named pupils."""

    tried: int
    beat: int  # won at least once
    first_try: int  # won their first game, before they could copy the computer


def challenge_games(records: Iterable[Record]) -> dict[Stage, list[Record]]:
    """The challenge games of each stage, but for those that a roll may decide."""
    games: dict[Stage, list[Record]] = {stage: [] for stage in Stage}
    for record in records:
        is_sure = not record.card.rules.faces
        if record.challenge and record.computer and record.counted_stage and is_sure:
            games[record.counted_stage].append(record)
    return games


def beat_computer(record: Record) -> bool:
    return record.winner is not None and record.winner is not record.computer


def challenge(games: Iterable[Record]) -> Finding:
    """A trial for each of these games, unless it is too large for an exact chance."""
    hits, chances = [], []
    for game in counted(games):
        if chance := lucky_chance(game.card.rules, game.positions[0]):
            hits.append(beat_computer(game))
            chances.append(chance)
    return finding(hits, chances)


def challengers(games: Iterable[Record]) -> Challengers:
    results: dict[str, list[bool]] = defaultdict(list)
    for game in games:
        if name := game.computer and game.player(game.computer.other):
            results[name].append(beat_computer(game))
    return Challengers(
        tried=len(results),
        beat=sum(map(any, results.values())),
        first_try=sum(won[0] for won in results.values()),
    )


@RESULTS.remembers
def lucky_chance(rules: Rules, start: Position) -> float | None:
    """The chance that random moves from the winning seat beat the perfect computer.

    None if the game is too large. The computer, being lost, moves at random.
    """
    try:
        graph = _unspoilt_games(rules, start)
    except TooLargeError:
        return None
    chances: dict[Position, float] = {}
    for position in TopologicalSorter(graph).static_order():
        kept = sum(chances[after] * moves for after, moves in graph[position].items())
        chances[position] = kept / count_moves(rules, position) if graph[position] else 1.0
    return chances[start] if chances[start] > _LEAST_CHANCE else None


def _unspoilt_games(rules: Rules, start: Position) -> Mapping[Position, Counter[Position]]:
    """Where play can go while the winner makes no mistake, and by how many moves."""
    solver, budget = solver_for(rules), Budget(SEARCH_STEPS)
    graph: dict[Position, Counter[Position]] = {}
    waiting = [start]
    while waiting:
        position = waiting.pop()
        if position in graph:
            continue
        budget.spend(_STEPS_PER_POSITION)
        if solver.wins(position):
            graph[position] = solver.winning_successors(position)
        else:
            budget.spend(STEPS_PER_MOVE * count_moves(rules, position))
            graph[position] = rules.successors(position)
        waiting += graph[position]
    return graph
