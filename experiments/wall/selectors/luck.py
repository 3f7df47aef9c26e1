"""The same stones played in three ways, on one line from luck to skill."""

from typing import Any, NamedTuple

from experiments.lessons.selectors.agenda import experiment_of
from experiments.lessons.selectors.explaining import round_with_a_roll
from experiments.models import Round
from experiments.results.selectors import Selection
from nimclass.explain.rolls import better_player_wins
from nimclass.stats.better_player import three_ways

# With fewer, luck alone would often put the class's own marks in the wrong order.
FEWEST_TO_PLACE = 12


class PlacedGame(NamedTuple):
    wins: float  # how often perfect play beats random play
    # In the class's own games: the better player's wins, or with the die alone the first's.
    won: int
    games: int

    @property
    def place(self) -> float:
        return _place(self.wins)

    @property
    def has_enough(self) -> bool:
        return self.games >= FEWEST_TO_PLACE

    @property
    def our_share(self) -> float:
        return self.won / self.games

    @property
    def our_place(self) -> float:
        return _place(self.our_share)


def _place(wins: float) -> float:
    """The line runs from half of the games to all of them."""
    return max(2 * wins - 1, 0)


def luck_to_skill(round_: Round) -> dict[str, Any]:
    """The `card` of the game with a roll, and the `games`: the die alone, that one, and Nim."""
    card = (round_with_a_roll(round_) or round_).card
    rounds = [each for own in experiment_of(round_).values() for each in own]
    ours = three_ways(Selection([round_.lesson], rounds).analysis, card)
    placed = zip(better_player_wins(card), ours, strict=True)
    return {"card": card, "games": [PlacedGame(wins, *own) for wins, own in placed]}
