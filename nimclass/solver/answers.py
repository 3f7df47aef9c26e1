"""The small values that the solver answers with."""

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
