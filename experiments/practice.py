"""A practice game against the computer. Nothing is stored: the page sends the moves so far."""

from collections.abc import Sequence
from random import Random

from django.utils.translation import gettext as _

from experiments.layout import lay_out
from nimclass.rules import Card, Position, Seat
from nimclass.rules.position import format_heaps
from nimclass.solver import Level, choose_move, solver_for


class Practice:
    def __init__(self, card: Card, seat: Seat, moves: Sequence[Sequence[int]] = ()) -> None:
        """`seat` is the person's. Each move is the heaps that it left, as they lie on the board."""
        self.rules = card.rules
        self.seat = seat
        self.boards = [list(card.heaps)]
        self.position = card.start
        for heaps in moves:
            self._play(heaps)

    def _play(self, heaps: Sequence[int]) -> None:
        self.position = self.rules.follow(self.position, heaps)
        self.boards.append(list(heaps))

    @property
    def winner(self) -> Seat | None:
        over = self.rules.is_over(self.position)
        return self.rules.winner(len(self.boards) - 1) if over else None

    def _laid_out(self, after: Position) -> list[int]:
        return lay_out(self.rules, self.boards[-1], self.position, after)

    def let_computer_move(self, level: Level, rng: Random) -> None:
        if Seat.to_move(len(self.boards) - 1) is not self.seat and self.winner is None:
            self._play(self._laid_out(choose_move(self.rules, self.position, level.skill, rng)))

    def hint(self) -> dict[str, str]:
        """How the person stands, and a winning move for those who ask for more."""
        winning = solver_for(self.rules).winning_moves(self.position)
        if not winning:
            return {"standing": _("This position is losing. Play on: the computer may slip.")}
        heaps = format_heaps([heap for heap in self._laid_out(winning[0]) if heap])
        return {
            "standing": _("There is a winning move here."),
            "move": _("Leave %(heaps)s.") % {"heaps": heaps},
        }
