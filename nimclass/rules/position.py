"""Positions, moves and the two seats."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

Heaps = tuple[int, ...]
# The heaps that a move touches, by ascending index, and the non-empty heaps that each becomes.
Move = tuple[tuple[int, Heaps], ...]


class Seat(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST

    @staticmethod
    def to_move(moves_made: int) -> "Seat":
        return Seat.SECOND if moves_made % 2 else Seat.FIRST


class Position(NamedTuple):
    """The heaps, and what the rules remember of the moves before. `Rules.position` makes one.

    Heaps are non-empty and ascending, except in a number game, where they stay as they lie.
    """

    heaps: Heaps
    limited_by: int = 0  # what limits the next take: the last take, or the mover's roll
    # The last one or two, where they may not be repeated; or the roll of the last move.
    operations: tuple[str, ...] = ()

    @classmethod
    def of(cls, heaps: Iterable[int], limited_by: int = 0) -> "Position":
        """For code that knows that the game is no number game."""
        return cls(tuple(sorted(filter(None, heaps))), limited_by)

    @property
    def operation(self) -> str:
        """The operation that led here, if the rules remember it."""
        return self.operations[-1] if self.operations else ""

    @property
    def has_memory(self) -> bool:
        """Whether the moves from here may differ from those of a start with these heaps."""
        return bool(self.limited_by or self.operations)

    def __str__(self) -> str:
        return format_heaps(self.heaps)


def format_heaps(heaps: Sequence[int]) -> str:
    """The way a position is written for people: (3, 2, 1)."""
    return f"({', '.join(map(str, heaps or [0]))})"


def heaps_after(heaps: Sequence[int], move: Move) -> list[int]:
    """The heaps that `move` leaves, each staying where it lay; an emptied heap stays as 0."""
    after = list(heaps)
    for index, parts in reversed(move):
        after[index : index + 1] = parts or [0]
    return after
