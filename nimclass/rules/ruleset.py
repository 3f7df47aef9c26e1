"""The rules of a game, apart from its name and its start."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules.errors import IllegalMoveError
from nimclass.rules.offers import Offer
from nimclass.rules.position import Move, Position, Seat, heaps_after
from nimclass.rules.rule import Rule
from nimclass.rules.taking import TakeRelative


@dataclass(frozen=True)
class Rules:
    """Hashable; two cards that spell the same moves in another order have equal rules."""

    kinds: tuple[Rule, ...]
    misere: bool = False
    goal: int | None = None

    @cached_property
    def remembers_take(self) -> bool:
        return isinstance(self.kinds[0], TakeRelative)

    def moves(self, position: Position) -> Iterator[Move]:
        """Each legal move once, lazily. Equal heaps count separately."""
        if self._goal_reached(position.heaps):
            return
        if len(self.kinds) == 1:
            yield from self.kinds[0].moves(position)
            return
        seen = set()
        for kind in self.kinds:
            for move in kind.moves(position):
                if move not in seen:
                    seen.add(move)
                    yield move

    def play(self, position: Position, move: Move) -> Position:
        return self._arrive(position, heaps_after(position.heaps, move))

    def successors(self, position: Position) -> Counter[Position]:
        """Each position one move away, and how many moves lead to it."""
        return Counter(self.play(position, move) for move in self.moves(position))

    def follow(self, position: Position, heaps: Iterable[int]) -> Position:
        """The position after the move that leaves `heaps`, given in any order."""
        after = self._arrive(position, heaps)
        if self._goal_reached(position.heaps) or not any(
            kind.allows(position, after.heaps) for kind in self.kinds
        ):
            if self.is_over(position):
                message = _("The game was already over at %(before)s, so %(after)s cannot follow.")
            else:
                message = _("The rules allow no move from %(before)s to %(after)s.")
            raise IllegalMoveError(message % {"before": position, "after": after})
        return after

    def is_over(self, position: Position) -> bool:
        return next(self.moves(position), None) is None

    def winner(self, moves_made: int) -> Seat:
        """Who has won a game that is over after this many moves."""
        stuck = Seat.to_move(moves_made)
        return stuck if self.misere else stuck.other

    def offers(self, heaps: Sequence[int], last_take: int = 0) -> list[Offer]:
        if self._goal_reached(heaps):
            return []
        return [kind.offer(heaps, last_take) for kind in self.kinds]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "moves": [kind.to_json() for kind in self.kinds],
            "last_move": "loses" if self.misere else "wins",
        }
        if self.goal is not None:
            data["goal"] = self.goal
        return data

    def _goal_reached(self, heaps: Sequence[int]) -> bool:
        return self.goal is not None and sum(heaps) >= self.goal

    def _arrive(self, position: Position, heaps: Iterable[int]) -> Position:
        after = Position.of(heaps)
        if self.remembers_take:
            return Position(after.heaps, sum(position.heaps) - sum(after.heaps))
        return after
