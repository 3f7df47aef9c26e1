"""Who wins: whether theory's favourite does, and how often the first player does."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nimclass.rules import Card, Position, Rules, Seat
from nimclass.solver import solver_for
from nimclass.stats.binomial import clopper_pearson, upper_tail
from nimclass.stats.evidence import Finding, finding
from nimclass.stats.tables import Tables


class Odds(NamedTuple):
    """What theory says about a start."""

    favourite: Seat
    chance_first: float  # under random play
    exact: bool
    joke: bool

    @property
    def testable(self) -> bool:
        """Whether a game from this start is a trial of `outcomes`."""
        return self.exact and not self.joke and 0 < self.chance_first < 1


@dataclass(frozen=True)
class Start:
    """The finished games between two pupils from one start of one game."""

    card: Card  # its heaps are this start's, ascending
    n: int
    first_wins: int
    odds: Odds

    @property
    def game(self) -> str:
        return game_label(self.card)

    @property
    def interval(self) -> tuple[float, float]:
        return clopper_pearson(self.first_wins, self.n)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "heaps": list(self.card.heaps),
            "n": self.n,
            "first_wins": self.first_wins,
            "theory": self.odds.favourite.value,
            "chance_first": self.odds.chance_first,
            "chance_exact": self.odds.exact,
            "interval": list(self.interval),
        }


def game_label(card: Card) -> str:
    return card.slug or card.name


@lru_cache(maxsize=4096)
def odds_of(rules: Rules, start: Position) -> Odds:
    solver = solver_for(rules)
    chance = solver.chance(start)
    favourite = Seat.FIRST if solver.wins(start) else Seat.SECOND
    return Odds(favourite, chance.value, chance.exact, solver.is_joke(start))


def outcome_trials(tables: Tables) -> pd.DataFrame:
    """`game`, `hit`, `chance` and `finished` for each game that tests theory's favourite."""
    known: dict[int, Odds] = {}
    rows = []
    for game, (record, start) in enumerate(
        zip(tables.records, tables.games["start"].tolist(), strict=True)
    ):
        if record.computer:
            continue
        if start not in known:
            known[start] = odds_of(*tables.positions[start])
        odds = known[start]
        if not odds.testable:
            continue
        chance = odds.chance_first if odds.favourite is Seat.FIRST else 1 - odds.chance_first
        if record.winner:
            hit = float(record.winner is odds.favourite)
        else:
            # Losers are the ones who walk away, so a game given up is finished by chance.
            hit = solver_for(record.card.rules).chance(record.positions[-1]).value
            if Seat.to_move(len(record.positions) - 1) is not odds.favourite:
                hit = 1 - hit
        rows.append((game, hit, chance, record.winner is not None))
    columns = [("game", int), ("hit", float), ("chance", float), ("finished", bool)]
    return pd.DataFrame(np.array(rows, dtype=columns))


def outcomes(trials: pd.DataFrame) -> Finding:
    finished = trials[trials["finished"]]
    counted = finding(finished["hit"], finished["chance"])
    return replace(
        counted,
        log10_evidence=finding(trials["hit"], trials["chance"]).log10_evidence,
        p_value=upper_tail(counted.hits, finished["chance"]),
    )


def starts(tables: Tables) -> tuple[Start, ...]:
    # A position's code stands for its rules too, so two games under one name stay apart.
    cards: dict[tuple[str, int], Card] = {}
    played, first_wins = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for record, start in zip(tables.records, tables.games["start"].tolist(), strict=True):
        if record.winner and not record.computer:
            key = game_label(record.card), start
            cards.setdefault(key, record.card)
            played[key] += 1
            first_wins[key] += record.winner is Seat.FIRST
    found = []
    for key, card in cards.items():
        rules, position = tables.positions[key[1]]
        card = replace(card, heaps=position.heaps)
        found.append(Start(card, played[key], first_wins[key], odds_of(rules, position)))
    return tuple(sorted(found, key=lambda start: (start.game, start.card.heaps)))
