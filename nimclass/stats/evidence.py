"""The one measure that every question shares: the evidence against chance.

A trial has a `hit` (1 or 0) and the `chance` of a hit under random play. The evidence E is the
mean, over a grid of skills s, of the product over trials of (1 − s + s · hit / chance).
"""

from dataclasses import dataclass
from enum import StrEnum
from math import log, log10
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array
from scipy.special import logsumexp

Floats = NDArray[np.float64]

SKILLS = (np.arange(100) + 0.5) / 100
CONVINCING = 20
PROMISING = 3
SIGNIFICANT = 0.05
# One hit at a chance of 1/5 gives exactly 3, which rounding must not put below the line.
ROUNDING = 1e-12


class Verdict(StrEnum):
    NOT_CHANCE = "not_chance"
    LEANING = "leaning"
    UNDECIDED = "undecided"

    @staticmethod
    def of(log10_evidence: float, p_value: float | None = None) -> "Verdict":
        log10_evidence += ROUNDING
        if log10_evidence >= log10(CONVINCING):
            return Verdict.NOT_CHANCE
        if log10_evidence >= log10(PROMISING) or (p_value is not None and p_value < SIGNIFICANT):
            return Verdict.LEANING
        return Verdict.UNDECIDED


@dataclass(frozen=True)
class Finding:
    """The answer to one question, from `n` trials."""

    n: int
    hits: int
    expected: float  # the hits that random play would score, on average
    log10_evidence: float
    p_value: float | None = None

    @property
    def skill(self) -> float | None:
        if not self.n:
            return None
        return excess(self.hits, self.expected, self.n) if self.hits > self.expected else 0.0

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.log10_evidence, self.p_value)

    def to_json(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "hits": self.hits,
            "expected": self.expected,
            "skill": self.skill,
            "log10_evidence": self.log10_evidence,
            **({} if self.p_value is None else {"p_value": self.p_value}),
            "verdict": self.verdict.value,
        }


def excess(hits: float, expected: float, n: float) -> float:
    """How far the hits have come from random play (0) towards perfect play (1)."""
    return float((hits - expected) / (n - expected))


def finding(hits: ArrayLike, chances: ArrayLike) -> Finding:
    return findings_by_group(hits, chances, np.zeros(np.size(hits), int), 1)[0]


def findings_by_group(
    hits: ArrayLike, chances: ArrayLike, groups: ArrayLike, count: int
) -> list[Finding]:
    """A finding for each group from 0 to `count` − 1; `groups` has each trial's group."""
    members = np.asarray(groups, dtype=np.intp)
    trials = np.bincount(members, minlength=count)
    scored = np.bincount(members, np.asarray(hits, dtype=float), count)
    expected = np.bincount(members, np.asarray(chances, dtype=float), count)
    evidence = log10_mean(log_products(hits, chances, members, count))
    return [
        Finding(int(n), round(float(hit_count)), float(mean), float(log10_evidence))
        for n, hit_count, mean, log10_evidence in zip(
            trials, scored, expected, evidence, strict=True
        )
    ]


def mean_evidence(first: ArrayLike, second: ArrayLike) -> Floats:
    """log10 of the mean of two evidences, each given as its log10."""
    top = np.maximum(first, second)
    mean = (10.0 ** np.subtract(first, top) + 10.0 ** np.subtract(second, top)) / 2
    return np.asarray(top + np.log10(mean), dtype=float)


def log_products(
    hits: ArrayLike, chances: ArrayLike, groups: ArrayLike, count: int, weights: ArrayLike = 1.0
) -> Floats:
    """For each group and each skill, the logarithm of the product over the group's trials."""
    # A million trials have few distinct ratios, so each logarithm is taken once and counted.
    kinds, ratios = pd.factorize(np.asarray(hits, dtype=float) / np.asarray(chances, dtype=float))
    places = (np.asarray(groups, dtype=np.intp), kinds)
    counts = coo_array((np.full(len(kinds), weights, float), places), (count, len(ratios)))
    return np.asarray(counts.tocsr() @ np.log1p(np.outer(ratios - 1, SKILLS)))


def log10_mean(products: Floats) -> Floats:
    mean = (logsumexp(products, axis=1) - log(len(SKILLS))) / log(10)
    # With no trials E is exactly 1, not 1 give or take rounding.
    return np.where(products.any(axis=1), mean, 0.0)
