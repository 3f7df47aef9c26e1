from random import Random

import pytest
from scipy import stats

from nimclass.stats import Finding, Verdict, finding
from nimclass.stats.binomial import clopper_pearson, upper_tail
from nimclass.stats.evidence import mean_evidence


def coin_tosses(hits, n):
    return finding([1] * hits + [0] * (n - hits), [0.5] * n)


@pytest.mark.parametrize(
    ("hits", "n", "evidence", "verdict"),
    [
        (0, 0, 1, Verdict.UNDECIDED),
        (6, 6, 18.142, Verdict.LEANING),
        (7, 7, 31.873, Verdict.NOT_CHANCE),
        (15, 30, 0.22329, Verdict.UNDECIDED),
        (21, 30, 4.7706, Verdict.LEANING),
        (24, 30, 116.615, Verdict.NOT_CHANCE),
    ],
)
def test_known_values(hits, n, evidence, verdict):
    found = coin_tosses(hits, n)
    assert 10**found.log10_evidence == pytest.approx(evidence, rel=3e-5)
    assert found.verdict is verdict


def test_evidence_exactly_on_a_line_has_reached_it():
    assert finding([1], [1 / 5]).verdict is Verdict.LEANING
    assert finding([1], [1 / 39]).verdict is Verdict.NOT_CHANCE


def test_a_small_p_value_alone_only_leans():
    assert Finding(900, 480, 450, log10_evidence=-0.2, p_value=0.02).verdict is Verdict.LEANING


def test_huge_evidence_does_not_overflow():
    found = coin_tosses(100_000, 100_000)
    assert found.log10_evidence == pytest.approx(29_992.29, abs=0.01)
    assert mean_evidence(found.log10_evidence, 0) == pytest.approx(29_991.99, abs=0.01)


def test_the_textbook_figures_for_21_of_30():
    assert upper_tail(21, [0.5] * 30) == pytest.approx(0.021387, abs=1e-6)
    assert clopper_pearson(21, 30) == pytest.approx((0.50604, 0.85265), abs=1e-5)


@pytest.mark.parametrize("hits", [0, 1, 20, 39, 40])
def test_the_tail_and_the_interval_agree_with_scipy(hits):
    rng = Random(hits)
    chances = [rng.choice([0.1, 0.395, 0.5, rng.random()]) for _ in range(40)]
    masses = stats.poisson_binom.pmf(range(hits, 41), chances)
    assert upper_tail(hits, chances) == pytest.approx(masses.sum(), rel=1e-9, abs=0)
    assert clopper_pearson(hits, 40) == pytest.approx(stats.binomtest(hits, 40).proportion_ci())


def test_the_tail_of_very_many_games_keeps_its_precision():
    expected = stats.binom.sf(51_999, 100_000, 0.5)
    assert upper_tail(52_000, [0.5] * 100_000) == pytest.approx(expected, rel=1e-7, abs=0)
