"""One played game: the unit that files, the database and the statistics share."""

from dataclasses import dataclass, field
from enum import StrEnum

from nimclass.rules import Card, Position, Seat


class Stage(StrEnum):
    """Before or after the strategy was discussed."""

    BEFORE = "before"
    AFTER = "after"


@dataclass(frozen=True, slots=True)
class Record:
    """A game whose moves are known to be legal. One pupil has one spelling across records."""

    card: Card
    first: str  # empty, with `second`, for an unnamed pair
    second: str
    positions: tuple[Position, ...]  # the start, then the position after each move
    winner: Seat | None  # None: unfinished. A finished game may lack its later moves.
    round: str = ""
    stage: Stage | None = None
    computer: Seat | None = None
    hints: bool = False
    id: str = ""
    lesson: str = ""
    excluded: bool = False
    simulated: bool = False
    dice: bool = False  # a die chose every move
    challenge: bool = False  # the pupil chose the seat, and played the perfect computer
    level: str = ""  # the computer's
    from_home: bool = False
    first_group: str = ""  # the group that the pupil is in
    second_group: str = ""
    # The file's other columns, each as its heading and its cell, if that is not empty.
    own_cells: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    # A “before” game whose rules an earlier lesson had explained. Files do not hold this.
    taught: bool = False

    @property
    def counted_stage(self) -> Stage | None:
        """A game with no stage counts as “before”, and one that was `taught` in neither stage."""
        return None if self.taught else self.stage or Stage.BEFORE

    @property
    def rolls(self) -> str:
        """As a file has them; empty in a game with no roll."""
        moves = self.positions[1:] if self.card.rules.faces else ()
        return " ".join(after.operation for after in moves)

    def player(self, seat: Seat) -> str:
        return self.first if seat is Seat.FIRST else self.second
