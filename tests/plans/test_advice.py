"""The planner's box, and its better starting positions."""

from dataclasses import replace

import pytest
from django.urls import reverse

from experiments.joining.services import join
from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.models import Lesson, Plan, Prediction, Round
from experiments.plans.selectors.advice import advice_on, improvement_of
from experiments.plans.selectors.own_class import own_class
from experiments.plans.selectors.plans import stored_plan
from nimclass.plans import TYPICAL, YOUNG, ready_plans, simulate_plan
from nimclass.rules import Card, builtin_cards
from tests.classroom import apply_plan
from tests.plans.editing import remove_round
from tests.results.lessons import stored_lesson

pytestmark = pytest.mark.django_db

OWN_GAME = Card.from_json({"name": "Ours", "heaps": [40], "moves": [{"take": [2, 5, 7]}]})


def round_of(slug, heaps, stage):
    card = builtin_cards()[slug].starting_from(heaps)
    return Round(number=1, card_json=card.to_json(), stage=stage)


def accept(desk, page):
    """Presses the button under the proposal."""
    shown = page.context
    return desk.post(shown["improve"], {"pupils": 28, "seen": shown["rounds_seen"]}, follow=True)


def test_the_first_lesson_satisfies_the_planner():
    rounds = ready_plans()["is-it-chance"].rounds
    advice = advice_on(rounds, 28, TYPICAL)
    assert "wins alone should show" in advice.headline
    assert advice.warnings == []
    assert improvement_of(rounds, 28, TYPICAL) is None


@pytest.mark.parametrize(
    ("rounds", "warning"),
    [
        ([("take-five", [9], "before"), ("take-five", [21], "after")], "rounds before"),
        ([("take-five", [21], "before"), ("take-five", [9], "after")], "rounds after"),
        ([("take-five", [21], "before"), ("nim", [7, 7], "after")], "same rules"),
        ([("split-joke", [4, 3], "before")], "joke game"),
        ([("moore", [90] * 12, "before")], "too many possible moves"),
    ],
)
def test_the_planner_warns_of_rounds_that_cannot_show_what_they_should(rounds, warning):
    assert warning in advice_on([round_of(*each) for each in rounds], 24, TYPICAL).warnings[0]


def test_the_planner_says_what_the_games_will_show():
    def headline(pupils, *rounds):
        return advice_on([round_of(*each) for each in rounds], pupils, TYPICAL).headline

    assert "too few" in headline(4, ("take-five", [21], "before"))
    assert "wins alone may not" in headline(60, ("take-five", [21], "before"))
    assert "until the end" in headline(28, ("nim", [7, 7], "before"), ("nim", [2, 2], "after"))


def test_the_class_can_be_changed_and_the_page_calls_it_an_assumption(desk):
    url = reverse("plan", args=["is-it-chance"])
    typical, young = (desk.get(url, {"pupils": 20, "model": key}) for key in ("", "young"))
    assert "<td>160</td>" in typical.text
    assert "our assumption" in typical.text
    wins = [page.context["advice"].outlooks[0][1].wins for page in (typical, young)]
    assert wins[0] > wins[1] + 0.1
    assert "greater than or equal to 2" in desk.get(url, {"pupils": -1}).text


def test_one_click_mends_a_lesson_of_a_single_game(desk):
    desk.post(reverse("lesson-new"), {"school_class": "7B", "plan": "game", "game": "take-five"})
    lesson = Lesson.objects.get()
    page = desk.get(reverse("lesson-rounds", args=[lesson.pk]))
    (proposed,) = page.context["improvement"].rounds.values()

    assert "wins alone should show" in accept(desk, page).text
    round_ = lesson.rounds.get()
    assert (round_.starts, round_.games_per_pair) == ([*proposed.starts], proposed.games_per_pair)
    assert (round_.card.heaps, round_.vote, round_.new_start_each_game) == ((50,), True, True)
    assert "nothing better" in accept(desk, page).text


def test_one_click_mends_a_plan_unless_it_has_changed_meanwhile(desk, empty_lesson):
    notes = {"play": {"minutes": 5, "note": {"*": "Mine"}}}
    add_round(empty_lesson, OWN_GAME, notes=notes)
    add_round(empty_lesson, OWN_GAME, stage="after")
    desk.post(reverse("lesson-save-plan", args=[empty_lesson.pk]))
    url = reverse("plan-edit", args=[Plan.objects.get().pk])
    stale = desk.get(url)
    remove_round(desk, Plan.objects.get(), 2)
    assert "were changed after you opened" in accept(desk, stale).text

    assert "wins alone should show" in accept(desk, desk.get(url)).text
    (round_,) = stored_plan(Plan.objects.get()).rounds
    assert (round_.card.rules, round_.notes, len(round_.starts)) == (OWN_GAME.rules, notes, 8)


def test_a_round_that_was_voted_on_is_left_alone(empty_lesson):
    round_ = add_round(empty_lesson, OWN_GAME, vote=True)
    assert improvement_of([round_], 28, TYPICAL)
    Prediction.objects.create(round=round_, pupil=join(empty_lesson, "Anna").pupil, choice="first")
    assert improvement_of([round_], 28, TYPICAL) is None


@pytest.mark.parametrize(("model", "is_enough"), [("typical", True), ("random", False)])
def test_the_planner_takes_a_classs_own_ways_from_its_last_lesson(desk, teacher, model, is_enough):
    played = [replace(g, simulated=False) for g in simulate_plan("is-it-chance", 28, model, 0)]
    first = stored_lesson(teacher, played)
    lesson = create_lesson(first.school_class, "Next week")
    apply_plan(lesson, "complement")
    url = reverse("lesson-rounds", args=[lesson.pk])

    page = desk.get(url)
    assert "play as this class did" in page.text
    assert (page.context["advice"].outlooks[0][1].wins > 0.8) is is_enough
    assumed = desk.get(url, {"pupils": 28, "model": "typical"})
    assert assumed.context["advice"].outlooks[0][1].wins > 0.8
    assert "play as this class did" not in assumed.text
    assert own_class(list(first.rounds.all())) is None


@pytest.mark.parametrize(("last", "model"), [("misere", YOUNG), ("joke", TYPICAL)])
def test_pupils_with_no_clear_way_are_not_taken_for_learners(teacher, last, model):
    """The joke's moves tell too little, so after them the usual assumption stands."""
    played = [
        replace(game, simulated=False, round=f"{plan} {game.round}")
        for plan, stage in (("misere", "before"), (last, "after"))
        for game in simulate_plan(plan, 60, "young", 0)
        if game.stage == stage
    ]
    lesson = create_lesson(stored_lesson(teacher, played).school_class, "Next week")
    apply_plan(lesson, "complement")

    assert own_class(list(lesson.rounds.all())).learners == pytest.approx(model.learners, abs=0.1)
