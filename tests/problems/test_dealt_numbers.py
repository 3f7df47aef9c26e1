"""Numbers that have been printed never change."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from experiments.models import SavedSet, Step
from experiments.questions.services import set_questions
from experiments.web.editor import with_ids
from nimclass.problems import Deal, ready_documents, ready_sets, set_from_json
from tests.classroom import add_pupil
from tests.forms import form_with, forms_in

# What release 1.2.0 printed for these variants of each ready set.
DEALT = json.loads((Path(__file__).parents[1] / "data" / "dealt.json").read_text())
VARIANTS = (1, 2, 3, 28, 45)


def dealt(deal):
    sheets = [deal.problems(variant) for variant in VARIANTS]
    return [" ".join(",".join(map(str, p.card.heaps)) for p in sheet) for sheet in sheets]


def printed(client, url):
    """Each problem's starts, from the first sheet to the last."""
    sheets = client.get(url, {"variants": 6}).context["sheets"]
    return [
        [each.card.heaps for each in column]
        for column in zip(*(s.problems for s in sheets), strict=True)
    ]


@pytest.fixture
def own(desk):
    desk.post(reverse("problem-set-copy", args=["binary"]))
    return SavedSet.objects.get()


def correct_a_word(desk, own):
    url = reverse("problem-edit", args=[own.pk, own.set_json["problems"][0]["id"]])
    form_with(desk.get(url), "hint").send({"hint": "Corrected"})


@pytest.mark.parametrize("key", DEALT)
def test_a_ready_set_is_dealt_as_in_every_release(key):
    assert dealt(Deal(ready_sets()[key])) == DEALT[key]


def test_moving_removing_and_correcting_problems_changes_no_numbers(desk, own):
    sheets, page = reverse("worksheet", args=[own.pk]), reverse("problem-set", args=[own.pk])
    first, second, _third, fourth = printed(desk, sheets)
    rows = [form for form in forms_in(desk.get(page)) if "seen" in form.names]
    rows[0].send({"action": "down"})
    rows[2].send({"action": "remove"})
    correct_a_word(desk, own)
    assert printed(desk, sheets) == [second, first, fourth]


def test_a_colleague_who_imports_the_set_prints_the_same_numbers(desk, colleague, own):
    form = form_with(desk.get(reverse("problem-new", args=[own.pk])), "hint")
    for start in ("5, 7, 9", "6, 8, 11"):
        form.send({"game": "nim", "start": start, "own_numbers": "on"})
    file = desk.get(reverse("problem-set-export", args=[own.pk])).content
    for _twice in range(2):
        colleague.post(reverse("problem-set-import"), {"file": SimpleUploadedFile("a.json", file)})
    theirs = SavedSet.objects.exclude(pk=own.pk).get()
    mine = printed(desk, reverse("worksheet", args=[own.pk]))
    assert len(mine) == 6
    assert printed(colleague, reverse("worksheet", args=[theirs.pk])) == mine


def test_an_assistant_prints_the_lessons_sheets_after_a_word_is_corrected(
    desk, colleague, django_user_model, lesson, own
):
    lesson.school_class.shares.create(assistant=django_user_model.objects.get(username="colleague"))
    for name in "ABCDEF":
        add_pupil(lesson.school_class, name)
    set_questions(lesson, Step.EXIT, own.set_json)
    correct_a_word(desk, own)
    for route in ("lesson-worksheet", "lesson-key"):
        assert printed(colleague, reverse(route, args=[lesson.pk])) == printed(
            desk, reverse("worksheet", args=[own.pk])
        )
    page = colleague.get(reverse("lesson-questions", args=[lesson.pk])).text
    assert reverse("lesson-worksheet", args=[lesson.pk]) in page


def test_stored_sets_and_their_copies_keep_the_numbers_of_their_key_and_place(teacher, lesson):
    def without_seeds(document):
        problems = [{k: v for k, v in each.items() if k != "seed"} for each in document["problems"]]
        return document | {"problems": problems}

    ready = without_seeds(ready_documents()["misere"])
    written = ready | {"title": "Mine"}
    stored = written | {"problems": with_ids(ready["problems"])}
    saved = teacher.sets.create(set_json=stored | {"problems": stored["problems"][::-1]})
    before_the_move = lesson.quizzes.create(step=Step.EXIT, set_json=stored)
    of_ready = lesson.quizzes.create(step=Step.WARM_UP, set_json=ready)
    plan = teacher.plans.create(exit_set_json=written | {"problems": ready["problems"][::-1]})
    copies = [(saved, "set_json"), (before_the_move, "set_json"), (plan, "exit_set_json")]
    expected = [dealt(Deal(set_from_json(getattr(*each)), str(saved.pk))) for each in copies]

    migration = import_module("experiments.migrations.0010_give_problems_their_seeds")
    migration.give_seeds(apps, SimpleNamespace(connection=connection))

    for row in (saved, before_the_move, plan, of_ready):
        row.refresh_from_db()
    assert [dealt(Deal(set_from_json(getattr(*each)))) for each in copies] == expected
    assert of_ready.set_json == ready_documents()["misere"]
