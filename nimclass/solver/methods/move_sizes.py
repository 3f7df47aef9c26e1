"""How many legal moves there are of each size: the change in the total of stones."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from nimclass.caching import POSITIONS
from nimclass.rules import Heaps, Move, Position, Rules
from nimclass.rules.taking import TakeFromSeveral

# How many moves have each size, by ascending size.
SizeCounts = dict[int, int]

_TALLY_BYTES, _SIZE_BYTES = 400, 60


class MoveSizes:
    """The sizes of a position's moves, kept as tallies that positions share where they can."""

    __slots__ = ("_tallies", "largest")

    def __init__(self, rules: Rules, position: Position) -> None:
        kinds, heaps = rules.kinds, position.heaps
        if rules.changes_one_heap:
            self._tallies = [_one_heap(rules, heap) for heap in heaps]
        elif len(kinds) == 1 and isinstance(kinds[0], TakeFromSeveral):
            self._tallies = [_several_heaps(kinds[0], heaps)]
        else:
            self._tallies = [_listed(heaps, rules.moves(position))]
        self.largest = max(next(reversed(tally), 0) for tally in self._tallies)

    def count(self, size: int) -> int:
        return sum(tally.get(size, 0) for tally in self._tallies)


def size_of(before: Position, after: Position) -> int:
    return abs(sum(before.heaps) - sum(after.heaps))


def _listed(heaps: Heaps, moves: Iterable[Move]) -> SizeCounts:
    sizes = Counter(abs(sum(heaps[at] - sum(parts) for at, parts in move)) for move in moves)
    return dict(sorted(sizes.items()))


def _one_heap(rules: Rules, heap: int) -> SizeCounts:
    if (tally := POSITIONS.get((rules, heap))) is None:
        tally = _listed((heap,), rules.moves(Position((heap,))))
        POSITIONS.keep((rules, heap), tally, _TALLY_BYTES + _SIZE_BYTES * len(tally))
    return tally


def _several_heaps(rule: TakeFromSeveral, heaps: Heaps) -> SizeCounts:
    """The moves of each size under Moore's rule: too many to list, so counted as polynomials."""
    most = min(rule.from_heaps, len(heaps))
    # ways[k, size]: the moves of that size that touch k of the heaps seen so far.
    ways = np.zeros((most + 1, sum(heaps[-most:]) + 1), dtype=object)
    ways[0, 0] = 1
    for heap in heaps:
        amounts, fewer = rule.amount.up_to(heap), ways[:-1].copy()
        if isinstance(amounts, range) and amounts:
            running = fewer.cumsum(axis=1)
            ways[1:, amounts.start :] += running[:, : -amounts.start]
            ways[1:, amounts.stop :] -= running[:, : -amounts.stop]
        else:
            for amount in amounts:
                ways[1:, amount:] += fewer[:, :-amount]
    return {size: count for size, count in enumerate(ways[1:].sum(axis=0)) if count}
