"""The small values that the solver answers with."""

from collections.abc import Sequence
from typing import NamedTuple

DEEPEST = 4  # depth is counted up to "4 or more"


class Chance(NamedTuple):
    """The chance that the player to move wins under random play."""

    value: float
    exact: bool


class Choices(NamedTuple):
    """How many moves there are, and how many of them win. Equal heaps count separately."""

    legal: int
    winning: int


# For a row of starts: whether the first player wins from each, in how many moves, and whether some
# first move lets the second player win with exactly one move.
Outlooks = tuple[Sequence[bool], Sequence[int | None], Sequence[bool]]


def winners_moves(plies: int, mover_wins: bool) -> int:
    """How many of a game's remaining moves are the winner's."""
    return (plies + mover_wins) // 2
