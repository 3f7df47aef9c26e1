"""How often the first player wins between two known players, worked out from the end."""

from collections.abc import Iterator, Sequence

import numpy as np

from nimclass.rules import Position, Rules
from nimclass.solver import Habit, Player
from nimclass.solver.methods.number_arrays import Numbers
from nimclass.solver.move_graph import MoveGraph, move_graph
from nimclass.solver.players import NO_MOVE_YET
from nimclass.stats.evidence import Floats


def first_player_wins(
    rules: Rules, starts: Sequence[Position], players: Sequence[Player]
) -> dict[Position, Floats]:
    """From each start, the exact probability for each first player (rows) and second.

    A start that is too large is left out, as are those after it.
    """
    graph, distinct = move_graph(rules, starts), list(dict.fromkeys(players))
    mover_wins, order = _mover_wins(graph, distinct), [*map(distinct.index, players)]
    return {start: mover_wins[n][np.ix_(order, order)] for start, n in graph.numbers.items()}


def _mover_wins(graph: MoveGraph, players: Sequence[Player]) -> Floats:
    """Laid out [position, mover, other player]."""
    mover_wins = np.zeros((len(graph.depths), len(players), len(players)))
    mover_wins[np.isfinite(graph.depths)] = 1  # which stays where the game is over
    if not len(graph.before):
        return mover_wins
    # A group is the moves of one size from one position.
    span = graph.sizes.max() + 1
    order = (graph.before * span + graph.sizes).argsort(kind="stable")
    before, after, sizes = graph.before[order], graph.after[order], graph.sizes[order]
    groups, group_starts, group = np.unique(before * span + sizes, True, True)
    movers, starts = np.unique(before, return_index=True)

    def share(chosen: Numbers | bool) -> Floats:
        """For each move, what it gains in probability when only the `chosen` moves are made."""
        among = np.bincount(before, chosen)[before]
        return np.where(among, chosen / among.clip(1) - at_random, 0)

    at_random = 1 / np.bincount(before)[before]
    depths, depth = np.unique(graph.depths, return_inverse=True)
    finds = np.array([[p.finds(d) for p in players] for d in depths])[depth[before]]
    follows = np.array([[p.skill * (not p.sees(d)) for p in players] for d in depths])[depth]
    odds = at_random[:, None] + finds * share(np.isinf(graph.depths[after]))[:, None]
    largest = np.maximum.reduceat(sizes, starts)[movers.searchsorted(before)]
    for index, player in enumerate(players):
        if player.habit:
            fits = sizes == player.habit.size(NO_MOVE_YET, largest)
            odds[:, index] += follows[before, index] * share(fits)

    # What copying adds to a position's value, by the size of the move that led there.
    copiers = [index for index, player in enumerate(players) if player.habit is Habit.COPY]
    by_copying = np.zeros((len(groups) + 1, len(copiers), len(players)))
    copied = groups.searchsorted(wanted := after * span + sizes)
    copied[groups.take(copied, mode="clip") != wanted] = -1
    for made, at in _layers(movers, starts, after):
        replies = mover_wins[after[made]]
        if copiers:
            replies[:, copiers] += by_copying[copied[made]]
        values, firsts = 1 - replies.transpose(0, 2, 1), starts[at] - made.start
        mover_wins[movers[at]] = np.add.reduceat(values * odds[made, :, None], firsts)
        if copiers:
            own = slice(group[made.start], group[made.stop - 1] + 1)
            position = groups[own] // span
            usual = _means(values[:, copiers], firsts)[movers[at].searchsorted(position)]
            gains = _means(values[:, copiers], group_starts[own] - made.start) - usual
            by_copying[own] = follows[position][:, copiers, None] * gains
    return mover_wins


def _layers(movers: Numbers, starts: Numbers, after: Numbers) -> Iterator[tuple[slice, slice]]:
    """Runs of moves, with the positions that they are made from, that lead only to earlier runs."""
    reach = np.maximum.accumulate(np.maximum.reduceat(after, starts))
    bounds, low = np.append(starts, len(after)), 0
    while low < len(movers):
        high = int(reach.searchsorted(movers[low]))
        yield slice(bounds[low], bounds[high]), slice(low, high)
        low = high


def _means(values: Floats, firsts: Numbers) -> Floats:
    """The mean of each run of `values`, where the runs begin at `firsts`."""
    counts = np.diff(firsts, append=len(values))
    return np.asarray(np.add.reduceat(values, firsts) / counts[:, None, None])
