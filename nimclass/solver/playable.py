"""Whether a class can play a game and have every move judged."""

from nimclass.rules import Card, check_start
from nimclass.solver.solver import solver_for


def check_playable(card: Card) -> None:
    check_start(card.rules, card.heaps)
    solver_for(card.rules).wins(card.start)
