"""Keeping each heap in its place on the board."""

from collections.abc import Sequence
from itertools import islice

from nimclass.rules import Position, Rules
from nimclass.rules.position import heaps_after

MOST_MOVES_TRIED = 20_000


def lay_out(rules: Rules, heaps: Sequence[int], position: Position, after: Position) -> list[int]:
    """`after` in the order of `heaps`, which are `position` as it lies on the board."""
    places = sorted((index for index, heap in enumerate(heaps) if heap), key=heaps.__getitem__)
    for move in islice(rules.moves(position), MOST_MOVES_TRIED):
        if rules.play(position, move) == after:
            return heaps_after(heaps, tuple(sorted((places[i], parts) for i, parts in move)))
    return list(after.heaps)
