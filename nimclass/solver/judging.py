"""A played game, move by move, as the solver sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from nimclass.rules import GameState, Position, Seat
from nimclass.solver.lookup import roll_solver_for, solver_for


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


def judge_game(states: Sequence[GameState]) -> list[JudgedMove]:
    """`states` holds the start, then the state after each move."""
    wins = solver_for(states[0].rules).wins
    return [
        JudgedMove(n, at.turn, at.position, to.position, wins(at.position), not wins(to.position))
        for n, (at, to) in enumerate(pairwise(states), start=1)
    ]


@dataclass(frozen=True)
class JudgedRoll:
    """One turn of a game with a roll: the mover's probability of winning, as it changed."""

    before: float
    rolled: float
    moved: float
    is_good: bool
    had_choice: bool  # some moves were good and some were not
    best: Position

    @property
    def luck(self) -> float:
        return self.rolled - self.before

    @property
    def loss(self) -> float:
        return 0 if self.is_good else self.rolled - self.moved


def judge_roll(at: GameState, to: GameState) -> JudgedRoll:
    solver, rolled = roll_solver_for(at.rules), at.rules.as_played(at.position, to.operation)
    good = solver.good_moves(rolled)
    return JudgedRoll(
        before=solver.probabilities(rolled.heaps).perfect,
        rolled=solver.perfect(rolled),
        moved=solver.worth(to.position),
        is_good=to.position in good,
        had_choice=len(good) < len(at.rules.successors(rolled)),
        best=solver.winning_moves(rolled)[0],
    )
