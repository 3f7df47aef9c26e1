"""Playing written positions through, to check each move."""

import re
from functools import cache
from itertools import accumulate
from operator import attrgetter

from nimclass.i18n import gettext as _
from nimclass.records.errors import CellError, NotationError
from nimclass.records.notation import converted_reason, parse_heaps, parse_move, split_positions
from nimclass.records.tables import Converted
from nimclass.rules import (
    Card,
    GameState,
    IllegalMoveError,
    Position,
    Seat,
    check_start,
)
from nimclass.rules.errors import RollError


class Replayer:
    """Checks games of one card. Each distinct step is checked once, so large files are quick."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self._shared: dict[tuple[Position, Seat], GameState] = {}
        self._move = cache(parse_move)
        self._start = cache(self._check_start)
        self._step = cache(self._check_step)
        self._winner = cache(attrgetter("winner"))

    def replay(self, text: str, rolls: str = "") -> tuple[tuple[Position, ...], Seat | None]:
        """Every position, and the winner if they reach the end. No text is the usual start."""
        if isinstance(text, Converted):
            raise NotationError(converted_reason(text))
        start, *later = split_positions(text) or [" ".join(map(str, self.card.heaps))]
        if self.card.rules.faces and rolls.strip():
            later = _with_rolls(later, rolls)
        states: list[GameState] = []
        try:
            states += accumulate(later, self._step, initial=self._start(start))
        except IllegalMoveError as error:
            reason = _("Move %(number)d. %(reason)s") % {"number": len(states), "reason": error}
            if isinstance(error, RollError):
                raise CellError("rolls", reason) from None
            raise IllegalMoveError(reason) from None
        return tuple([state.position for state in states]), self._winner(states[-1])

    def _check_start(self, text: str) -> GameState:
        rules = self.card.rules
        heaps = rules.laid_out(parse_heaps(text))
        if len(heaps) == 1 and heaps[0] > rules.most_stones:
            raise NotationError(
                _(
                    "A heap holds up to %(most)d stones. If these are several heaps that the "
                    "spreadsheet joined into one number, type them again: 101, 234."
                )
                % {"most": rules.most_stones}
            )
        return GameState.start(rules, check_start(rules, heaps or (0,)))

    def _check_step(self, state: GameState, text: str) -> GameState:
        after = state.play(*self._move(text))
        return self._shared.setdefault((after.position, after.turn), after)


def _with_rolls(moves: list[str], text: str) -> list[str]:
    """Each move's text with its roll as its operation: “11 {4}”."""
    # A spreadsheet may have made 4.0 of one roll, and 4.2 of “4,2”.
    rolls = re.findall("[0-9]+", text.strip().removesuffix(".0"))
    if len(rolls) != len(moves) or re.search(r"[^0-9\s,;.>→]", text):
        reason = _(
            "Write one roll for each move, with spaces between them. "
            "Moves: %(moves)d. Rolls: %(rolls)d."
        )
        raise CellError("rolls", reason % {"moves": len(moves), "rolls": len(rolls)})
    return [f"{move} {{{roll}}}" for move, roll in zip(moves, rolls, strict=True)]
