"""Every move that can follow some starts, on arrays."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

import numpy as np

from nimclass.rules import CardError, Position, Rules
from nimclass.rules.numbers.parsing import as_number_game
from nimclass.solver.answers import DEEPEST
from nimclass.solver.lookup import solver_for
from nimclass.solver.methods.move_sizes import size_of
from nimclass.solver.methods.number_arrays import Numbers, UnsuitedError
from nimclass.solver.methods.number_box import Box, box_around
from nimclass.solver.methods.random_play import count_moves
from nimclass.solver.methods.scores import ENDED

MOST_MOVES = 60_000  # that are made one by one
MOST_BOX_STEPS = 300_000


class MoveGraph(NamedTuple):
    """Positions are numbered from the end of the game: each move leads to a lower number."""

    numbers: dict[Position, int]  # of those starts that were not too large
    depths: Any  # for each position, as `Solver.depth`; infinite where it is lost
    # For each move:
    before: Numbers
    after: Numbers
    sizes: Numbers


def move_graph(rules: Rules, starts: Sequence[Position]) -> MoveGraph:
    """Where a start has too many moves, it is left out with all that come after it."""
    with suppress(UnsuitedError, ArithmeticError, CardError):
        return _of_box(rules, starts)
    solver, moves = solver_for(rules), listed_moves(rules, starts)
    numbers = {at: n for n, at in enumerate(TopologicalSorter(moves).static_order())}
    rows = [(numbers[at], numbers[to], size_of(at, to)) for at in moves for to in moves[at]]
    return MoveGraph(
        {start: numbers[start] for start in starts if start in numbers},
        np.array([solver.depth(at) if solver.wins(at) else np.inf for at in numbers]),
        *np.array(rows, np.int64).reshape(-1, 3).T,
    )


def _of_box(rules: Rules, starts: Sequence[Position]) -> MoveGraph:
    # One heap is a long chain, which is no quicker on arrays.
    if not (numbers := as_number_game(rules)) or {len(at.heaps) for at in starts} not in ({2}, {3}):
        raise UnsuitedError
    by_heap = [*zip(*(start.heaps for start in starts), strict=True)]
    corners = tuple(map(min, by_heap)), tuple(map(max, by_heap))
    box = Box(numbers, box_around(numbers, *corners), MOST_BOX_STEPS)
    scores = np.asarray(box.scores)
    depths = np.where(scores < 0, np.minimum((ENDED + scores + 1) // 2, DEEPEST), np.inf)
    return MoveGraph({start: box.place(start) or 0 for start in starts}, depths, *box.moves())


def listed_moves(
    rules: Rules, starts: Iterable[Position], most: int | None = None
) -> dict[Position, list[Position]]:
    """Where each move leads, for as many of the starts as have `most` moves after them."""
    whole: dict[Position, list[Position]] = {}
    left = most or MOST_MOVES
    for start in starts:
        found, waiting = dict[Position, list[Position]](), [start]
        while waiting:
            if (position := waiting.pop()) not in found and position not in whole:
                if position == start and count_moves(rules, start) > left:
                    return whole
                found[position] = list(rules.next_positions(position))
                if (left := left - len(found[position])) < 0:
                    return whole
                waiting += found[position]
        whole |= found
    return whole
