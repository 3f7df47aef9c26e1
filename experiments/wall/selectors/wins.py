"""A round's wins by seat for each start, as they come in. No theory."""

from collections import Counter
from typing import NamedTuple

from experiments.models import Round
from experiments.models.matches import BETWEEN_PUPILS
from nimclass.rules import Heaps, Seat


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
    times: int  # how often the round lists this start


def wins_by_start(round_: Round) -> list[StartWins]:
    """Each of the round's distinct starts, smallest first, with its games between pupils."""
    position = round_.card.rules.position
    counted = round_.matches.filter(BETWEEN_PUPILS, excluded=False, hints=False).exclude(winner="")
    wins = Counter((position(start), won) for start, won in counted.values_list("start", "winner"))
    times = Counter(map(position, round_.starts))
    starts = {position(start): start for start in reversed(round_.starts)}
    return [
        StartWins(
            starts[start], Split(wins[start, Seat.FIRST], wins[start, Seat.SECOND]), times[start]
        )
        for start in sorted(starts, key=lambda start: (sum(start.heaps), start))
    ]
