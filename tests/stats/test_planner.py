import pytest

from nimclass.records import Stage
from nimclass.rules import Position, builtin_cards
from nimclass.stats import Verdict, analyse, simulate_class
from nimclass.stats.planner import (
    ASSUMED_SKILL,
    Outlook,
    PlannedRound,
    outlook,
    rules_with_deep_decisions,
    shorter_start,
    wins_show_skill,
)

TAKE_FIVE = builtin_cards()["take-five"].rules


def planned(slug, *starts, stage=Stage.BEFORE, games=2):
    return PlannedRound(builtin_cards()[slug].rules, starts, stage, games)


@pytest.mark.parametrize(
    ("slug", "start", "stage", "pupils"),
    [("take-five", (21,), Stage.BEFORE, 12), ("twin-heaps", (3, 3), Stage.AFTER, 16)],
)
def test_the_estimate_agrees_with_classes_played_out_in_full(slug, start, stage, pupils):
    card = builtin_cards()[slug].starting_from(start)
    analyses = [
        analyse(simulate_class(card, pupils, pupils, ASSUMED_SKILL[stage], seed))
        for seed in range(100)
    ]

    def convinced(question):
        verdicts = [getattr(analysis, question).verdict for analysis in analyses]
        return pytest.approx(verdicts.count(Verdict.NOT_CHANCE) / len(verdicts), abs=0.12)

    estimate = outlook([planned(slug, start, stage=stage)], pupils)
    assert estimate.games == pupils
    assert estimate.wins == convinced("outcomes")
    assert estimate.moves == convinced("decisions")
    assert estimate.strategy == convinced("deep_decisions")


def test_fifty_stones_show_in_the_moves_and_never_in_the_wins():
    estimate = outlook([planned("take-five", (50,))], 30)
    assert estimate.wins < 0.05
    assert estimate.moves > 0.95


def test_more_pupils_make_a_verdict_likelier():
    few, many = (outlook([planned("take-five", (9,))], pupils) for pupils in (6, 60))
    assert few.moves < 0.3 < 0.7 < many.moves


def test_a_joke_game_can_show_nothing():
    assert outlook([planned("split-joke", (4, 3))], 30) == Outlook(30, 0, 0, 0)


def test_deep_decisions_begin_at_thirteen_stones():
    assert rules_with_deep_decisions([planned("take-five", (12,))], Stage.BEFORE) == set()
    assert rules_with_deep_decisions([planned("take-five", (13,))], Stage.BEFORE) == {TAKE_FIVE}
    assert rules_with_deep_decisions([planned("take-five", (13,))], Stage.AFTER) == set()


def test_a_start_too_long_for_wins_gets_a_shorter_one():
    fifty = Position.of([50])
    shorter = shorter_start(TAKE_FIVE, fifty)
    assert not wins_show_skill(TAKE_FIVE, fifty)
    assert wins_show_skill(TAKE_FIVE, shorter)
    assert 6 < shorter.heaps[0] < 25
