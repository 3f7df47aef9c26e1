"""Whoever chooses a move: a level of the computer, a way of playing, a model pupil, a rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import accumulate
from math import inf
from random import Random

from nimclass.caching import MOVES
from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.rules import GameState, Heaps, Position, Rules, Seat
from nimclass.solver.lookup import solver_for, sure_winner
from nimclass.solver.methods.move_sizes import size_of
from nimclass.solver.methods.random_play import count_moves, drawn, random_move
from nimclass.solver.own_rule import OwnRule, too_many_for_a_rule

NO_MOVE_YET = -1  # a size that no move has
FOLLOWS_WAY = 0.9
RULE_KEY = "rule"
# Among more moves than this, listing those that fit a habit or a rule would keep a class waiting.
MOST_MOVES_LISTED = 10_000


class Habit(StrEnum):
    COPY = "copy"
    TAKE_ONE = "take_one"
    TAKE_MOST = "take_most"

    def size(self, last: int, largest: int) -> int:
        """The size of move that it asks for, given the opponent's last and the largest legal."""
        return last if self is Habit.COPY else 1 if self is Habit.TAKE_ONE else largest


@dataclass(frozen=True)
class Player:
    """Makes a winning move if the win is in sight, and otherwise one that fits the habit."""

    skill: float  # the probability of doing so; any other move is random
    sight: float = inf  # in own moves to the win
    habit: Habit | None = None
    farther: float = 0.0  # the probability of finding a win that is out of sight; at most `skill`
    key: str = ""
    label: str = ""
    rule: OwnRule | None = None  # a player with one follows nothing else

    @property
    def title(self) -> str:
        return _(self.label)

    def sees(self, moves_to_win: float) -> bool:
        return self.sight > 0 and moves_to_win <= self.sight

    def finds(self, moves_to_win: float) -> float:
        """The probability of working out a win that is so many own moves away."""
        return self.skill if self.sees(moves_to_win) else self.farther

    def move(
        self, rules: Rules, position: Position, rng: Random, last_size: int = NO_MOVE_YET
    ) -> Position:
        """The position after its move. Roll first. With no skill, nothing is solved."""
        if self.rule:
            if count_moves(rules, position) > MOST_MOVES_LISTED:
                raise too_many_for_a_rule()
            moves = list(rules.next_positions(position))
            return rng.choice([to for to in moves if self.rule.leaves(rules, to)] or moves)
        draw = rng.random()
        if draw < self.skill:
            solver, sees_all = solver_for(rules), draw < self.farther or self.sight == inf
            sees = sees_all or self.sees(solver.sight_needed(position))
            moves, totals = _winning(rules, position) if sees else ([], [])
            if not moves and self.habit:
                moves, totals = _in_order(self._habitual(rules, position, last_size))
            if moves:
                return moves[drawn(totals, rng)]
        return random_move(rules, position, rng)

    def hit_rate(self, rules: Rules, position: Position, last_size: int) -> float:
        """The probability that its move from this won position is a winning one."""
        solver = solver_for(rules)
        (legal, winning), depth = solver.choices(position), solver.depth(position)
        finds = self.finds(depth)
        otherwise = (1 - finds) * winning / legal
        if not self.sees(depth) and (moves := self._habitual(rules, position, last_size)):
            share = sum(n for to, n in moves.items() if not solver.wins(to)) / sum(moves.values())
            otherwise += (self.skill - finds) * (share - winning / legal)
        return finds + otherwise

    def _habitual(self, rules: Rules, position: Position, last_size: int) -> dict[Position, int]:
        """Each position that a move by the habit leaves, and how many such moves lead to it."""
        if not self.habit or count_moves(rules, position) > MOST_MOVES_LISTED:
            return {}
        moves = rules.successors(position)
        size = self.habit.size(last_size, max(size_of(position, after) for after in moves))
        return {to: count for to, count in moves.items() if size_of(position, to) == size}

    def seen_winner(self, rules: Rules, start: Position, rng: Random) -> Seat | None:
        """The seat that wins from `start`, if the player works it out."""
        is_seen = rng.random() < self.finds(solver_for(rules).moves_to_win(start) or inf)
        return sure_winner(rules, start) if is_seen else None

    def seat(self, rules: Rules, start: Position, rng: Random) -> Seat:
        """The seat that the player chooses in a challenge."""
        return self.seen_winner(rules, start, rng) or rng.choice(list(Seat))


def play_out(
    rules: Rules, start: Heaps, players: Mapping[Seat, Player], rng: Random, most_moves: float = inf
) -> tuple[tuple[Position, ...], Seat | None]:
    """Every position of one game, and its winner, unless it was cut short at `most_moves`."""
    positions, (player, other) = [rules.position(start)], (players[seat] for seat in Seat)
    while not _is_over(rules, at := positions[-1]) and len(positions) <= most_moves:
        last_size = size_of(*positions[-2:]) if player.habit and positions[1:] else NO_MOVE_YET
        after = player.move(rules, rules.rolled(at, rng), rng, last_size)
        positions.append(rules.arrive(at, after.heaps) if rules.remembers_take else after)
        player, other = other, player
    return tuple(positions), GameState(rules, at.heaps, at, Seat.to_move(len(positions) - 1)).winner


def _in_order(moves: Mapping[Position, int]) -> tuple[list[Position], list[int]]:
    """The positions, and the running totals of the moves that lead to them."""
    positions = sorted(moves)
    return positions, [*accumulate(map(moves.__getitem__, positions))]


# A class meets the same positions again and again.
@partial(
    MOVES.remembers, weigh=lambda found, _rules, at: (200 + 40 * len(at.heaps)) * len(found[0])
)
def _winning(rules: Rules, position: Position) -> tuple[list[Position], list[int]]:
    return _in_order(solver_for(rules).winning_successors(position))


@partial(MOVES.remembers, weigh=lambda _is_over, _rules, at: 100 + 40 * len(at.heaps))
def _is_over(rules: Rules, position: Position) -> bool:
    return rules.is_over(position)


def player_by(rule: OwnRule) -> Player:
    return Player(0, key=RULE_KEY, label=gettext_noop("Your rule"), rule=rule)


LEVELS = {
    key: Player(skill, key=key, label=label)
    for key, skill, label in (
        ("random", 0.0, gettext_noop("Random")),
        ("beginner", 0.3, gettext_noop("Beginner")),
        ("good", 0.6, gettext_noop("Good")),
        ("strong", 0.9, gettext_noop("Strong")),
        ("perfect", 1.0, gettext_noop("Perfect")),
    )
}
DIE, USUAL_LEVEL, PERFECT = LEVELS["random"], LEVELS["good"], LEVELS["perfect"]

WAYS = {
    key: Player(FOLLOWS_WAY, sight, habit, key=key, label=label)
    for key, sight, habit, label in (
        ("random", 0, None, gettext_noop("plays at random")),
        ("last_move", 1, None, gettext_noop("sees the last move")),
        ("copy", 1, Habit.COPY, gettext_noop("copies the opponent")),
        ("take_one", 1, Habit.TAKE_ONE, gettext_noop("takes one")),
        ("take_most", 1, Habit.TAKE_MOST, gettext_noop("takes the most")),
        ("two_moves", 2, None, gettext_noop("sees two moves ahead")),
        ("winning", inf, None, gettext_noop("finds the winning moves")),
    )
}
