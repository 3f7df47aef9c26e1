"""The class's table of pupils by lessons, its workbook, and one pupil's lessons."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape
from django.utils.timezone import localdate
from openpyxl import load_workbook

from experiments.classes.services.roster import pupils_called
from experiments.journal.selectors import LessonScores, journal_of
from experiments.lessons.services import steps
from experiments.models import Answer, Conjecture, Step
from nimclass.problems import Problem, ProblemSet, set_to_json
from nimclass.rules import builtin_cards
from tests.classroom import join_all, open_lesson

FORMULA, RULE = "=1+1", "<b>Leave six</b>"


def log(round_, first, second, winner="first", start=(3, 2, 1), **fields):
    fields |= {"start": start, "heaps": start, "status": "finished" if winner else "unfinished"}
    return round_.matches.create(first=first, second=second, winner=winner, **fields)


def teach(teacher, *more_names):
    """Anna does well, Boris does all in vain, Vera only joins, and the last pupil is absent."""
    lesson = open_lesson(teacher)
    round_, school_class = lesson.rounds.get(), lesson.school_class
    anna, boris, _absent = pupils_called(school_class, ["Anna", "Boris", FORMULA]).values()
    join_all(lesson, "Vera", *more_names)
    log(round_, anna, boris)
    log(round_, anna, boris, excluded=True)
    log(round_, anna, boris, winner="")
    log(round_, None, None)
    for start in ((3, 2, 1), (1, 2, 3), (4, 4)):
        log(round_, None, anna, "second", start, challenge=True)
    log(round_, boris, None, "second", challenge=True)
    log(round_, boris, None, challenge=True, hints=True)
    Conjecture.objects.create(round=round_, pupil=anna, text=RULE)
    lost = Problem(builtin_cards()["nim"].starting_from((2, 2)))
    questions = set_to_json(ProblemSet("Two", "", (lost, lost)))
    for step in (Step.WARM_UP, Step.EXIT):
        quiz = lesson.quizzes.create(step=step, set_json=questions)
        quiz.answers.create(pupil=anna, number=1, start=[2, 2], winner="second")
        quiz.answers.create(pupil=anna, number=2, right_on_paper=True)
        quiz.answers.create(pupil=boris, number=1, start=[2, 2], winner="first", written="1 2")
    return lesson


@pytest.fixture
def taught(teacher):
    return teach(teacher)


def test_each_cell_tells_absent_from_nothing_from_zero(taught, teacher):
    open_lesson(teacher, class_name="Another")
    later = open_lesson(teacher)
    journal = journal_of(taught.school_class)
    assert journal.columns == [(later, 0, 0, 0), (taught, 7, 2, 0)]
    assert {str(pupil): entries for pupil, entries in journal.rows} == {
        "Anna": [None, LessonScores(games=4, challenge=2, right_answers=2)],
        "Boris": [None, LessonScores(games=3, challenge=0, right_answers=0)],
        "Vera": [None, LessonScores(games=0, challenge=None, right_answers=None)],
        FORMULA: [None, None],
    }


def test_the_workbook_has_numbers_text_and_empty_cells(desk, taught, teacher):
    open_lesson(teacher)
    response = desk.get(reverse("journal-export", args=[taught.school_class_id]))
    book = load_workbook(io.BytesIO(response.content))
    found = {sheet.title: {row[0]: row[1] for row in sheet.values} for sheet in book}
    heading = f"{localdate(taught.created_at)} Lesson"
    nothing = {"Pupil": heading, "Vera": None, FORMULA: None}
    assert found == {
        "Exit questions": {**nothing, "Pupil": f"{heading} (out of 2)", "Anna": 2, "Boris": 0},
        "Challenge": {**nothing, "Anna": 2, "Boris": 0},
        "Games": {**nothing, "Anna": 4, "Boris": 3, "Vera": 0},
    }
    assert {cell.data_type for sheet in book for cell in sheet["A"]} == {"s"}


def test_a_row_leads_to_the_pupils_games_and_rules_of_every_lesson(desk, taught, teacher):
    open_lesson(teacher)
    later, anna = teach(teacher), taught.school_class.pupils.get(name="Anna")
    address = reverse("journal-pupil", args=[anna.school_class_id, anna.pk])
    assert address in desk.get(reverse("class", args=[anna.school_class_id])).text
    page = desk.get(address)
    shown = [(each.column.lesson, len(each.games)) for each in page.context["lessons"]]
    assert shown == [(later, 6), (taught, 6)]
    assert page.text.count(escape(RULE)) == 2


def test_more_pupils_and_lessons_take_no_more_queries(desk, taught, teacher):
    class_id, anna = taught.school_class_id, taught.school_class.pupils.get(name="Anna")
    pages = [reverse(route, args=[class_id]) for route in ("class", "journal-export")]
    pages.append(reverse("journal-pupil", args=[class_id, anna.pk]))

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert [desk.get(page).status_code for page in pages] == [200] * 3
        return len(made)

    before = queries()
    teach(teacher, "Gleb", "Dina")
    assert queries() == before


def test_marks_are_folded_away_while_a_lesson_is_on(desk, lesson):
    url = reverse("class", args=[lesson.school_class_id])
    assert "<details><summary>A lesson is on" in desk.get(url).text
    steps.close_lesson(lesson)
    assert "<details>" not in desk.get(url).text


def test_the_table_marks_a_quiz_once_and_again_when_an_answer_changes(teacher, monkeypatch):
    teach(teacher)
    school_class = teacher.classes.get()

    def right_answers():
        rows = journal_of(school_class).rows
        return {row.pupil.name: row.entries[0].right_answers for row in rows if row.entries[0]}

    assert right_answers() == {"Anna": 2, "Boris": 0, "Vera": None}
    with monkeypatch.context() as patch:
        patch.delattr("experiments.models.questions.check")
        assert right_answers()["Anna"] == 2
    Answer.objects.filter(pupil__name="Boris").update(winner="second")
    Answer.objects.filter(right_on_paper=True).update(right_on_paper=False)
    assert right_answers() == {"Anna": 1, "Boris": 1, "Vera": None}
