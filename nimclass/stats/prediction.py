"""How often the first player wins between two known players, worked out from the end."""

from collections.abc import Sequence
from functools import lru_cache
from graphlib import TopologicalSorter

import numpy as np

from nimclass.rules import Position, Rules
from nimclass.solver import Habit, Player, solver_for
from nimclass.solver.players import NO_MOVE_YET
from nimclass.stats.evidence import Floats

MOST_MOVES = 60_000

# For each position: the earlier nodes that its moves lead to, and which of those moves win.
Graph = dict[Position, tuple[list[int], list[int]]]


def first_player_wins(rules: Rules, start: Position, players: Sequence[Player]) -> Floats | None:
    """The exact probability for each first player (rows) and second. None if it is too large."""
    graph = game_graph(rules, start)
    if graph is None:
        return None
    solver, stones = solver_for(rules), np.array([sum(position.heaps) for position in graph])
    mover_wins = np.empty((len(graph), len(players), len(players)))
    # What copying adds to that, by the node and the size of the move that led there.
    by_copying: dict[tuple[int, int], Floats] = {}
    habits = {player.habit for player in players if player.habit}
    for node, (position, (moves, winning)) in enumerate(graph.items()):
        if not moves:
            mover_wins[node] = solver.wins(position)
            continue
        sizes, replies = abs(stones[moves] - stones[node]), mover_wins[moves]
        if by_copying:
            for reply, key in zip(replies, zip(moves, sizes.tolist(), strict=True), strict=True):
                reply += by_copying.get(key, 0)
        after = 1 - replies.transpose(0, 2, 1)
        mover_wins[node] = at_random = after.mean(axis=0)
        depth = solver.depth(position) if winning else np.inf
        if winning:
            skills = np.array([[player.finds(depth)] for player in players])
            mover_wins[node] += skills * (after[winning].mean(axis=0) - at_random)
        for habit in habits:
            follows = [[p.skill * (p.habit is habit and not p.sees(depth))] for p in players]
            for last in set(sizes.tolist()) if habit is Habit.COPY else [NO_MOVE_YET]:
                if (fits := sizes == habit.size(last, sizes.max())).any():
                    gain = follows * (after[fits].mean(axis=0) - at_random)
                    if habit is Habit.COPY:
                        by_copying[node, last] = gain
                    else:
                        mover_wins[node] += gain
    return np.array(mover_wins[-1])


@lru_cache(maxsize=128)
def game_graph(rules: Rules, start: Position) -> Graph | None:
    """Every reachable position, from the end of the game back to `start`; None if too many."""
    solver = solver_for(rules)
    successors: dict[Position, list[Position]] = {}
    waiting, moves = [start], 0
    while waiting:
        position = waiting.pop()
        if position not in successors:
            moves += solver.choices(position).legal
            if moves > MOST_MOVES:
                return None
            successors[position] = list(rules.successors(position).elements())
            waiting += successors[position]
    order = TopologicalSorter(successors).static_order()
    node = {position: index for index, position in enumerate(order)}
    losing = {position for position in node if not solver.wins(position)}
    return {
        position: (
            [node[after] for after in successors[position]],
            [move for move, after in enumerate(successors[position]) if after in losing],
        )
        for position in node
    }
