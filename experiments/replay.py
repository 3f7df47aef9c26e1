"""A played game as its replay shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from experiments.selectors.records import positions_of
from nimclass.rules import Position, Rules, Seat
from nimclass.solver import JudgedMove, TooLargeError, judge_game, solver_for

MOST_ALTERNATIVES = 3


class Mark(StrEnum):
    WINNING = "winning"
    SLIP = "slip"
    HOPELESS = "hopeless"  # every move loses


@dataclass(frozen=True)
class Ply:
    number: int
    player: str
    before: Sequence[int]
    after: Sequence[int]
    mark: Mark | None = None
    alternatives: Sequence[Position] = ()  # for a slip, some moves that would have won


@dataclass(frozen=True)
class Replay:
    rules: Rules
    boards: Sequence[Sequence[int]]  # the start, then what each move left
    names: Mapping[Seat, str]
    winner: Seat | None
    may_judge: bool

    @cached_property
    def _positions(self) -> tuple[Position, ...]:
        return positions_of(self.rules, self.boards[0], self.boards[1:])

    @cached_property
    def plies(self) -> list[Ply]:
        if self.may_judge:
            try:
                return [self._judged(move) for move in judge_game(self.rules, self._positions)]
            except TooLargeError:
                pass
        return [self._ply(number) for number in range(1, len(self.boards))]

    def _ply(
        self, number: int, mark: Mark | None = None, alternatives: Sequence[Position] = ()
    ) -> Ply:
        player = self.names[Seat.to_move(number - 1)]
        return Ply(number, player, self.boards[number - 1], self.boards[number], mark, alternatives)

    def _judged(self, move: JudgedMove) -> Ply:
        if not move.is_slip:
            return self._ply(move.number, Mark.WINNING if move.wins else Mark.HOPELESS)
        winning = solver_for(self.rules).winning_moves(move.before)
        return self._ply(move.number, Mark.SLIP, winning[:MOST_ALTERNATIVES])

    @property
    def is_judged(self) -> bool:
        return bool(self.plies) and self.plies[0].mark is not None

    @property
    def is_joke(self) -> bool:
        return self.is_judged and solver_for(self.rules).is_joke(self._positions[0])

    @property
    def is_complete(self) -> bool:
        """A game entered from the table may have a winner but lack its later moves."""
        return self.rules.is_over(self._positions[-1])

    @property
    def winner_name(self) -> str:
        return self.names[self.winner] if self.winner else ""

    @cached_property
    def turning_point(self) -> Ply | None:
        """The last slip, unless the player who made it went on to win."""
        slip = next((ply for ply in reversed(self.plies) if ply.mark is Mark.SLIP), None)
        return None if slip is None or Seat.to_move(slip.number - 1) is self.winner else slip
