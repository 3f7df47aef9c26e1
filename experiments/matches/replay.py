"""A played game as its replay shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

# Before Python 3.12 the standard one holds a lock for all replays while one waits for the solver.
from django.utils.functional import cached_property

from experiments.models import Match
from nimclass.rules import GameState, Rules, Seat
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
    before: str
    after: str
    heaps: Sequence[int]  # what the move left, as it lies on the board
    mark: Mark | None = None
    alternatives: Sequence[str] = ()  # for a slip, some moves that would have won


@dataclass(frozen=True)
class Replay:
    rules: Rules
    boards: Sequence[Sequence[int]]  # the start, then what each move left
    names: Mapping[Seat, str]
    winner: Seat | None
    may_judge: bool
    operations: Sequence[str] = ()  # of each move, where the rules remember them

    @cached_property
    def _states(self) -> list[GameState]:
        return GameState.history(self.rules, self.boards, self.operations)

    @cached_property
    def plies(self) -> list[Ply]:
        if self.may_judge:
            try:
                return [self._judged(move) for move in judge_game(self._states)]
            except TooLargeError:
                pass
        return [self._ply(number) for number in range(1, len(self.boards))]

    def _ply(self, number: int, mark: Mark | None = None, alternatives: Sequence[str] = ()) -> Ply:
        at, to = self._states[number - 1 : number + 1]
        player, after = self.names[at.turn], at.written_move(to)
        return Ply(number, player, str(at), after, to.heaps, mark, alternatives)

    def _judged(self, move: JudgedMove) -> Ply:
        if not move.is_slip:
            return self._ply(move.number, Mark.WINNING if move.wins else Mark.HOPELESS)
        at = self._states[move.number - 1]
        winning = solver_for(self.rules).winning_moves(move.before)[:MOST_ALTERNATIVES]
        return self._ply(move.number, Mark.SLIP, [at.written_move(at.move_to(w)) for w in winning])

    @property
    def is_judged(self) -> bool:
        return bool(self.plies) and self.plies[0].mark is not None

    @property
    def is_joke(self) -> bool:
        return self.is_judged and solver_for(self.rules).is_joke(self._states[0].position)

    @property
    def is_complete(self) -> bool:
        """Whether the moves reach the end: a game on paper may have only its winner."""
        return self._states[-1].winner is not None

    @property
    def winner_name(self) -> str:
        return self.names[self.winner] if self.winner else ""

    @cached_property
    def turning_point(self) -> Ply | None:
        """The last slip, unless the player who made it went on to win."""
        slip = next((ply for ply in reversed(self.plies) if ply.mark is Mark.SLIP), None)
        return None if slip is None or self._states[slip.number - 1].turn is self.winner else slip


def replay_of(match: Match, may_judge: bool) -> Replay:
    """A stored game's replay. A die's moves are never judged."""
    states = match.history()
    return Replay(
        match.round.card.rules,
        [state.heaps for state in states],
        {Seat.FIRST: match.first_name, Seat.SECOND: match.second_name},
        Seat(match.winner) if match.winner else None,
        may_judge and not match.dice,
        [state.operation for state in states[1:]],
    )
