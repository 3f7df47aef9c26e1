"""The computer's replies: chosen in the solver's pool, and committed along with pupils' moves."""

import logging
from collections.abc import Sequence

from experiments.live.workers import Batch, move_worker, solver_pool
from experiments.models import Match
from experiments.play.services import computer
from experiments.play.services.moves import (
    MoveOutcome,
    MoveRequest,
    Result,
    computers_move,
    play_moves,
)

logger = logging.getLogger(__name__)


def play_and_reply(requests: Sequence[MoveRequest]) -> list[MoveOutcome]:
    """As `play_moves`. The computer's replies follow later."""
    outcomes = play_moves(requests)
    for request, outcome in zip(requests, outcomes, strict=True):
        reply_if_owed(outcome.match)
        if request.attendance and outcome.result is Result.SAVED:
            request.attendance.lesson.note_activity()
    return outcomes


move_batch = Batch(move_worker, play_and_reply)


def reply_if_owed(match: Match | None) -> None:
    """Returns at once. However often it is called, the match's version lets only one reply in."""
    if match and computer.owes_move(match):
        solver_pool.submit(_reply, match)


def _reply(match: Match) -> None:
    try:
        move_batch.submit(computers_move(match))
    except Exception:
        logger.exception("The computer could not choose a move")
