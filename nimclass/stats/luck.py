"""Trials between the two theories: what luck allows, and what a verdict needs."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from nimclass.stats.binomial import usual_range
from nimclass.stats.evidence import ROUNDING, Floats, log10_mean, log_products
from nimclass.stats.outcomes import Start


class Score(NamedTuple):
    """`hits` of `n`. Random play gives `expected`, and 95 times in 100 from `least` to `most`."""

    n: int
    hits: int
    expected: float
    least: int
    most: int

    @property
    def is_beyond_luck(self) -> bool:
        return self.hits > self.most

    @property
    def is_nearer_theory(self) -> bool:
        return self.hits - self.expected + ROUNDING >= self.n - self.hits


def score(hits: float, chances: ArrayLike) -> Score:
    each = np.asarray(chances, dtype=float)
    return Score(len(each), round(hits), float(each.sum()), *usual_range(each))


def first_players_score(start: Start) -> Score:
    return score(start.first_wins, [start.odds.chance_first] * start.n)


def score_of(trials: pd.DataFrame) -> Score:
    done = _finished(trials)
    return score(trials["hit"].to_numpy()[done].sum(), trials["chance"].to_numpy()[done])


def _finished(trials: pd.DataFrame) -> NDArray[np.bool_]:
    """Only games can be unfinished, so other trials have no such column."""
    return np.broadcast_to(trials.get("finished", True), len(trials))


def games_from(starts: Sequence[Start]) -> pd.DataFrame:
    """A trial for each game from these starts, with its `start`'s index and distance (`depth`)."""
    trials = [
        (game < start.favourite_wins, start.odds.chance, start.distance, index)
        for index, start in enumerate(starts)
        for game in range(start.n)
    ]
    return pd.DataFrame(trials, columns=["hit", "chance", "depth", "start"])


def by_distance(trials: pd.DataFrame) -> list[pd.DataFrame]:
    """Up to three stretches of `depth`, from the end of the game outwards.

    In the first each depth is nearer to theory than to random play, and in the second each is
    beyond luck. Stopping at the first depth that fails keeps luck from finding a stretch.
    The trials stay whole unless the first stretch is beyond luck, since parts of few say nothing.
    """
    stretches, rest = [], trials
    for holds in (attrgetter("is_nearer_theory"), attrgetter("is_beyond_luck")):
        failing = (depth for depth, own in rest.groupby("depth") if not holds(score_of(own)))
        is_nearer = rest["depth"] < next(failing, inf)
        stretches.append(rest[is_nearer])
        rest = rest[~is_nearer]
    stretches = [each for each in (*stretches, rest) if len(each)]
    return stretches if score_of(stretches[0]).is_beyond_luck else [trials]


def hits_needed(trials: pd.DataFrame, log10_threshold: float) -> int | None:
    """The fewest hits among the finished trials at which the evidence reaches the threshold.

    Trials differ in their chances, so more hits stand for a step from this class towards perfect
    play, and fewer for a step towards random play. Only a class that has done it with a few rare
    hits gets a mark within luck's range. None if even a hit in every trial would not do.
    """
    finished, hit, chance = _finished(trials), trials["hit"].to_numpy(), trials["chance"].to_numpy()
    n, hits, expected, _least, most = score_of(trials)

    def logs(outcome: int, weight: ArrayLike) -> Floats:
        return log_products(np.where(finished, outcome, hit), chance, np.zeros(len(hit)), 1, weight)

    actual, random, perfect = (logs(1, rate) + logs(0, 1.0 - rate) for rate in (hit, chance, 1))

    def is_enough(count: int) -> bool:
        end, span = (perfect, n - hits) if count > hits else (random, hits - expected)
        products = actual + (end - actual) * abs(count - hits) / max(span, 1)
        return bool(log10_mean(products)[0] + ROUNDING >= log10_threshold)

    lowest = min(hits, most + 1) if is_enough(hits) else most + 1
    needed = bisect_left(range(n + 1), True, lo=lowest, key=is_enough)
    return needed if needed <= n else None
