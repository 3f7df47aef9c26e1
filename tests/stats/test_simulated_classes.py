"""What the statistics must show on classes whose true play is known. Every class is simulated."""

from dataclasses import replace
from itertools import islice
from math import log10
from random import Random
from statistics import mean, stdev
from types import SimpleNamespace

import pytest

from nimclass.errors import NimclassError
from nimclass.plans import simulate_class
from nimclass.plans.simulation import play_on
from nimclass.records import Stage
from nimclass.report import seeing_ahead, ways
from nimclass.report.verdict import fitting_methods, sentences
from nimclass.rules import builtin_cards
from nimclass.solver import Habit
from nimclass.stats import PlayedMethod, Verdict, analyse
from nimclass.stats.evidence import log10_mean, log_products, mean_evidence
from tests.stats.by_definition import moves, size, twos, wins

CARDS = builtin_cards()
LESSON = [CARDS["twin-heaps"], CARDS["take-five"].starting_from([21]), CARDS["take-five"]]


def player(preferred, how_often=1.0):
    """Picks among the moves that it prefers, if there are any, and otherwise at random."""

    known = {}

    def move(rules, position, rng, _last_size):
        key = id(rules), position
        if key not in known:
            legal = moves(rules, position)
            known[key] = legal, [m for m in legal if preferred(rules, position, m)] or legal
        return rng.choice(known[key][rng.random() < how_often])

    return SimpleNamespace(move=move, habit=None)


def skilled(skill):
    return player(lambda rules, position, after: not wins(rules, after), skill)


RANDOM = skilled(0)
SEES_THE_LAST_MOVE = player(lambda rules, position, after: not after.heaps)
MIRRORS = player(lambda rules, position, after: twos(after))
TAKES_THE_MOST = player(
    lambda rules, position, after: (
        size(position, after) == max(size(position, each) for each in moves(rules, position))
    )
)


def lesson(players, rng, cards=LESSON, **labels):
    """Everyone plays two games of each card."""
    return [
        replace(record, **labels) if labels else record
        for card in cards
        for record in islice(play_on(card, players, rng), len(players))
    ]


def classes(players, count):
    rng = Random(1)
    return [analyse(lesson(players, rng)) for _ in range(count)]


def after_each_game(analysis):
    """log10 of each evidence, as a class that watches it would see it."""
    frames = analysis.frames
    trials = {
        "outcomes": analysis.outcome_trials,
        "decisions": frames.decisions,
        "deep_decisions": frames.deep_decisions,
    }
    lines = {
        line: log10_mean(
            log_products(t["hit"], t["chance"], t["game"], len(frames.games)).cumsum(0)
        )
        for line, t in trials.items()
    }
    return lines | {"overall": mean_evidence(lines["outcomes"], lines["decisions"])}


def not_chance(finding):
    return finding.verdict is Verdict.NOT_CHANCE


def test_random_classes_watched_after_every_game_are_rarely_called_not_chance():
    # Random play wins “one, three, four” only 39.5% of the time, which fools the obvious test.
    rng, cards = Random(1), [CARDS["one-three-four"], *LESSON[:2]]
    watched = [after_each_game(analyse(lesson([RANDOM] * 30, rng, cards))) for _ in range(400)]
    for line in ("overall", "outcomes", "decisions", "deep_decisions"):
        alarms = mean(int(each[line].max() >= log10(20)) for each in watched)
        assert 0 < alarms <= 0.05, line


def test_a_little_skill_is_found_and_measured():
    analyses = classes([skilled(0.2)] * 30, 120)
    assert mean(not_chance(each.deep_decisions) for each in analyses) > 0.99
    skills = [each.deep_decisions.skill for each in analyses]
    assert mean(skills) == pytest.approx(0.2, abs=0.01)
    assert stdev(skills) == pytest.approx(0.03, abs=0.007)


def test_seeing_the_last_move_is_not_chance_and_not_a_strategy():
    analyses = classes([SEES_THE_LAST_MOVE] * 30, 150)
    assert mean(not_chance(each.decisions) for each in analyses) == pytest.approx(0.8, abs=0.08)
    assert mean(not_chance(each.deep_decisions) for each in analyses) <= 0.05
    typical = next(
        a for a in analyses if not_chance(a.overall) and not not_chance(a.deep_decisions)
    )
    assert sentences(typical)[1].startswith(
        "The class sees the end coming; so far there is no sign of a strategy."
    )
    assert "(1 move to win), and still look like" in seeing_ahead.blocks(typical)[0].sentence


def test_the_skilled_pupils_are_found_and_the_others_are_not():
    analyses = classes([skilled(0.9)] * 8 + [RANDOM] * 22, 120)
    found = [[not_chance(pupil) for pupil in each.pupils.values()] for each in analyses]
    assert mean(mean(each[:8]) for each in found) == pytest.approx(0.99, abs=0.01)
    assert mean(sum(each[8:]) for each in found) < 0.1


def test_a_class_that_knows_only_symmetry():
    analysis = analyse(lesson([MIRRORS] * 30, Random(1), [*LESSON, CARDS["nim"]]))
    assert [method for method, f in analysis.methods.items() if not_chance(f)] == [
        PlayedMethod.SYMMETRY
    ]
    assert fitting_methods(analysis) == "The moves fit this method: symmetry."


def test_a_class_that_always_takes_the_most():
    analysis = analyse(lesson([TAKES_THE_MOST] * 30, Random(1), [*LESSON, CARDS["nim"]]))
    assert analysis.habits[Habit.TAKE_MOST].skill == 1
    assert analysis.habits[Habit.TAKE_ONE].hits == 0
    assert "“takes the most” (30 of 30)" in ways.blocks(analysis)[0].sentence
    assert not not_chance(analysis.deep_decisions)


def test_a_class_that_forgets_that_the_last_move_loses():
    forgets = player(lambda rules, position, after: not wins(replace(rules, misere=False), after))
    analysis = analyse(lesson([forgets] * 30, Random(1), [CARDS["twenty-one"]]))
    assert "forgetting that the last move loses" in ways.blocks(analysis)[0].html()


def test_learning_is_seen_only_where_it_happened():
    rng, unchanged = Random(1), [skilled(skill / 20) for skill in range(12)]

    def improved(players_after):
        before = lesson(unchanged, rng, LESSON[1:2], stage=Stage.BEFORE)
        after = lesson(players_after, rng, LESSON[2:], stage=Stage.AFTER)
        return analyse(before + after).learning.improved

    assert mean(improved(unchanged) for _ in range(120)) <= 0.08
    assert mean(improved([skilled(0.8)] * 12) for _ in range(10)) >= 0.9


def test_a_simulated_class_is_seeded_labelled_and_of_the_skill_asked_for():
    records = simulate_class(CARDS["take-five"], pupils=7, games=101, skill=0.5, seed=3)
    assert records == simulate_class(CARDS["take-five"], pupils=7, games=101, skill=0.5, seed=3)
    assert len(records) == 101
    assert all(record.simulated and record.first != record.second for record in records)
    analysis = analyse(records)
    assert len(analysis.pupils) == 7
    assert analysis.decisions.skill == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("pupils", "games", "skill", "cause"),
    [(1, 5, 0, "pupils"), (4, -1, 0, "games"), (4, 5, 1.5, "Skill"), (4, 5, float("nan"), "Skill")],
)
def test_an_impossible_class_is_refused(pupils, games, skill, cause):
    with pytest.raises(NimclassError, match=cause):
        simulate_class(CARDS["nim"], pupils, games, skill, seed=1)
