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
    """Non-empty heaps, ascending. `last_take` is 0 unless the rules depend on it."""

    heaps: Heaps
    last_take: int = 0

    @classmethod
    def of(cls, heaps: Iterable[int], last_take: int = 0) -> "Position":
        return cls(tuple(sorted(heap for heap in heaps if heap)), last_take)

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
