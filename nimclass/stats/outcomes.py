"""Who wins: whether theory's favourite does, and how often the first player does."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from math import fsum
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nimclass.caching import RESULTS, cached_property
from nimclass.records import Record
from nimclass.rules import Card, Position, Rules, Seat
from nimclass.solver import TooLargeError, solver_for, sure_winner
from nimclass.solver.answers import DEEPEST
from nimclass.stats.binomial import clopper_pearson, upper_tail
from nimclass.stats.evidence import Finding, finding
from nimclass.stats.frames import Frames


class Odds(NamedTuple):
    """What theory says about a start."""

    favourite: Seat | None  # None in a game with a roll
    perfect_first: float
    chance_first: float  # under random play
    exact: bool
    joke: bool

    @property
    def chance(self) -> float:
        """The chance that the favourite wins under random play."""
        return self.chance_first if self.favourite is Seat.FIRST else 1 - self.chance_first

    @property
    def testable(self) -> bool:
        """Whether a game from this start is a trial of `outcomes`."""
        return bool(self.favourite) and self.exact and not self.joke and 0 < self.chance_first < 1


@dataclass(frozen=True)
class Start:
    """The finished games between two pupils from one start of one game."""

    card: Card  # its heaps are this start's, ascending
    n: int
    first_wins: int
    odds: Odds

    @property
    def game(self) -> str:
        return self.card.label

    @property
    def interval(self) -> tuple[float, float]:
        return clopper_pearson(self.first_wins, self.n)

    @property
    def favourite_wins(self) -> int:
        return self.first_wins if self.odds.perfect_first else self.n - self.first_wins

    @cached_property
    def distance(self) -> int:
        """From the end. A start that is too large to ask counts as far."""
        with suppress(TooLargeError):
            return distance(self.card.rules, self.card.start) if self.odds.exact else DEEPEST
        return DEEPEST

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "heaps": list(self.card.heaps),
            "n": self.n,
            "first_wins": self.first_wins,
            "theory": self.odds.favourite and self.odds.favourite.value,
            "perfect_first": self.odds.perfect_first,
            "chance_first": self.odds.chance_first,
            "chance_exact": self.odds.exact,
            "interval": list(self.interval),
        }


@dataclass(frozen=True)
class SeatWins:
    """The finished games of `outcomes` from all the starts that favour one seat."""

    n: int
    first_wins: int
    expected: float  # the first player's wins under random play, on average

    @property
    def interval(self) -> tuple[float, float]:
        return clopper_pearson(self.first_wins, self.n)

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "interval": list(self.interval)}


@RESULTS.remembers
def odds_of(rules: Rules, start: Position) -> Odds:
    solver = solver_for(rules)
    chance = solver.chance(start)
    favourite = sure_winner(rules, start)
    return Odds(favourite, solver.perfect(start), chance.value, chance.exact, solver.is_joke(start))


def distance(rules: Rules, position: Position) -> int:
    """The winner's own moves against the longest defence, capped as the solver's depth is."""
    solver = solver_for(rules)
    if solver.wins(position):
        return solver.depth(position)
    deepest = 0
    for after in rules.successors(position):
        deepest = max(deepest, solver.depth(after))
        if deepest == DEEPEST:
            break
    return deepest


def outcome_trials(frames: Frames) -> pd.DataFrame:
    """`game`, `hit`, `chance` and `finished` for each game that tests theory's favourite."""
    trials = []
    for game, record in enumerate(frames.records):
        odds = None if record.computer else odds_of(record.card.rules, record.positions[0])
        if odds and odds.testable:
            # Losers are the ones who walk away, so a game given up is finished by chance.
            hit = record.winner is odds.favourite if record.winner else _favourites_chance(record)
            trials.append((game, hit, odds.chance, bool(record.winner)))
    columns = [("game", int), ("hit", float), ("chance", float), ("finished", bool)]
    return pd.DataFrame(np.array(trials, dtype=columns))


def _favourites_chance(record: Record) -> float:
    """The chance that the start's favourite wins by random play from where the game stopped."""
    rules, positions = record.card.rules, record.positions
    chance = solver_for(rules).chance(positions[-1]).value
    to_move = Seat.to_move(len(positions) - 1)
    return chance if to_move is odds_of(rules, positions[0]).favourite else 1 - chance


def outcomes(trials: pd.DataFrame) -> Finding:
    finished = trials[trials["finished"]]
    counted = finding(finished["hit"], finished["chance"])
    return replace(
        counted,
        log10_evidence=finding(trials["hit"], trials["chance"]).log10_evidence,
        p_value=upper_tail(counted.hits, finished["chance"]),
    )


def seats(starts: Sequence[Start]) -> dict[Seat, SeatWins]:
    """The starts that test theory, pooled by the seat that wins with perfect play."""
    found = {}
    for seat in Seat:
        pooled = [each for each in starts if each.odds.testable and each.odds.favourite is seat]
        found[seat] = SeatWins(
            n=sum(each.n for each in pooled),
            first_wins=sum(each.first_wins for each in pooled),
            expected=fsum(each.n * each.odds.chance_first for each in pooled),
        )
    return found


def starts(frames: Frames) -> tuple[Start, ...]:
    # The rules are part of the key, so two games under one name stay apart.
    played: dict[tuple[str, Rules, Position], list[Record]] = defaultdict(list)
    for record in frames.finished_between_pupils:
        played[record.card.label, record.card.rules, record.positions[0]].append(record)
    found = []
    for (_label, rules, start), games in played.items():
        won = sum(game.winner is Seat.FIRST for game in games)
        card = replace(games[0].card, heaps=start.heaps)
        found.append(Start(card, len(games), won, odds_of(rules, start)))
    return tuple(sorted(found, key=lambda start: (start.game, start.card.heaps)))
