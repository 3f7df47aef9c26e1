"""What every way of solving a game provides."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from nimclass.rules import Move, Position, Rules
from nimclass.solver.answers import Chance
from nimclass.solver.budget import LISTING_STEPS, STEPS_PER_MOVE, Budget
from nimclass.solver.methods.scores import Value, plies_of


class SolvingMethod(ABC):
    """Exact answers for the positions that it covers. None always means "ask another method".

    A method that covers a position covers all that can follow it. Methods take no locks: a table
    is only ever extended with final values, or replaced whole.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def covers(self, position: Position) -> bool:
        return True

    def covers_all(self, positions: Sequence[Position]) -> bool:
        """Whether it covers all `positions`, of which the last has every heap at its largest."""
        return self.covers(positions[-1])

    @abstractmethod
    def wins(self, position: Position) -> bool: ...

    def candidates(self, position: Position) -> Iterable[Move]:
        """Legal moves, each once, among which are all the winning ones."""
        return self.rules.moves(position)

    def winning_moves(self, position: Position) -> Counter[Position]:
        """Where the winning moves lead, and how many lead to each position."""
        budget = Budget(LISTING_STEPS)
        found: Counter[Position] = Counter()
        for move in self.candidates(position):
            budget.spend(STEPS_PER_MOVE + len(position.heaps) / 2)
            after = self.rules.play(position, move)
            if not self.wins(after):
                found[after] += 1
        return found

    def most_winning_moves(self, position: Position) -> float:
        """An upper bound on the winning moves of this position and of all that can follow."""
        return inf

    def plies(self, position: Position) -> int | None:
        """How many moves the game lasts when the winner hurries and the loser holds out."""
        return None

    def chance(self, position: Position) -> Chance | None:
        return None

    def is_joke(self, position: Position) -> bool | None:
        return None

    def simplest(self, position: Position) -> Position:
        """A position from which play goes exactly the same way, repeated moves aside."""
        return position

    def replies(self, position: Position) -> Iterator[Position]:
        """Where the moves lead. Of positions with the same `simplest`, one is enough."""
        return self.rules.next_positions(position)

    def fewest_plies(self, position: Position) -> int:
        """A lower bound on the number of moves in a game from this position."""
        return 0


class Theorem(SolvingMethod):
    """A method that has a formula for how long a lost position can be held."""

    @abstractmethod
    def plies_when_lost(self, position: Position) -> int: ...

    def plies(self, position: Position) -> int | None:
        if not self.covers(position):
            return None
        if not self.wins(position):
            return self.plies_when_lost(position)
        lengths = (self.plies_when_lost(after) + 1 for after in self.winning_moves(position))
        return min(lengths, default=0)


class ValueMethod(SolvingMethod):
    """A method that finds a position's whole `Value`, and reads every answer from it."""

    @abstractmethod
    def value(self, position: Position) -> Value | None:
        """None if the method does not cover the position."""

    def covers(self, position: Position) -> bool:
        return self.value(position) is not None

    def wins(self, position: Position) -> bool:
        value = self.value(position)
        assert value is not None
        return value[0] < 0

    def plies(self, position: Position) -> int | None:
        return plies_of(value[0]) if (value := self.value(position)) else None

    def chance(self, position: Position) -> Chance | None:
        return Chance(value[1], exact=True) if (value := self.value(position)) else None

    def is_joke(self, position: Position) -> bool | None:
        return value[2] if (value := self.value(position)) else None
