"""What luck allows and what a verdict needs, against every outcome written out."""

from itertools import product
from math import log10, prod
from random import Random
from statistics import mean

import pandas as pd
import pytest

from nimclass.plans import simulate_plan
from nimclass.report import first_player
from nimclass.rules import builtin_cards
from nimclass.stats import analyse
from nimclass.stats.luck import hits_needed, score
from nimclass.stats.outcomes import distance
from tests.stats.by_definition import evidence, moves, winners_moves


def trials(hits, chances, finished=True):
    return pd.DataFrame({"hit": hits, "chance": chances, "finished": finished})


@pytest.mark.parametrize("seed", range(10))
def test_lucks_range_is_the_narrowest_that_leaves_out_little_at_each_end(seed):
    rng = Random(seed)
    chances = [rng.choice([0.2, 0.6, rng.random()]) for _ in range(rng.randint(1, 12))]
    masses = [0.0] * (len(chances) + 1)
    for hits in product((0, 1), repeat=len(chances)):
        masses[sum(hits)] += prod(p if hit else 1 - p for hit, p in zip(hits, chances, strict=True))
    *_, least, most = score(0, chances)
    assert sum(masses[:least]) <= 0.025 < sum(masses[: least + 1])
    assert sum(masses[most + 1 :]) <= 0.025 < sum(masses[most:])


@pytest.mark.parametrize(("n", "chance"), [(3, 0.5), (8, 0.5), (40, 0.6), (30, 0.2)])
def test_with_equal_chances_the_mark_is_the_fewest_hits_that_convince(n, chance):
    enough = (k for k in range(n + 1) if evidence([(k > at, chance) for at in range(n)]) >= 20)
    fewest = next(enough, None)
    for hits in (0, n // 2, n):
        assert hits_needed(trials([at < hits for at in range(n)], chance), log10(20)) == fewest


def test_the_mark_is_reached_exactly_when_the_evidence_is_enough():
    rng, reached = Random(1), []
    for _class in range(60):
        chances = [rng.uniform(0.1, 0.7) for _ in range(16)]
        finished = [rng.random() < 0.9 for _ in chances]
        hits = [float(rng.random() < 0.75) if done else rng.random() for done in finished]
        needed = hits_needed(trials(hits, chances, finished), log10(20))
        won = sum(hit for hit, done in zip(hits, finished, strict=True) if done)
        reached.append(needed is not None and won >= needed)
        assert reached[-1] is (evidence(list(zip(hits, chances, strict=True))) >= 20)
    assert 0.2 < mean(reached) < 0.8


def test_a_good_classs_mark_is_where_a_weaker_class_would_about_convince():
    moves = analyse(simulate_plan("exam-games", 28, "typical", 0)).frames.decisions
    needed, chances, rng = hits_needed(moves, log10(20)), list(moves["chance"]), Random(0)
    skill = (needed - sum(chances)) / (len(chances) - sum(chances))
    weaker = ([rng.random() < c + skill * (1 - c) for c in chances] for _class in range(100))
    assert (
        0.3 < mean(evidence(list(zip(hits, chances, strict=True))) >= 20 for hits in weaker) < 0.7
    )


def test_rare_hits_do_not_put_the_mark_where_random_play_often_comes():
    hits, chances = [True] * 20 + [True, False] * 30, [0.01] * 20 + [0.5] * 60
    assert hits_needed(trials(hits, chances), log10(20)) == score(0, chances).most + 1


@pytest.mark.parametrize("slug", ["take-five", "misere-nim", "race-to-100", "fibonacci"])
def test_the_distance_is_the_winners_moves(slug):
    rules, waiting, seen = builtin_cards()[slug].rules, [builtin_cards()[slug].start], set()
    while waiting:
        if (position := waiting.pop()) not in seen and moves(rules, position):
            seen.add(position)
            waiting += moves(rules, position)
            assert distance(rules, position) == min(4, winners_moves(rules, position))


@pytest.mark.parametrize(
    ("model", "said", "least", "most"),
    [("random", "follow theory|beat random", 0, 0.07), ("typical", "follow theory", 0.9, 1)],
)
def test_the_sentence_finds_theory_where_it_is(model, said, least, most):
    lessons = (simulate_plan("is-it-chance", 28, model, seed) for seed in range(30))
    before = ([game for game in games if game.stage == "before"] for games in lessons)
    told = pd.Series([first_player.blocks(analyse(games))[0].sentence for games in before])
    assert least <= told.str.contains(said).mean() <= most
