"""The ready plans with matches. benchmarks/plans.py measures them more finely."""

from dataclasses import replace

import pytest

from benchmarks.plans import convinced_with_matches, moves_with_matches
from nimclass import api
from nimclass.cli import main
from nimclass.plans import ready_plans, with_matches
from nimclass.records import read_records

LESSONS = [slug for slug in ready_plans() if slug != "whole-study"]


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_fits_real_hands(slug):
    rounds = with_matches(ready_plans()[slug].rounds)
    counts = sum(len(each.starts_for_all) for each in rounds if each.kind != "challenge")
    assert counts + 2 * 3 <= 30  # and two votes
    assert sum(each.games_per_pair for each in rounds if each.kind == "challenge") == 8
    assert moves_with_matches(slug) <= 60
    assert 40 <= sum(note["minutes"] for each in rounds for note in each.notes.values()) <= 45
    played = {start for each in rounds if each.kind == "pairs" for start in each.starts}
    assert {start for each in rounds if each.kind == "dice" for start in each.starts} <= played


def test_the_first_lesson_plays_every_small_start():
    _opening, _die, small, *_after = with_matches(ready_plans()["is-it-chance"].rounds)
    assert small.starts_for_all == [(stones,) for stones in range(1, 14)]


def test_a_course_is_its_lessons_and_a_plan_for_the_table_stays():
    parts = ("joke", "symmetry", "complement", "graph", "misere", "binary")
    lessons = [each for slug in parts for each in with_matches(ready_plans()[slug].rounds)]
    assert with_matches(ready_plans()["whole-study"].rounds) == lessons
    on_table = [replace(each, on_table=True) for each in ready_plans()["joke"].rounds]
    assert with_matches(on_table) == on_table


@pytest.mark.parametrize(
    ("pupils", "model", "least", "most"),
    [(6, "typical", 0.9, 1), (14, "young", 0.85, 1), (6, "young", 0.6, 1), (14, "random", 0, 0.05)],
)
def test_a_small_class_reaches_its_verdict(pupils, model, least, most):
    assert least <= convinced_with_matches("is-it-chance", pupils, model, classes=60) <= most


@pytest.mark.parametrize("slug", ready_plans())
def test_the_command_prints_winners_and_volunteers_moves_with_no_names(slug, capsysbinary):
    assert main(["simulate", "--plan", slug, "--pupils", "7", "--matches", "--language=en"]) == 0
    printed = capsysbinary.readouterr().out
    assert printed == api.simulate_plan(slug, pupils=7, seed=0, matches=True)
    for record in read_records(printed):
        assert (record.simulated, bool(record.winner)) == (True, True)
        assert record.challenge == bool(record.computer) == (len(record.positions) > 1)
    found = api.analyse(printed)
    assert (found["pupils"], found["games"]["finished"] % 3) == ([], 0)
