"""The probabilities of a game with a roll, worked out from the end."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from nimclass.caching import POSITIONS
from nimclass.i18n import gettext as _
from nimclass.rules import Heaps
from nimclass.solver.budget import TooLargeError, check_time
from nimclass.solver.methods.table_cache import TABLE_CACHE

MOST_POSITIONS = 100_000
MOST_MOVES = 2_000_000  # counted as positions × heaps × the largest take
_POSITION_BYTES = 350


class Probabilities(NamedTuple):
    """Of winning from a position, before the die is rolled."""

    perfect: float  # the mover's, when both make theirs as large as they can
    random: float  # the mover's, when both move at random
    # Of a player who makes it as large as they can against random play.
    own_turn: float
    others_turn: float


class _Table(dict[Heaps, Probabilities]):
    @property
    def weight(self) -> int:
        return _POSITION_BYTES * len(self)


# Two large tables may not fit in the cache together, so answers outlive them.
@partial(POSITIONS.remembers, weigh=lambda _found, start, *_game: _POSITION_BYTES + 8 * len(start))
def probabilities(start: Heaps, rolls: range, misere: bool) -> Probabilities:
    """For ascending heaps. Raises TooLargeError before any work.

    `rolls` are equally likely. With only one, the game has no luck in it.
    """
    kept: list[_Table] = TABLE_CACHE.tables(owner := (rolls, misere))
    if known := next((each for each in kept if start in each), None):
        return known[start]
    _check_size(start, rolls[-1])
    table = kept[0] if kept and len(kept[0]) < MOST_POSITIONS else _Table()
    won = float(misere)  # by whoever finds no stone left
    table[()] = Probabilities(won, won, won, 1 - won)
    for heaps in within(start):
        if heaps not in table:
            check_time()
            table[heaps] = _from_the_moves(table, heaps, rolls)
    TABLE_CACHE.keep(owner, table)
    return table[start]


def within(start: Heaps) -> Iterator[Heaps]:
    """Every position that takes can leave of `start`, itself last. None comes before its moves."""
    yield ()
    for largest in range(1, max(start, default=0) + 1):
        others = tuple(min(heap, largest) for heap in start[:-1])
        yield from ((*smaller, largest) for smaller in within(others))


def _check_size(start: Heaps, largest_take: int) -> None:
    largest = max(start, default=0)
    ways = [1]  # the positions of the heaps so far, by the size of their last
    for heap in start if largest < MOST_POSITIONS else ():
        ways = list(accumulate(ways + [0] * (heap + 1 - len(ways))))
    positions = max(sum(ways), largest + 1)
    if (
        positions > MOST_POSITIONS
        or positions * len(start) * min(largest, largest_take) > MOST_MOVES
    ):
        raise TooLargeError(
            _(
                "This game with a roll has too many positions to work out every probability. "
                "Try fewer or smaller heaps."
            )
        )


def _from_the_moves(table: _Table, heaps: Heaps, rolls: Sequence[int]) -> Probabilities:
    # Each larger roll only adds moves, so the best and the sums are carried from one to the next.
    least, most, moves, random, own = 1.0, 0.0, 0, 0.0, 0.0
    rests = [(heap, heaps[:at] + heaps[at + 1 :]) for at, heap in enumerate(heaps)]
    by_roll = []
    for taken in range(1, rolls[-1] + 1):
        for heap, rest in rests:
            if heap >= taken:
                after = table[tuple(sorted((*rest, heap - taken))) if heap > taken else rest]
                least, most = min(least, after.perfect), max(most, after.others_turn)
                moves, random, own = moves + 1, random + after.random, own + after.own_turn
        if taken in rolls:
            by_roll.append((1 - least, 1 - random / moves, most, own / moves))
    return Probabilities(*(sum(each) / len(rolls) for each in zip(*by_roll, strict=True)))
