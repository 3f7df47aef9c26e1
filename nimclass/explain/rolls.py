"""A game with a roll, worked out from its end, and placed between luck and skill."""

from itertools import islice
from typing import NamedTuple

from nimclass.rules import Card, Heaps, Position, Rules
from nimclass.solver import roll_solver_for
from nimclass.solver.methods.rolls import within


class MappedPosition(NamedTuple):
    position: Position
    probability: float  # that the player to move wins, before the roll
    wins_in_nim: bool  # with no die, where a player may always take as many as it has faces


class AfterRoll(NamedTuple):
    rolls: range  # neighbouring ones that call for the same move
    best: Position
    probability: float  # of winning by that move


def probability_map(card: Card, most: int) -> list[MappedPosition]:
    """Up to `most` positions, nearest the end first, and the start last. Raises TooLargeError."""
    solver, start = roll_solver_for(card.rules), card.start.heaps
    solver.probabilities(start)
    shown = dict.fromkeys([*islice(within(start), 1, most), start] if start else [])
    return [
        MappedPosition(
            Position(heaps),
            solver.probabilities(heaps).perfect,
            solver.probabilities(heaps, with_roll=False).perfect == 1,
        )
        for heaps in shown
    ]


def after_each_roll(rules: Rules, heaps: Heaps) -> list[AfterRoll]:
    solver, found = roll_solver_for(rules), list[AfterRoll]()
    for roll in range(1, rules.faces + 1):
        if best := solver.quickest_move(Position(heaps, roll)):
            best = Position(best.heaps)
            first = found.pop().rolls.start if found and found[-1].best == best else roll
            found.append(AfterRoll(range(first, roll + 1), best, solver.worth(best)))
    return found


def better_player_wins(card: Card) -> tuple[float, float, float]:
    """How often perfect play beats random play, if they take turns to start: where the die makes
    every move, with a roll, and as Nim."""
    solver = roll_solver_for(card.rules)
    rolled, nim = (solver.probabilities(card.start.heaps, each) for each in (True, False))
    return 0.5, (rolled.own_turn + rolled.others_turn) / 2, (nim.own_turn + nim.others_turn) / 2
