"""How often the better player wins, which tells a game of luck from one of skill."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from nimclass.caching import POSITIONS
from nimclass.records import Record
from nimclass.rules import Card, Position, Rules, Seat
from nimclass.rules.amounts import as_range
from nimclass.solver import solver_for
from nimclass.solver.roll_solver import GOOD_WITHIN
from nimclass.stats.analysis import Analysis


class ClassWins(NamedTuple):
    won: int
    games: int


def three_ways(analysis: Analysis, card: Card) -> list[ClassWins]:
    """The better player's wins from the card's start: by the die alone, with its roll, and as Nim.

    The die alone has no better player, so there they are the first player's.
    """

    def is_nim(rules: Rules) -> bool:
        same_takes = as_range(rules.only_take) == range(1, card.rules.faces + 1)
        return same_takes and rules.misere == card.rules.misere

    frames, start = analysis.frames, card.start
    dice = (game for game in frames.dice if game.positions[0] == start and not game.computer)
    games = [game for game in frames.records if game.positions[0] == start]
    results = [
        [game.winner is Seat.FIRST for game in dice if game.winner and is_nim(game.card.rules)],
        better_player_won(game for game in games if game.card.rules == card.rules),
        better_player_won(game for game in games if is_nim(game.card.rules)),
    ]
    return [ClassWins(sum(won), len(won)) for won in results]


def better_player_won(records: Iterable[Record]) -> list[bool]:
    """For each whole game in which one player threw away less probability of winning."""
    better = ((record, _better_seat(record)) for record in records)
    return [seat is record.winner for record, seat in better if seat]


def _better_seat(record: Record) -> Seat | None:
    rules = record.card.rules
    if not rules.is_over(record.positions[-1]):
        return None
    lost = dict.fromkeys(Seat, 0.0)
    for ply, (at, to) in enumerate(pairwise(record.positions)):
        lost[Seat.to_move(ply)] += _thrown_away(rules, at, to)
    if record.challenge and record.computer:  # the choice of a seat is a move too
        lead = 2 * solver_for(rules).perfect(record.positions[0]) - 1
        lost[record.computer.other] += max(lead if record.computer is Seat.FIRST else -lead, 0)
    gap = lost[Seat.SECOND] - lost[Seat.FIRST]
    return None if abs(gap) <= GOOD_WITHIN else Seat.FIRST if gap > 0 else Seat.SECOND


@POSITIONS.remembers
def _thrown_away(rules: Rules, at: Position, to: Position) -> float:
    """What the move cost in probability of winning; nothing if it was good."""
    perfect = solver_for(rules).perfect
    loss = perfect(rules.as_played(at, to.operation)) - (1 - perfect(to))
    return loss if loss > GOOD_WITHIN else 0
