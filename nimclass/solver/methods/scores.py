"""A position's worth to the player who moves *to* it, as one number: the higher the better.

It is positive when that player wins, and a step nearer to zero for each move left to play. So a
position whose best move scores s itself scores sign(s) − s.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimclass.rules import Rules

# A position's score, the mover's chance under random play, and whether it is a joke.
# It is one if every move leads to a joke, and the chance is 0 or 1: then one seat wins them all.
Value = tuple[int, float, bool]

ENDED = 1 << 29
# The scores where the mover wins with one move, and perhaps a reply that ends the game.
WON_IN_ONE = frozenset({1 - ENDED, 2 - ENDED})


def end_score(rules: Rules) -> int:
    return -ENDED if rules.misere else ENDED


def plies_of(score: int) -> int:
    return ENDED - abs(score)


def value_from(options: Iterable[Value]) -> Value:
    """The value of a position whose moves, at least one, lead to these."""
    scores, chances, jokes = zip(*options, strict=True)
    best, chance = max(scores), 1 - sum(chances) / len(chances)
    return (1 if best > 0 else -1) - best, chance, chance in (0, 1) and all(jokes)


class ScoreTable(NamedTuple):
    """An array for each part of a `Value`. A method that has no use for jokes leaves them out."""

    scores: NDArray[np.int32]
    chances: NDArray[np.float64]
    jokes: NDArray[np.bool_] = np.zeros(0, dtype=np.bool_)

    @property
    def weight(self) -> int:
        return sum(array.nbytes for array in self)
