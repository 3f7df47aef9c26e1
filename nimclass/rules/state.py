"""A game in progress: the one place that knows whose turn it is and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from random import Random

from nimclass.rules.offers import Offer
from nimclass.rules.position import Heaps, Position, Seat, format_heaps, heaps_after
from nimclass.rules.ruleset import Rules

MOST_MOVES_TRIED = 20_000


@dataclass(frozen=True, slots=True, eq=False)
class GameState:
    """Each move gives a new state. Only `rules` makes or reads a position and its memory."""

    rules: Rules
    heaps: Heaps  # as they lie on the board, an emptied one as 0
    position: Position
    turn: Seat

    @classmethod
    def start(cls, rules: Rules, heaps: Sequence[int], turn: Seat = Seat.FIRST) -> "GameState":
        return cls(rules, tuple(heaps), rules.position(heaps), turn)

    @classmethod
    def history(
        cls, rules: Rules, boards: Sequence[Sequence[int]], operations: Sequence[str] = ()
    ) -> list["GameState"]:
        """The state at each board of a logged game: its start, then what each move left.

        `operations` has the `operation` of each state but the first.
        """
        states = [cls.start(rules, boards[0])]
        for heaps, operation in zip_longest(boards[1:], operations[: len(boards) - 1]):
            states.append(states[-1].after(heaps, operation or ""))
        return states

    @classmethod
    def resume(
        cls,
        rules: Rules,
        previous: Sequence[int],
        heaps: Sequence[int],
        operations: Sequence[str],
        turn: Seat,
    ) -> "GameState":
        """A game in the middle, from its last two boards and its position's `operations`."""
        before = rules.position(previous)._replace(operations=tuple(operations[:-1]))
        position = rules.arrive(before, heaps, operations[-1] if operations else "")
        return cls(rules, tuple(heaps), position, turn)

    def rolled(self, seed: str, ply: int, computer: Seat | None) -> "GameState":
        """With the mover's roll, if the game has one. Asking again gives the same roll.

        Given the computer's seat, a person who chooses theirs gets the same rolls from either.
        """
        if not self.rules.faces:
            return self
        rng = Random(f"{seed} {ply ^ (computer is Seat.FIRST)}")
        return replace(self, position=self.rules.rolled(self.position, rng))

    @property
    def roll(self) -> int:
        """What the mover has rolled; 0 if nothing."""
        return self.position.limited_by if self.rules.faces else 0

    @property
    def last_roll(self) -> str:
        return self.operation if self.rules.faces else ""

    @property
    def operation(self) -> str:
        """The name or the roll of the move that led here, where a log needs it."""
        return self.position.operation

    @property
    def winner(self) -> Seat | None:
        if not self.rules.is_over(self.position):
            return None
        return self.turn.other if self.rules.last_mover_wins(self.position) else self.turn

    @property
    def offers(self) -> list[Offer]:
        return self.rules.offers(self.heaps, self.position)

    def __str__(self) -> str:
        """The heaps that count, as they lie: (3, 1)."""
        return format_heaps(self.rules.laid_out(self.heaps))

    def written_move(self, after: "GameState") -> str:
        """What a move from here leaves; with its operation, (4, 2) {*2}, if that is in doubt."""
        in_doubt = self.rules.is_ambiguous(self.position, after.position)
        return f"{after} {{{after.operation}}}" if in_doubt else str(after)

    def play(self, heaps: Sequence[int], operation: str = "") -> "GameState":
        """The state after the move that leaves `heaps`. Raises IllegalMoveError."""
        return self._next(heaps, self.rules.follow(self.position, heaps, operation))

    def after(self, heaps: Sequence[int], operation: str = "") -> "GameState":
        """As `play`, without the check, for a move that is known to be legal."""
        return self._next(heaps, self.rules.arrive(self.position, heaps, operation))

    def move_to(self, position: Position) -> "GameState":
        """The state at `position`, one legal move away, with every heap left in its place."""
        if self.rules.is_number_game:
            return self._next(position.heaps, position)
        heaps = self.heaps
        places = sorted((index for index, heap in enumerate(heaps) if heap), key=heaps.__getitem__)
        for move in islice(self.rules.moves(self.position), MOST_MOVES_TRIED):
            if self.rules.play(self.position, move) == position:
                placed = tuple(sorted((places[index], parts) for index, parts in move))
                return self._next(heaps_after(heaps, placed), position)
        return self._next(position.heaps, position)

    def _next(self, heaps: Sequence[int], position: Position) -> "GameState":
        return GameState(self.rules, tuple(heaps), position, self.turn.other)
