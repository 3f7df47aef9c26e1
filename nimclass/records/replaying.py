"""Playing written positions through, to check each move."""

from functools import cache
from itertools import accumulate

from nimclass.i18n import gettext as _
from nimclass.records.errors import NotationError
from nimclass.records.notation import converted_reason, parse_heaps, split_positions
from nimclass.records.tables import Converted
from nimclass.rules import MAX_STONES, Card, IllegalMoveError, Position, Seat, check_start


class Replayer:
    """Checks games of one card. Each distinct step is checked once, so large files are quick."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self._shared: dict[Position, Position] = {}
        self._heaps = cache(parse_heaps)
        self._start = cache(self._check_start)
        self._step = cache(self._check_step)
        self._winner = cache(self._find_winner)

    def positions(self, text: str) -> tuple[Position, ...]:
        """The start and the position after each move. An empty text is the usual start."""
        if isinstance(text, Converted):
            raise NotationError(converted_reason(text))
        start, *later = split_positions(text) or [" ".join(map(str, self.card.heaps))]
        positions: list[Position] = []
        try:
            positions += accumulate(later, self._step, initial=self._start(start))
        except IllegalMoveError as error:
            values = {"number": len(positions), "reason": error}
            raise IllegalMoveError(_("Move %(number)d. %(reason)s") % values) from None
        return tuple(positions)

    def winner(self, positions: tuple[Position, ...]) -> Seat | None:
        """Who won, if the moves reach the end."""
        return self._winner(positions[-1], len(positions) - 1)

    def _check_start(self, text: str) -> Position:
        heaps = parse_heaps(text)
        if len(heaps) == 1 and heaps[0] > MAX_STONES:
            raise NotationError(
                _(
                    "A heap holds up to %(most)d stones. If these are several heaps that the "
                    "spreadsheet joined into one number, type them again: 101, 234."
                )
                % {"most": MAX_STONES}
            )
        return Position.of(check_start(self.card.rules, heaps or (0,)))

    def _check_step(self, position: Position, text: str) -> Position:
        after = self.card.rules.follow(position, self._heaps(text))
        return self._shared.setdefault(after, after)

    def _find_winner(self, last: Position, moves_made: int) -> Seat | None:
        rules = self.card.rules
        return rules.winner(moves_made) if rules.is_over(last) else None
