"""Who played one game better, whatever its luck and whoever won."""

from collections.abc import Iterable
from itertools import pairwise

from nimclass.records import Record
from nimclass.rules import Seat
from nimclass.solver import solver_for
from nimclass.solver.solver import GOOD_WITHIN


def better_player_won(records: Iterable[Record]) -> list[bool]:
    """For each whole game in which one player threw away less probability of winning."""
    better = ((record, _better_seat(record)) for record in records)
    return [seat is record.winner for record, seat in better if seat]


def _better_seat(record: Record) -> Seat | None:
    rules, perfect = record.card.rules, solver_for(record.card.rules).perfect
    if not rules.is_over(record.positions[-1]):
        return None
    lost = dict.fromkeys(Seat, 0.0)
    for ply, (at, to) in enumerate(pairwise(record.positions)):
        loss = perfect(rules.as_played(at, to.operation)) - (1 - perfect(to))
        lost[Seat.to_move(ply)] += loss * (loss > GOOD_WITHIN)
    if record.challenge and record.computer:  # the choice of a seat is a move too
        lead = 2 * perfect(record.positions[0]) - 1
        lost[record.computer.other] += max(lead if record.computer is Seat.FIRST else -lead, 0)
    gap = lost[Seat.SECOND] - lost[Seat.FIRST]
    return None if abs(gap) <= GOOD_WITHIN else Seat.FIRST if gap > 0 else Seat.SECOND
