"""A match as the page's board needs it."""

from typing import Any

from experiments.models import Match

Board = dict[str, Any]


def board_of(match: Match) -> Board:
    """The match as JSON for the board: the same for both players, with no text to translate."""
    state = match.state
    return {
        "id": match.pk,
        "version": match.version,
        "start": match.start,
        "previous": match.previous_heaps,
        "heaps": match.heaps,
        "look": state.rules.look,
        "operation": state.operation,
        "roll": state.roll if match.in_play and not match.dice else 0,
        "rolled": "" if match.dice else state.last_roll,
        "turn": state.turn,
        "status": match.status,
        "winner": match.winner,
        "stop": match.stop,
        "quitter": match.quitter,
        "offers": state.offers if match.in_play and not match.dice else [],
    }
