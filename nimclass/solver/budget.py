"""The solver counts its work instead of timing it, so a refusal never depends on the machine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.rules import Rules

# A step is about a microsecond on a modest laptop: a few lines of Python, or this many array cells.
CELLS_PER_STEP = 250
STEPS_PER_MOVE = 5  # making one move by the rules and looking up where it leads
STEPS_PER_QUESTION = 20  # asking who wins a position, and how soon

TABLE_STEPS = 2_500_000
SEARCH_STEPS = 4_000_000
SMALL_GAME_STEPS = 10_000_000  # for a search that is known beforehand to be of a small game
NUMBER_STEPS = 3_500_000
BLUNDER_STEPS = 5_000_000
LISTING_STEPS = 2_500_000
ESTIMATE_STEPS = 1_500_000
STEPS_BETWEEN_TIME_CHECKS = 10_000

_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class TooLargeError(NimclassError):
    """An exact answer would take more work than the solver allows itself."""


class EndlessGameError(TooLargeError):
    """A number game can return to a position, or need never end."""


class NoSureWinnerError(TooLargeError):
    """The question needs a sure winner, and the game has a roll."""


def require_sure_winner(rules: Rules) -> None:
    if rules.faces:
        raise NoSureWinnerError(
            _(
                "This needs a game with a sure winner. In a game with a roll of the die, even "
                "perfect play can lose to bad luck."
            )
        )


def too_many_positions() -> TooLargeError:
    return TooLargeError(
        _(
            "This game is too large to solve exactly: no known rule covers it, and it has too many "
            "positions to check one by one. Try fewer or smaller heaps."
        )
    )


def too_many_moves() -> TooLargeError:
    return TooLargeError(
        _(
            "This game is too large to solve exactly: it has too many moves to check one by one. "
            "Try fewer or smaller heaps."
        )
    )


class Budget:
    """The steps that one piece of solving may still take. `spend` raises TooLargeError past it."""

    def __init__(self, steps: float) -> None:
        self.left = self._check_below = steps

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < self._check_below:
            if self.left < 0:
                raise too_many_moves()
            check_time()
            self._check_below = max(self.left - STEPS_BETWEEN_TIME_CHECKS, 0)


class _OutOfTimeError(Exception):
    """Not a TooLargeError, which a method would remember as a fact about the game."""


@contextmanager
def time_limit(seconds: float, refusal: str) -> Iterator[None]:
    """Bounds the CPU time of many questions together. Past it, raises TooLargeError(refusal)."""
    token = _deadline.set(time.thread_time() + seconds)
    try:
        yield
    except _OutOfTimeError:
        raise TooLargeError(refusal) from None
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if (deadline := _deadline.get()) is not None and time.thread_time() > deadline:
        raise _OutOfTimeError
