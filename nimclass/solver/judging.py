"""A played game, move by move, as the solver sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from nimclass.rules import Position, Rules, Seat
from nimclass.solver.solver import solver_for


@dataclass(frozen=True)
class JudgedMove:
    number: int  # from 1
    seat: Seat
    before: Position
    after: Position
    could_win: bool  # some move from `before` wins
    wins: bool  # this move does

    @property
    def is_slip(self) -> bool:
        return self.could_win and not self.wins


def judge_game(rules: Rules, positions: Sequence[Position]) -> list[JudgedMove]:
    """`positions` holds the start, then the position after each move."""
    wins = solver_for(rules).wins
    return [
        JudgedMove(made + 1, Seat.to_move(made), before, after, wins(before), not wins(after))
        for made, (before, after) in enumerate(pairwise(positions))
    ]
