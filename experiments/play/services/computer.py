"""Choosing the computer's moves and the die's. `moves` stores them."""

import random

from experiments.models import Match, Round
from nimclass.rules import GameState
from nimclass.solver import DIE, LEVELS

dice = random.Random()


def owes_move(match: Match) -> bool:
    """This is the only record of a reply that is owed, so a restart or a pause loses none."""
    is_to_move = match.in_play and match.turn is match.computer
    return is_to_move and match.round.state == Round.State.PLAYING


def choose(state: GameState, level: str = "") -> GameState:
    """The state after a move at this level. With none it is the die's, and nothing is solved."""
    return state.move_to(LEVELS.get(level, DIE).move(state.rules, state.position, dice))
