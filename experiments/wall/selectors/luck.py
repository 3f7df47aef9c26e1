"""The same stones played in three ways, on one line from luck to skill."""

from typing import Any, NamedTuple

from experiments.lessons.selectors.agenda import experiment_of
from experiments.lessons.selectors.explaining import round_with_a_roll
from experiments.matches.selectors import match_records
from experiments.models import Match, Round
from nimclass.explain.rolls import better_player_wins
from nimclass.records import Record
from nimclass.rules import Seat
from nimclass.rules.amounts import as_range
from nimclass.stats.better_player import better_player_won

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
    def our_place(self) -> float:
        return _place(self.won / self.games)


def _place(wins: float) -> float:
    """The line runs from half of the games to all of them."""
    return max(2 * wins - 1, 0)


def luck_to_skill(round_: Round) -> dict[str, Any]:
    """The `card` of the game with a roll, and the `games`: the die alone, that one, and Nim."""
    card = (round_with_a_roll(round_) or round_).card
    rules, rounds = card.rules, [r for own in experiment_of(round_).values() for r in own]
    with_roll = [each for each in rounds if each.card.rules == rules]
    as_nim = [
        each
        for each in rounds
        if as_range(each.card.rules.only_take) == range(1, rules.faces + 1)
        and each.card.rules.misere == rules.misere
    ]

    def finished(among: list[Round], dice: bool = False) -> list[Record]:
        games = Match.objects.filter(round__in=among, dice=dice, hints=False, excluded=False)
        return [r for r in match_records(games.exclude(winner="")) if r.positions[0] == card.start]

    results = [
        [game.winner is Seat.FIRST for game in finished(as_nim, dice=True)],
        *(better_player_won(finished(own)) for own in (with_roll, as_nim)),
    ]
    placed = zip(better_player_wins(card), results, strict=True)
    return {"card": card, "games": [PlacedGame(wins, sum(won), len(won)) for wins, won in placed]}
