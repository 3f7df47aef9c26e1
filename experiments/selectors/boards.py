"""A match as the page's board needs it."""

from typing import Any

from experiments.models import Match
from nimclass.solver import LEVELS, Level, solver_for

Board = dict[str, Any]


def computer_level(key: str) -> Level:
    return next((level for level in LEVELS if level.key == key), LEVELS[0])


def board_of(match: Match) -> Board:
    """The same for both players, and in no language."""
    rules, position = match.round.card.rules, match.position
    board = {
        "id": match.pk,
        "version": match.version,
        "start": match.start,
        "previous": match.previous_heaps,
        "heaps": match.heaps,
        "turn": match.turn,
        "status": match.status,
        "winner": match.winner,
        "offers": rules.offers(match.heaps, position.last_take) if match.in_play else [],
    }
    if match.hints and match.in_play:
        board["hint"] = [after.heaps for after in solver_for(rules).winning_moves(position)[:1]]
    return board
