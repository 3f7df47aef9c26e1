"""The textbook figures for a count of wins: an exact tail, range and interval."""

import numpy as np
from numpy.typing import ArrayLike

# scipy.stats has both, but takes a second to import, and its Poisson-binomial tail is quadratic.
from scipy.special import betaincinv, gammaln, xlog1py, xlogy

from nimclass.stats.evidence import Floats

CONFIDENCE = 0.95


def upper_tail(hits: int, chances: ArrayLike) -> float:
    """The probability of `hits` or more in independent trials with these chances."""
    if not hits:
        return 1.0
    least, masses = _distribution(chances)
    return min(1.0, float(masses[max(0, hits - least) :].sum()))


def usual_range(chances: ArrayLike) -> tuple[int, int]:
    """The fewest and the most hits of such trials, but for at most 2.5% at each end."""
    least, masses = _distribution(chances)
    tail = (1 - CONFIDENCE) / 2
    low, high = masses.cumsum().searchsorted([tail, 1 - tail])
    return least + int(low), least + int(high)


def clopper_pearson(hits: int, n: int) -> tuple[float, float]:
    tail = (1 - CONFIDENCE) / 2
    low = betaincinv(hits, n - hits + 1, tail) if hits else 0.0
    high = betaincinv(hits + 1, n - hits, 1 - tail) if hits < n else 1.0
    return float(low), float(high)


def _distribution(chances: ArrayLike) -> tuple[int, Floats]:
    """The least number of hits that has any probability, and the probabilities from there on."""
    least, masses = 0, np.ones(1)
    for chance, trials in zip(*np.unique(chances, return_counts=True), strict=True):
        own_least, own_masses = _support(_binomial(trials, chance))
        shift, masses = _support(np.convolve(masses, own_masses))
        least += own_least + shift
    return least, masses


def _binomial(n: int, chance: float) -> Floats:
    k = np.arange(n + 1)
    ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    return np.asarray(np.exp(ways + xlogy(k, chance) + xlog1py(n - k, -chance)))


def _support(masses: Floats) -> tuple[int, Floats]:
    """The masses without the ends that underflow, and the count at which they now begin."""
    kept = np.flatnonzero(masses > np.finfo(float).tiny)
    return int(kept[0]), masses[kept[0] : kept[-1] + 1]
