"""Playing written positions through, to check each move."""

from nimclass.i18n import gettext as _
from nimclass.records.errors import NotationError
from nimclass.records.notation import parse_heaps, split_positions
from nimclass.rules import (
    MAX_STONES,
    Card,
    Heaps,
    IllegalMoveError,
    Position,
    Seat,
    check_start,
)


class Replayer:
    """Checks games of one card. Each distinct step is checked once, so large files are quick."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self._heaps: dict[str, Heaps] = {}
        self._starts: dict[str, Position] = {}
        self._steps: dict[tuple[Position, str], Position] = {}
        self._shared: dict[Position, Position] = {}
        self._over: dict[Position, bool] = {}

    def positions(self, text: str) -> tuple[Position, ...]:
        """The start and the position after each move. An empty text is the usual start."""
        start, *later = split_positions(text) or [""]
        if later and not start:
            parse_heaps(start)
        position = self._starts.get(start) or self._start(start)
        positions = [position]
        known = self._steps.get
        try:
            for part in later:
                position = known((position, part)) or self._step(position, part)
                positions.append(position)
        except IllegalMoveError as error:
            values = {"number": len(positions), "reason": error}
            raise IllegalMoveError(_("Move %(number)d. %(reason)s") % values) from None
        return tuple(positions)

    def winner(self, positions: tuple[Position, ...]) -> Seat | None:
        """Who won, if the moves reach the end."""
        last = positions[-1]
        if last not in self._over:
            self._over[last] = self.card.rules.is_over(last)
        return self.card.rules.winner(len(positions) - 1) if self._over[last] else None

    def _start(self, text: str) -> Position:
        heaps = parse_heaps(text) if text else self.card.heaps
        if text and len(heaps) == 1 and heaps[0] > MAX_STONES:
            raise NotationError(
                _(
                    "A heap holds up to %(most)d stones. If these are several heaps that the "
                    "spreadsheet joined into one number, type them again: 101, 234."
                )
                % {"most": MAX_STONES}
            )
        self._starts[text] = Position.of(check_start(self.card.rules, heaps or (0,)))
        return self._starts[text]

    def _step(self, position: Position, text: str) -> Position:
        heaps = self._heaps.get(text)
        if heaps is None:
            heaps = self._heaps[text] = parse_heaps(text)
        after = self.card.rules.follow(position, heaps)
        after = self._steps[position, text] = self._shared.setdefault(after, after)
        return after
