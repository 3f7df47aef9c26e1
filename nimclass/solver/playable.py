"""Whether a class can play a game and have every move judged."""

from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from nimclass.caching import RESULTS
from nimclass.i18n import gettext as _
from nimclass.rules import MAX_STONES, Card, CardError, Position, Rules, check_start
from nimclass.solver.budget import time_limit, too_many_moves
from nimclass.solver.lookup import first_wins, solver_for

# A position of a game in play is judged while its players wait.
MOST_MOVES = 200_000
# CPU time for all the games of one file or form. Each alone may take a few seconds.
MOST_SECONDS = 20

T = TypeVar("T")


def solved_in_time(work: Callable[[], T]) -> T:
    """The result of `work`, which checks many starts and stores nothing. Raises TooLargeError."""
    refusal = _(
        "These games take too long to solve. Try fewer of them at a time, or smaller heaps."
    )
    with time_limit(MOST_SECONDS, refusal):
        return work()


def check_playable(card: Card) -> None:
    """Raises CardError or TooLargeError, with the reason, unless the card's start can be played."""
    rules, start = card.rules, card.start
    if (largest := max(card.heaps, default=0)) > rules.most_stones:
        message = _(
            "A heap of %(heap)d is too large to play: the limit is %(most)d. The explorer solves "
            "larger starts: open the game, saved with a smaller one, and type yours there."
        )
        raise CardError(message % {"heap": largest, "most": rules.most_stones})
    check_start(rules, card.heaps)
    if rules.goal is not None and rules.goal > MAX_STONES:
        raise CardError(
            _("A goal of %(goal)d is too large to play: the limit is %(most)d.")
            % {"goal": rules.goal, "most": MAX_STONES}
        )
    _check_solvable(rules, start)


@RESULTS.remembers
def _check_solvable(rules: Rules, start: Position) -> None:
    """A start that passes is remembered, so checking it again in a transaction solves nothing."""
    if rules.faces:
        first_wins(rules, start)
        return
    solver = solver_for(rules)
    few_win = solver.method(start).most_winning_moves(start) <= MOST_MOVES
    if not few_win and next(islice(rules.moves(start), MOST_MOVES, None), None):
        raise too_many_moves()
    if first_wins(rules, start):
        solver.depth(start)
