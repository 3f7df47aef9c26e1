from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import translation

from experiments.lessons.selectors.agenda import agenda_of
from experiments.models import Lesson, Plan
from experiments.plans.selectors.plans import plan_agenda, planned, plans_for, stored_plan
from experiments.plans.services import PlanEditor
from experiments.plans.tags import minutes
from nimclass.learn import methods
from nimclass.plans import ready_plans
from nimclass.plans.files import _ready_plans
from tests.classroom import apply_plan
from tests.plans.editing import removal, remove_round

pytestmark = pytest.mark.django_db

READY = ready_plans()
RUSSIAN = {"accept-language": "ru"}
ROUND = {
    "game": "nim",
    "starts": "1 2 4",
    "stage": "after",
    "games_per_pair": 3,
    "computer_level": "good",
}


@pytest.fixture
def own(desk, teacher):
    desk.post(reverse("plan-copy", args=["is-it-chance"]))
    return Plan.objects.get()


def outline(rounds):
    return [replace(round_, computer_level="") for round_ in planned(rounds)]


def rounds_of(plan):
    plan.refresh_from_db()
    return stored_plan(plan).rounds


def test_there_is_a_plan_for_each_method_and_the_course_holds_them_all():
    assert list(READY) == ["is-it-chance", *methods(), "whole-study", "exam-games", "skill-or-luck"]
    assert outline(READY["whole-study"].rounds) == [
        row for key in methods() for row in outline(READY[key].rounds)
    ]


@pytest.mark.parametrize("key", [key for key in READY if key != "whole-study"])
def test_a_ready_plan_fills_a_lesson_and_has_a_note_for_every_step(key):
    with translation.override("ru"):
        russian = plan_agenda(READY[key])
    assert minutes(READY[key]) == 45
    for english_step, russian_step in zip(plan_agenda(READY[key]), russian, strict=True):
        if english_step.step == "revote":  # its minute is among those of the last step
            continue
        assert english_step.minutes
        assert english_step.note not in ("", russian_step.note)


@pytest.mark.parametrize("key", ["whole-study", "is-it-chance", "exam-games"])
def test_a_plan_becomes_the_rounds_of_a_lesson(empty_lesson, key):
    apply_plan(empty_lesson, key)
    assert outline(empty_lesson.rounds.all()) == outline(READY[key].rounds)


def test_a_copy_is_edited_round_by_round(desk, own):
    original = outline(READY["is-it-chance"].rounds)
    assert outline(rounds_of(own)) == original

    desk.post(
        reverse("plan-round", args=[own.pk, 7]), {**ROUND, "play-minutes": 6, "play-note": "Go"}
    )
    added = rounds_of(own)[6]
    assert (added.card.slug, added.starts, added.games_per_pair) == ("nim", ((1, 2, 4),), 3)
    assert added.notes == {"play": {"minutes": 6, "note": {"*": "Go"}}}

    desk.post(reverse("plan-arrange", args=[own.pk, 7]), {"action": "up"})
    remove_round(desk, own, 2)
    assert outline(rounds_of(own)) == [original[0], *original[2:5], *outline([added]), original[5]]


def test_a_bad_round_is_refused_and_changes_nothing(desk, own):
    before = outline(rounds_of(own))
    for wrong in ({"starts": "5000"}, {"play-minutes": "soon"}):
        page = desk.post(reverse("plan-round", args=[own.pk, 1]), {**ROUND, **wrong})
        assert page.status_code == 200
    assert desk.post(reverse("plan-round", args=[own.pk, 8]), ROUND).status_code == 404
    assert outline(rounds_of(own)) == before


def test_a_lesson_is_saved_as_a_plan_and_outlives_it(desk, teacher, empty_lesson):
    apply_plan(empty_lesson, "exam-games")
    desk.post(reverse("lesson-save-plan", args=[empty_lesson.pk]))
    saved = plans_for(teacher)[-1]
    assert (saved.title, minutes(saved)) == ("Monday", 45)

    desk.post(reverse("plan-edit", args=[saved.key]), {"title": "<b>Exam</b>", "summary": ""})
    assert "&lt;b&gt;Exam" in desk.get(reverse("plans")).text
    desk.post(reverse("plan-delete", args=[saved.key]))
    assert outline(empty_lesson.rounds.all()) == outline(saved.rounds)
    refused = desk.post(reverse("lesson-new"), {"school_class": "7B", "plan": saved.key})
    assert list(refused.context["form"].errors) == ["plan"]


def test_a_plan_is_its_teachers_alone(desk, own):
    other = User.objects.create(username="other")
    desk.force_login(other)
    for name in ("plan", "plan-copy", "plan-rehearse", "plan-edit", "plan-delete"):
        assert desk.post(reverse(name, args=[own.pk])).status_code == 404
    for name in ("plan-round", "plan-arrange"):
        assert desk.post(reverse(name, args=[own.pk, 1]), ROUND).status_code == 404
    assert not any(plan.is_own for plan in plans_for(other))


def test_starting_a_lesson_from_a_plan_chooses_that_plan(desk, teacher):
    form = desk.get(reverse("lesson-new"), {"plan": "binary"}).context["form"]
    assert form["plan"].value() == "binary"


def test_a_ready_plans_title_and_notes_follow_the_reader_until_edited(desk):
    desk.post(reverse("lesson-new"), {"school_class": "7B", "plan": "is-it-chance"})
    lesson = Lesson.objects.get()
    live, rounds = (reverse(name, args=[lesson.pk]) for name in ("lesson", "lesson-rounds"))
    assert "put the question of the day" in desk.get(live).text
    desk.post(rounds, {"title": "Is it chance?"})
    page = desk.get(live, headers=RUSSIAN).text
    assert "Это случайность?" in page
    assert "задайте вопрос урока" in page

    desk.post(rounds, {"title": "Monday"})
    assert "Monday" in desk.get(live, headers=RUSSIAN).text


def test_only_the_notes_that_the_teacher_edits_stop_following_the_language(desk, own):
    url = reverse("plan-round", args=[own.pk, 1])
    unchanged = desk.get(url).context["notes"]["join"]["note"].value()
    desk.post(url, {**ROUND, "join-note": unchanged, "join-minutes": 9, "play-note": "Mine"})
    with translation.override("ru"):
        notes = rounds_of(own)[0].shown_notes
        assert "задайте вопрос урока" in notes["join"]["note"]
        assert "Вызовите добровольца" in notes["vote"]["note"]
        assert (notes["play"]["note"], notes["join"]["minutes"]) == ("Mine", 9)


def shared_steps(rounds):
    steps = [item for item in agenda_of(rounds) if item.step not in ("vote", "play", "revote")]
    return [(item.step, item.minutes, item.note) for item in steps]


def test_removing_rounds_keeps_the_notes_and_minutes_of_the_other_steps(desk, own, empty_lesson):
    apply_plan(empty_lesson, "is-it-chance")
    for number in (6, 4, 3, 1):
        remove_round(desk, own, number)
        round_ = empty_lesson.rounds.get(number=number)
        for _twice in range(2):
            command = reverse("round-command", args=[empty_lesson.pk, round_.pk])
            assert desk.post(command, {"do": "delete"}).status_code == 302
    for rounds in (rounds_of(own), empty_lesson.rounds.all()):
        assert len(rounds) == 2
        assert shared_steps(rounds) == shared_steps(READY["is-it-chance"].rounds)


def open_tab(desk, plan, number):
    """Opens a round's page, and gives the function that saves it."""
    url = reverse("plan-round", args=[plan.pk, number])
    page = desk.get(url).context

    def save(**fields):
        nonlocal page
        answer = desk.post(
            url, {**ROUND, "round": page["round_id"], "seen": page["seen"], **fields}
        )
        page = answer.context or page
        return answer

    return save


def test_two_tabs_do_not_overwrite_each_others_round(desk, own):
    one, other = open_tab(desk, own, 2), open_tab(desk, own, 2)
    one(games_per_pair=5)
    refused = other(games_per_pair=7)
    assert "was changed after you opened" in refused.text
    assert refused.context["form"]["games_per_pair"].value() == "7"
    assert rounds_of(own)[1].games_per_pair == 5
    other(games_per_pair=7)
    assert rounds_of(own)[1].games_per_pair == 7


def test_a_tab_finds_its_round_after_the_others_have_moved(desk, own):
    third, first = open_tab(desk, own, 3), open_tab(desk, own, 1)
    remove = removal(desk, own, 1)
    for _twice in range(2):
        remove()
    third(games_per_pair=5)
    assert [round_.games_per_pair for round_ in rounds_of(own)] == [8, 5, 2, 4, 3]
    assert "was removed after you opened" in first(games_per_pair=7).text
    first(games_per_pair=7)
    assert [round_.games_per_pair for round_ in rounds_of(own)] == [8, 5, 2, 4, 3, 7]


def test_two_tabs_add_two_rounds_and_one_tab_adds_one(desk, own):
    one, other = open_tab(desk, own, 7), open_tab(desk, own, 7)
    one(games_per_pair=5)
    other(games_per_pair=7)
    one(games_per_pair=5)
    assert [round_.games_per_pair for round_ in rounds_of(own)[6:]] == [5, 7]


def test_two_tabs_do_not_overwrite_each_others_name(desk, own):
    url = reverse("plan-edit", args=[own.pk])
    old = {"title": own.title, "summary": own.summary, "seen": desk.get(url).context["seen"]}
    desk.post(url, {**old, "title": "First"})
    assert desk.post(url, old).status_code == 302
    refused = desk.post(url, {**old, "title": "Second"})
    assert "Name of the plan: First" in refused.text
    assert Plan.objects.get().title == "First"
    desk.post(url, {**old, "title": "Second", "seen": refused.context["seen"]})
    assert Plan.objects.get().title == "Second"


def test_a_new_rounds_form_adds_each_content_once(desk, own):
    send = open_tab(desk, own, 7)
    for games in (5, 5, 7, 7, 5):
        send(games_per_pair=games)
    assert [round_.games_per_pair for round_ in rounds_of(own)[6:]] == [5, 7]


def test_a_form_that_is_opened_anew_adds_an_equal_round(desk, own):
    for token in ("one", "other"):
        open_tab(desk, own, 7 + (token == "other"))(csrfmiddlewaretoken=token)
    assert len(rounds_of(own)) == 8
    remove_round(desk, own, 8)
    assert len(rounds_of(own)) == 7


def test_an_emptied_plan_takes_a_round(desk, own):
    for _round in own.rounds:
        remove_round(desk, own, 1)
    assert rounds_of(own) == []
    open_tab(desk, own, 1)()
    assert [round_.starts for round_ in rounds_of(own)] == [((1, 2, 4),)]


def test_a_round_that_another_tab_has_changed_is_not_removed(desk, own):
    remove = removal(desk, own, 2)
    open_tab(desk, own, 2)(games_per_pair=5)
    assert "so it is not removed" in remove().text
    assert len(rounds_of(own)) == 6


def test_a_full_plan_takes_no_more_rounds(desk, own, monkeypatch):
    monkeypatch.setattr(PlanEditor, "max_items", 6)
    assert "the limit is 6" in open_tab(desk, own, 7)().text
    assert len(rounds_of(own)) == 6


def test_listing_plans_solves_nothing(desk, own, monkeypatch):
    monkeypatch.setattr("nimclass.plans.rounds.check_playable", pytest.fail)
    _ready_plans.cache_clear()
    assert own.title in desk.get(reverse("plans")).text
