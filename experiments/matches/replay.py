"""A played game as its replay shows it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

# Before Python 3.12 the standard one holds a lock for all replays while one waits for the solver.
from django.utils.functional import cached_property

from experiments.models import Match
from nimclass.rules import GameState, Rules, Seat
from nimclass.solver import (
    JudgedMove,
    JudgedRoll,
    TooLargeError,
    judge_game,
    judge_roll,
    solver_for,
)

MOST_ALTERNATIVES = 3
TELLING_LUCK = 0.1  # a roll that changes the probability of winning by this much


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
    roll: str = ""
    judged: JudgedRoll | None = None

    @property
    def loss(self) -> float:
        return self.judged.loss if self.judged else 0

    @property
    def change(self) -> float:
        """What the roll did to the mover's probability of winning."""
        return self.judged.luck if self.judged else 0

    @property
    def luck(self) -> int:
        """1 for a lucky roll, −1 for an unlucky one, and 0 for one that changed little."""
        return (self.change >= TELLING_LUCK) - (self.change <= -TELLING_LUCK)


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
        numbers = range(1, len(self.boards))
        with suppress(TooLargeError):
            if self.may_judge and self.rules.faces:
                return [*map(self._judged_roll, numbers)]
            if self.may_judge:
                return [*map(self._judged, judge_game(self._states))]
        return [*map(self._ply, numbers)]

    def _ply(self, number: int, mark: Mark | None = None, alternatives: Sequence[str] = ()) -> Ply:
        at, to = self._states[number - 1 : number + 1]
        player, after = self.names[at.turn], at.written_move(to)
        return Ply(number, player, str(at), after, to.heaps, mark, alternatives, to.last_roll)

    def _judged_roll(self, number: int) -> Ply:
        at, to = self._states[number - 1 : number + 1]
        judged = judge_roll(at, to)
        rolled = replace(at, position=self.rules.as_played(at.position, to.operation))
        mark = Mark.WINNING if judged.is_good else Mark.SLIP
        return replace(self._ply(number, mark, [str(rolled.move_to(judged.best))]), judged=judged)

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

    @cached_property
    def worst_roll(self) -> Ply | None:
        """The roll, of either player, that hurt the loser most, if more than any of their moves."""
        hurting = [
            ply
            for ply, state in zip(self.plies, self._states, strict=False)
            if ply.luck == (1 if state.turn is self.winner else -1)
        ]
        worst = max(hurting, key=lambda ply: abs(ply.change), default=None)
        worst_loss = self.turning_point.loss if self.turning_point else 0
        return worst if worst and abs(worst.change) > worst_loss else None

    @property
    def loser_name(self) -> str:
        return self.names[self.winner.other] if self.winner else ""

    @property
    def winner_name(self) -> str:
        return self.names[self.winner] if self.winner else ""

    @cached_property
    def turning_point(self) -> Ply | None:
        """The last slip, unless the player who made it went on to win.

        With a roll, it is the loser's costliest.
        """
        if self.rules.faces:
            losers = self.plies[self.winner is Seat.FIRST :: 2] if self.winner else []
            slips = (ply for ply in reversed(losers) if ply.mark is Mark.SLIP)
            return max(slips, key=lambda ply: ply.loss, default=None)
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
