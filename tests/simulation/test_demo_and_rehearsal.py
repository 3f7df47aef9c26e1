from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import translation

from experiments.joining.services import join
from experiments.lessons.services.lessons import create_lesson
from experiments.lessons.services.steps import go_to
from experiments.models import Conjecture, Lesson, Match, Prediction, SchoolClass, Step
from experiments.play.selectors.challenges import challenge_result
from experiments.play.services import computer, matchmaking
from experiments.simulation.services import demo, pupils, rehearsal
from nimclass.plans.simulation import play_round
from nimclass.records import Stage
from nimclass.stats import Verdict, analyse
from tests.classroom import apply_plan, go_next, lesson_records

PUPILS = 5


@pytest.fixture(autouse=True)
def seeded_and_small(monkeypatch):
    matchmaking.dice.seed(0)
    computer.dice.seed(0)
    pupils.dice.seed(0)
    monkeypatch.setattr(rehearsal, "PUPILS", PUPILS)


@pytest.fixture
def press_next(django_capture_on_commit_callbacks):
    def press(lesson):
        with django_capture_on_commit_callbacks(execute=True):
            go_next(lesson)

    return press


@pytest.fixture
def rehearse(desk):
    def start(**fields):
        desk.post(reverse("plan-rehearse", args=["is-it-chance"]), fields)
        return Lesson.objects.get(school_class__simulated=True)

    return start


def test_the_demo_is_the_first_lesson_and_is_made_once(desk, teacher):
    lesson = demo.create_demo(teacher)
    records = lesson_records(lesson)
    analysis = analyse(records)

    assert (lesson.closed, lesson.title) == (True, "Is it chance?")
    assert all(record.simulated for record in records)
    assert analysis.outcomes.verdict is Verdict.NOT_CHANCE
    assert analysis.control.outcomes.n == 4 * demo.PUPILS // 2
    before, after = map(challenge_result, lesson.rounds.filter(kind="challenge"))
    assert before.took_part == after.took_part == demo.PUPILS
    assert before.first_try < demo.PUPILS / 3 < after.first_try
    assert Prediction.objects.values("choice").distinct().count() == 3
    assert Conjecture.objects.filter(shown=True).exists()

    SchoolClass.objects.update(name="Renamed")
    with translation.override("ru"):
        assert demo.create_demo(teacher) == lesson
    assert desk.post(reverse("demo")).url == reverse("analytics", args=[lesson.pk])
    assert Match.objects.count() == len(records)


def test_an_interrupted_demo_is_replaced(teacher, monkeypatch):
    monkeypatch.setattr(demo, "PUPILS", 2)
    first = demo.create_demo(teacher)
    Lesson.objects.update(closed=False, created_at=first.created_at - demo.TIME_TO_BUILD)
    assert demo.create_demo(teacher) == Lesson.objects.get(closed=True) != first
    assert SchoolClass.objects.count() == 1


def test_a_rehearsal_is_played_step_by_step_apart_from_the_real_class(
    desk, empty_lesson, press_next
):
    apply_plan(empty_lesson, "is-it-chance")
    desk.post(reverse("lesson-rehearse", args=[empty_lesson.pk]))
    trial = Lesson.objects.get(school_class__simulated=True)

    press_next(trial)
    assert Prediction.objects.count() == PUPILS
    press_next(trial)
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    assert finished.count() == finished.filter(dice=True).count() == 4 * (PUPILS + 1) // 2
    while not trial.closed:
        press_next(trial)

    assert Conjecture.objects.count() == PUPILS
    analysis = analyse(lesson_records(trial))
    assert [analysis.challenge[stage].n for stage in Stage] == [2 * PUPILS, 3 * PUPILS]
    assert not Match.objects.filter(simulated=False).exists()
    assert not empty_lesson.school_class.pupils.exists()
    assert lesson_records(empty_lesson) == []


@pytest.mark.parametrize(("model", "sees_the_end"), [("young", True), ("random", False)])
def test_the_teacher_picks_how_the_class_plays(rehearse, press_next, model, sees_the_end):
    trial = rehearse(model=model)
    while trial.step != Step.LOOK:
        press_next(trial)
    last_moves = analyse(lesson_records(trial)).horizon["1"]
    assert (last_moves.skill > 0.6) is sees_the_end


def test_a_renamed_rehearsal_goes_on_and_is_replaced_by_the_next(rehearse, press_next):
    rehearse()
    SchoolClass.objects.update(name="My trial")
    press_next(Lesson.objects.get())
    assert Prediction.objects.count() == PUPILS
    assert rehearse(model="young").school_class == SchoolClass.objects.get()


def test_nobody_acts_for_real_pupils(empty_lesson, press_next):
    empty_lesson.school_class.name = "Rehearsal (simulated pupils)"
    empty_lesson.school_class.save()
    apply_plan(empty_lesson, "is-it-chance")
    join(empty_lesson, "Anna")
    press_next(empty_lesson)
    assert empty_lesson.step == "vote"
    assert not Prediction.objects.exists()


def test_a_refused_rehearsal_leaves_the_last_one(desk, empty_lesson, rehearse):
    trial = rehearse()
    refusal = desk.post(reverse("lesson-rehearse", args=[empty_lesson.pk]), follow=True)
    assert "nothing to rehearse" in refusal.text
    assert rehearse(model="clever") == trial


def test_classes_stored_by_the_first_release_are_told_apart(teacher, school_class):
    migration = import_module("experiments.migrations.0003_fill_new_fields")
    for name, title in (("Renamed demo", "A simulated lesson"), ("Renamed trial", "Monday")):
        create_lesson(SchoolClass.objects.create(teacher=teacher, name=name, simulated=True), title)
    migration.tell_demos_from_rehearsals(apps, SimpleNamespace(connection=connection))
    assert list(SchoolClass.objects.values_list("name", "purpose", "model_class")) == [
        ("7B", "", ""),
        ("Renamed demo", "demo", "typical"),
        ("Renamed trial", "rehearsal", "typical"),
    ]


def test_a_rehearsal_can_have_pupils_with_habits(rehearse, press_next):
    trial = rehearse(model="habits")
    while trial.step != Step.LOOK:
        press_next(trial)
    ways = {own[Stage.BEFORE] for own in analyse(lesson_records(trial)).ways.values()}
    assert ways & {"copy", "take_one", "take_most"}
    for match in Match.objects.exclude(winner=""):
        assert match.history()[-1].winner == match.winner


def test_games_are_not_stored_in_a_round_that_the_teacher_has_left(
    rehearse, press_next, monkeypatch
):
    trial = rehearse()
    press_next(trial)

    def play_while_the_teacher_goes_back(*arguments):
        go_to(Lesson.objects.get(), Step.JOIN, None)
        return play_round(*arguments)

    monkeypatch.setattr(pupils, "play_round", play_while_the_teacher_goes_back)
    press_next(trial)
    assert not Match.objects.exists()
