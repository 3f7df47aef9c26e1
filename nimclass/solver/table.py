"""The exam's table: who wins from each start of a row such as (7, S), and how soon."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nimclass.i18n import pgettext
from nimclass.rules import Card, Heaps, Seat
from nimclass.solver.budget import require_sure_winner
from nimclass.solver.lookup import solver_for


class SolvedStart(NamedTuple):
    heaps: Heaps  # as given
    winner: Seat
    moves_to_win: int | None
    blunder: bool  # some first move lets the second player win with exactly one move

    @property
    def label(self) -> str:
        return label_of(self.winner is Seat.FIRST, self.moves_to_win)

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"heaps": list(self.heaps), "winner": self.winner.value}


def label_of(mover_wins: bool, moves_to_win: int | None) -> str:
    """As teachers label a position: W2 (В2) is won in two moves, L1 (П1) is lost in one."""
    letter = pgettext("won position", "W") if mover_wins else pgettext("lost position", "L")
    return letter if moves_to_win is None else f"{letter}{moves_to_win}"


def solve_table(card: Card, starts: Sequence[Heaps]) -> list[SolvedStart]:
    """A row for each of `starts`, which differ in one heap and go up by it."""
    require_sure_winner(card.rules)
    for end in (starts[0], starts[-1]):  # if these are good, so are those between
        card.starting_from(end)
    wins, moves, blunders = solver_for(card.rules).outlooks(starts)
    seats = (Seat.SECOND, Seat.FIRST)
    winners = [seats[first_wins] for first_wins in wins]
    return [*map(SolvedStart._make, zip(starts, winners, moves, blunders, strict=True))]
