"""The answers for a game with a roll, which are probabilities."""

from collections import Counter
from math import ceil

from nimclass.rules import Heaps, Position
from nimclass.solver.answers import Chance
from nimclass.solver.methods.rolls import Probabilities, probabilities
from nimclass.solver.solver import Solver

GOOD_WITHIN = 0.01  # of the best move's probability
_ROUNDING = 1e-12


class RollSolver(Solver):
    """Its winning moves are the best ones that the position's roll allows.

    Whatever needs a sure winner raises NoSureWinnerError.
    """

    def probabilities(self, heaps: Heaps, with_roll: bool = True) -> Probabilities:
        """Without the roll, a player may always take as many as the die has faces."""
        rolls = range(1 if with_roll else self.rules.faces, self.rules.faces + 1)
        return probabilities(heaps, rolls, self.rules.misere)

    def perfect(self, position: Position) -> float:
        if position.limited_by:
            return max(map(self.worth, self.rules.next_positions(position)))
        return self.probabilities(position.heaps).perfect

    def worth(self, left: Position) -> float:
        """The probability of winning for whoever has left this, under perfect play."""
        return 1 - self.probabilities(left.heaps).perfect

    def good_moves(self, position: Position, within: float = GOOD_WITHIN) -> Counter[Position]:
        """Where the moves lead that are nearly as good as the best, and how many lead there."""
        moves = self.rules.successors(position)
        worth = {to: self.worth(to) for to in moves}
        least = max(worth.values(), default=0) - within - _ROUNDING
        return Counter({to: count for to, count in moves.items() if worth[to] >= least})

    def winning_successors(self, position: Position) -> Counter[Position]:
        return self.good_moves(position, within=0)

    def _quickest_move(self, position: Position) -> Position | None:
        return min(self.winning_successors(position), default=None)

    def sight_needed(self, position: Position) -> float:
        stones = sum(position.heaps) - self.rules.misere
        return 1 if stones <= position.limited_by else 1 + ceil(stones / self.rules.faces)

    def moves_to_win(self, position: Position) -> None:
        return None

    def _chance(self, position: Position) -> Chance:
        return Chance(self.probabilities(position.heaps).random, exact=True)

    def is_joke(self, position: Position) -> bool:
        return False
