"""A round's wins by seat for each start, as they come in. No theory."""

from collections import Counter
from typing import NamedTuple

from experiments.lessons.selectors.agenda import experiment_of
from experiments.models import Round
from experiments.models.matches import BETWEEN_PUPILS, BY_HANDS
from nimclass.plans.rounds import smallest_first
from nimclass.report.first_player import MOST_STARTS
from nimclass.rules import Heaps, Seat
from nimclass.stats.outcomes import odds_of


class Split(NamedTuple):
    """Some finished games, parted by the seat that won."""

    first: int
    second: int

    @property
    def games(self) -> int:
        return self.first + self.second

    @property
    def first_share(self) -> float:
        return self.first / self.games if self.games else 0.0


class StartWins(NamedTuple):
    heaps: Heaps
    split: Split
    number: int = 0  # of a game that all pairs play at once

    @property
    def key(self) -> str:
        return "-".join(map(str, (self.number, *self.heaps)))

    @property
    def typed(self) -> list[int] | None:
        return [self.split.first, self.split.games] if self.split.games else None


def wins_by_start(round_: Round) -> list[StartWins]:
    """Each of the round's distinct starts, smallest first, with its games between pupils."""
    position = round_.card.rules.position
    counted = round_.matches.filter(BETWEEN_PUPILS, excluded=False, hints=False).exclude(winner="")
    wins = Counter((position(start), won) for start, won in counted.values_list("start", "winner"))
    starts = {position(start): start for start in smallest_first(round_.card, round_.starts)}
    return [
        StartWins(heaps, Split(wins[start, Seat.FIRST], wins[start, Seat.SECOND]))
        for start, heaps in starts.items()
    ]


def counted_by_hands(round_: Round) -> list[StartWins]:
    """Each game that all pairs play at once, with the numbers that were typed for it."""
    wins = Counter(round_.matches.filter(BY_HANDS).values_list("game_number", "winner"))
    return [
        StartWins(start, Split(wins[number, Seat.FIRST], wins[number, Seat.SECOND]), number)
        for number, start in enumerate(round_.planned.starts_for_all, start=1)
    ]


def dies_starts(round_: Round) -> list[tuple[StartWins, float]]:
    """The die's starts and the class's, each with the die's games and its exact probability."""
    rules, rounds = round_.card.rules, experiment_of(round_)[round_.planned.stage]
    alike = [each for each in rounds if each.card.rules == rules]
    played = (each.starts for each in alike if each.kind != Round.Kind.CHALLENGE)
    starts = {rules.position(start): start for own in played for start in own}
    rolled = {rules.position(each.heaps): each.split for each in wins_by_start(round_)}
    shown = list(dict.fromkeys([*rolled, *starts]))[:MOST_STARTS]
    return [
        (StartWins(heaps, rolled.get(start, Split(0, 0))), odds_of(rules, start).chance_first)
        for heaps in smallest_first(round_.card, (starts[start] for start in shown))
        for start in [rules.position(heaps)]
    ]
