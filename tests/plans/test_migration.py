"""Rounds as releases 1.0.0 to 1.2.0 stored them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.services.lessons import add_round
from experiments.models import Plan
from experiments.plans.selectors.plans import plan_agenda, stored_plan
from nimclass.i18n import language
from nimclass.plans import round_to_json
from nimclass.rules import builtin_cards
from tests.classroom import apply_plan

CARD = builtin_cards()["take-five"].starting_from([9])
NOTES = {
    "join": {"minutes": 3, "note": ""},
    "play": {"minutes": None, "note": {"en": "Swap", "ru": "Меняйтесь"}},
    "look": {"minutes": 5, "note": "Read it aloud"},
}
STEPS = [("join", 3, ""), ("play", None, "Меняйтесь"), ("look", 5, "Read it aloud")]
FIRST_RELEASE = {
    "card_json": CARD.to_json(),
    "starts_json": [[9], [12]],
    "stage": "before",
    "games_per_pair": 4,
    "vote": True,
    "computer_level": "",
    "notes": NOTES,
}
NEVER_EDITED = FIRST_RELEASE | {"kind": "dice", "new_start_each_game": True, "on_table": True}
EDITED = NEVER_EDITED | {"id": "a1b2c3", "starts_json": [], "stage": ""}


def migrate():
    migration = import_module("experiments.migrations.0006_one_shape_of_round")
    migration.reshape_rounds(apps, SimpleNamespace(connection=connection))


def noted(agenda):
    return [(item.step, item.minutes, item.note) for item in agenda if item.minutes or item.note]


@pytest.mark.parametrize(
    ("stored", "round_id", "expected"),
    [
        (FIRST_RELEASE, "1", ("pairs", False, False, [(9,), (12,)], "before")),
        (NEVER_EDITED, "1", ("dice", True, True, [(9,), (12,)], "before")),
        (EDITED, "a1b2c3", ("dice", True, True, [(9,)], "")),
    ],
)
def test_a_stored_plan_keeps_its_steps(teacher, empty_lesson, stored, round_id, expected):
    plan = Plan.objects.create(teacher=teacher, title="Old", rounds=[stored])
    migrate()
    plan.refresh_from_db()
    assert plan.rounds == [{"id": round_id, **round_to_json(stored_plan(plan).rounds[0])}]
    apply_plan(empty_lesson, str(plan.pk))
    row = empty_lesson.rounds.get()
    assert (row.kind, row.new_start_each_game, row.on_table, row.starts, row.stage) == expected
    assert (row.card, row.games_per_pair, row.vote) == (CARD, 4, True)
    with language("ru"):
        assert noted(plan_agenda(stored_plan(plan))) == noted(lesson_agenda(empty_lesson)) == STEPS


def test_a_stored_lesson_keeps_its_notes(desk, empty_lesson):
    add_round(empty_lesson, CARD, notes=NOTES)
    migrate()
    with language("ru"):
        assert noted(lesson_agenda(empty_lesson)) == STEPS
    desk.post(reverse("lesson-save-plan", args=[empty_lesson.pk]))
    exported = desk.get(reverse("plan-export", args=[Plan.objects.get().pk])).json()
    assert exported["rounds"][0]["notes"] == NOTES
