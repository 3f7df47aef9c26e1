"""The ready plans, played by model classes. benchmarks/plans.py measures them more finely."""

import json
from collections import defaultdict
from random import Random
from statistics import mean

import pytest

from benchmarks.plans import PUPILS, between_pupils, first_favoured, moves_a_pair, wins_convince
from nimclass import api
from nimclass.cli import main
from nimclass.plans import MODEL_CLASSES, TYPICAL, ModelClass, ready_plans, simulate_plan
from nimclass.records import Stage, read_records
from nimclass.rules import Position, Seat, builtin_cards
from nimclass.solver import Player, solver_for
from nimclass.stats import Verdict, analyse
from nimclass.stats.planner import by_wins, first_look
from tests.sure_games import SURE_PLANS

LESSONS = [slug for slug in SURE_PLANS if slug != "whole-study"]


@pytest.mark.parametrize("slug", LESSONS)
def test_a_plan_is_short_balanced_and_has_hard_positions(slug):
    records = simulate_plan(slug, PUPILS, "typical", 0)
    assert moves_a_pair(records) <= 75
    met = defaultdict(set)
    for stage in Stage:
        games = [game for game in between_pupils(records) if game.stage is stage]
        assert 0.4 <= first_favoured(games) <= 0.6
        assert analyse(games).deep_decisions.n
        for game in games:
            solver, start = solver_for(game.card.rules), game.positions[0]
            assert not (solver.wins(start) and solver.moves_to_win(start) == 1)
            for seat in Seat:
                met[game.player(seat), stage].add((seat, solver.wins(start)))
    assert [len(each) for each in met.values()] == [4] * 2 * PUPILS


# No move matters in the joke game, so its wins are no evidence.
@pytest.mark.parametrize("slug", [slug for slug in LESSONS if slug != "joke"])
def test_a_typical_class_should_reach_a_verdict_by_wins_alone(slug):
    rounds = ready_plans()[slug].rounds
    assert by_wins(first_look(rounds), PUPILS, TYPICAL) >= 0.9
    assert by_wins(rounds, PUPILS, TYPICAL) >= 0.95


@pytest.mark.parametrize(("model", "least", "most"), [("typical", 18, 20), ("random", 0, 1)])
def test_the_first_lesson_played_out_in_full(model, least, most):
    lessons = [simulate_plan("is-it-chance", PUPILS, model, seed) for seed in range(20)]
    early = [[game for game in lesson if game.stage is Stage.BEFORE] for lesson in lessons]
    assert least <= sum(map(wins_convince, early)) <= most
    assert least <= sum(map(wins_convince, lessons)) <= most
    assert wins_convince(early[0]) == (analyse(early[0]).outcomes.verdict is Verdict.NOT_CHANCE)


def test_each_plan_has_its_own_opening():
    openings = [ready_plans()[slug].rounds[0] for slug in LESSONS]
    # The exam plan asks the exam's questions instead.
    assert [slug for slug in LESSONS if not ready_plans()[slug].rounds[0].vote] == ["exam-games"]
    starts = {(each.rules, each.card.start) for each in openings}
    assert len(starts) == len(LESSONS)


@pytest.mark.parametrize(
    ("sight", "learns", "stage", "stones", "finds"),
    [
        (1, False, Stage.BEFORE, 5, 0.95),
        (1, True, Stage.BEFORE, 8, 0),
        (2, False, Stage.AFTER, 8, 0.95),
        (2, False, Stage.AFTER, 14, 0),
        (1, True, Stage.AFTER, 50, 0.9),
        (0, False, Stage.AFTER, 5, 0),
    ],
)
def test_a_model_pupil_finds_the_wins_in_sight_or_in_the_method(
    sight, learns, stage, stones, finds
):
    pupil = ModelClass("", "", ((Player(0.95, sight), 1),), learns).pupil(1).at(stage)
    rules, rng = builtin_cards()["take-five"].rules, Random(0)
    left = [pupil.move(rules, Position.of([stones]), rng) for _try in range(1500)]
    hits = mean(sum(position.heaps) % 6 == 0 for position in left)
    assert hits == pytest.approx(finds + (1 - finds) / 5, abs=0.03)


@pytest.mark.parametrize(
    ("model", "sights", "learners"),
    [
        ("typical", [0, 0.5, 0.38, 0.12], 0.7),
        ("young", [0, 0.8, 0.18, 0.02], 0.5),
        ("habits", [0, 0.75, 0.25, 0], 0.7),
    ],
)
def test_a_model_class_has_its_shares_of_pupils(model, sights, learners):
    drawn = MODEL_CLASSES[model].draw(5000, Random(0))
    numbered = list(map(MODEL_CLASSES[model].pupil, range(1, 29)))
    for pupils, within in ((drawn, 0.02), (numbered, 0.08)):
        shares = [mean(p.before.sight == sight for p in pupils) for sight in range(4)]
        assert shares == pytest.approx(sights, abs=within)
        assert mean(p.before != p.after for p in pupils) == pytest.approx(learners, abs=within)


@pytest.mark.parametrize("slug", ready_plans())
def test_the_command_prints_a_file_that_can_be_analysed(slug, capsysbinary):
    assert main(["simulate", "--plan", slug, "--pupils", "3", "--seed", "7", "--language=en"]) == 0
    printed = capsysbinary.readouterr().out
    assert printed == api.simulate_plan(slug, pupils=3, seed=7)
    assert printed != api.simulate_plan(slug, pupils=3, seed=8)
    records = read_records(printed)
    assert all(record.simulated for record in records)
    assert {record.level for record in records if record.challenge} == {"perfect"}
    assert json.dumps(analyse(records).to_json(), allow_nan=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "either a game or a plan"),
        ("nim --plan joke", "either a game or a plan"),
        ("--plan chess", "Choose from: is-it-chance"),
        ("--plan joke --class clever", "typical, young, random"),
        ("--plan joke --pupils 1", "2 to 10000 pupils"),
        ("--plan joke --skill 0", "--skill does not go with --plan"),
        ("nim --matches", "--matches goes with --plan"),
        ("nim --class young", "--class goes with --plan"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(arguments, message, capsys):
    assert main(["simulate", "--language=en", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
