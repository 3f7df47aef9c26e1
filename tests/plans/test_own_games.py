"""A teacher's own game in a plan: its starts, and the planner's advice on it."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from experiments.games.services import save_game
from experiments.lessons.forms import RoundForm
from experiments.lessons.services.lessons import add_round
from experiments.plans.selectors.advice import improvement_of
from experiments.plans.selectors.plans import stored_plan, with_other_game
from experiments.plans.services import create_plan
from nimclass.plans import TYPICAL, LessonPlan, PlannedRound, RoundKind, ready_plans
from nimclass.rules import Card, builtin_cards
from nimclass.solver import solver_for

pytestmark = pytest.mark.django_db


def growing(heaps, added, factor, **ending):
    moves = [{"add": added}, {"multiply": [factor]}]
    return Card.from_json({"name": "Ours", "heaps": heaps, "moves": moves, **ending})


EXAM = growing([17, 50], [1], 2, goal=259)


def plan_with(teacher, card):
    return create_plan(teacher, LessonPlan("Mine", "", [PlannedRound(card, (card.heaps,))]))


@pytest.mark.parametrize(
    "card",
    [
        EXAM,
        growing([7, 10], [1, 2], 2, goal=61, no_repeat="opponent"),
        growing([50], [1, 5], 3, end="a >= 2163"),
    ],
)
def test_short_starts_of_both_kinds_are_found_and_the_die_gets_them_too(card):
    pairs = PlannedRound(card, (card.heaps,))
    proposal = improvement_of([replace(pairs, kind=RoundKind.DICE), pairs], 28, TYPICAL)
    assert proposal.wins_now < 0.2 < 0.9 < proposal.wins_then
    die, pupils = (proposal.rounds[index].starts for index in range(2))
    assert set(die) <= set(pupils)
    assert {solver_for(card.rules).wins(card.rules.position(start)) for start in die} == {0, 1}


@pytest.mark.parametrize(
    ("card", "pupils", "reason"),
    [
        (builtin_cards()["split-joke"], 28, "No better starting positions were found"),
        (builtin_cards()["twin-heaps"], 2, "Other starting positions would help little"),
    ],
)
def test_the_planner_says_why_it_proposes_nothing(desk, teacher, card, pupils, reason):
    plan = plan_with(teacher, card)
    page = desk.get(reverse("plan", args=[plan.pk]), {"pupils": pupils, "model": "young"})
    assert reason in page.text
    assert "Use these positions" not in page.text
    form = {"pupils": pupils, "model": "young", "seen": page.context["rounds_seen"]}
    refusal = desk.post(reverse("plan-improve", args=[plan.pk]), form, follow=True)
    assert "nothing better" in refusal.text


def test_the_planner_keeps_the_class_that_it_was_asked_about(desk, teacher, lesson, pair):
    def asked(page):
        return re.search(r'type="number" name="pupils" value="(\d+)"', page.text)[1]

    plan = plan_with(teacher, EXAM)
    page = desk.get(reverse("plan-edit", args=[plan.pk]), {"pupils": 6})
    promised = page.context["improvement"].wins_then
    form = {"pupils": 6, "seen": page.context["rounds_seen"]}
    page = desk.post(page.context["improve"], form, follow=True)
    assert asked(page) == "6"
    assert page.context["advice"].outlooks[0][1].wins == promised
    assert asked(desk.get(reverse("plan", args=["is-it-chance"]))) == "6"
    # A lesson has pupils of its own.
    add_round(lesson, EXAM)
    assert asked(desk.get(reverse("lesson-rounds", args=[lesson.pk]))) == "2"


def test_one_action_puts_a_game_into_every_round_however_often_it_is_sent(desk, teacher):
    slug = save_game(teacher, EXAM).slug
    for _time in range(2):
        page = desk.post(reverse("plan", args=["is-it-chance"]), {"game": slug}, follow=True)
    assert "These games should be enough" in page.text
    plan, ready = stored_plan(teacher.plans.get()), ready_plans()["is-it-chance"]
    assert plan.title == "Is it chance? · Ours"
    assert {each.rules for each in plan.rounds} == {EXAM.rules}
    kept = [
        [(r.kind, r.stage, r.vote, r.notes["play"]) for r in each.rounds] for each in (plan, ready)
    ]
    assert kept[0] == kept[1]
    assert {each.card.heaps[0] for each in plan.rounds} == {17}  # the wall asks about (17, S)
    assert with_other_game(plan, builtin_cards()["nim"]).title == "Is it chance? · Nim"
    die, first, _second, challenge, after, last = plan.rounds
    assert die.card.heaps in first.starts
    assert set(die.starts) <= set(first.starts)
    assert not set(after.starts) & set(first.starts)
    assert not set(last.starts) & set(challenge.starts)
    lengths = [solver_for(EXAM.rules).moves_to_win(EXAM.rules.position(s)) for s in last.starts]
    assert lengths == sorted(lengths)


def test_a_ladder_keeps_to_the_teachers_row_and_has_no_rung_that_is_lost_at_once():
    card = growing([7, 10], [1, 2], 2, goal=61, no_repeat="opponent")
    rounds = with_other_game(ready_plans()["is-it-chance"], card).rounds
    rungs = [start for each in rounds if each.kind is RoundKind.CHALLENGE for start in each.starts]
    assert all(beside == 7 <= size for beside, size in rungs)


def test_notes_about_another_game_go_and_the_teachers_own_stay():
    ready = next(plan for slug, plan in ready_plans().items() if slug != "is-it-chance")
    own = replace(ready.rounds[0], notes={"play": {"minutes": 3, "note": {"*": "Open a window"}}})
    first, *others = with_other_game(replace(ready, rounds=[own, *ready.rounds]), EXAM).rounds
    assert first.notes == own.notes
    notes = [note for each in others for note in each.shown_notes.values()]
    assert all(note["minutes"] for note in notes)
    assert [note for note in notes if not note["note"]]


@pytest.mark.parametrize(
    ("game", "typed", "heaps"),
    [("nim", "6; 9", {2, 3}), ("nim", "", {2, 3}), ("nim", "5", {1}), ("twenty-one", "6; 9", {1})],
)
def test_starts_that_belong_to_the_old_game_do_not_stay_with_a_new_one(teacher, game, typed, heaps):
    old = PlannedRound(builtin_cards()["take-five"], ((6,), (9,)))
    shown = RoundForm(teacher, None, old).initial
    form = RoundForm(teacher, shown | {"game": game, "starts": typed}, old)
    assert form.is_valid()
    assert {*map(len, form.round.starts)} <= heaps


def test_the_planner_says_whose_wins_it_leaves_out(desk, teacher):
    plan = plan_with(teacher, builtin_cards()["big-nim"])
    assert "Round 1 has games too long to foresee" in desk.get(f"/plans/{plan.pk}/").text
