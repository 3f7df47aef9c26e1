"""A class is in the order of its list, wherever its pupils are shown."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.classes.services.roster import merge_pupils
from tests.classroom import add_pupil, join_all, match_of, play_out, start_round
from tests.forms import form_with
from tests.questions.asked import ask

JOURNAL = (Path(__file__).parents[1] / "data" / "journal-order.csv").read_bytes()
LISTED = ["Юлия Абрамова", "Олег Белов", "Дарья Громова", "Антон Яшин"]


def import_list(desk, school_class, *names):
    data = {"text": "\n".join(names)} if names else {"file": SimpleUploadedFile("a.csv", JOURNAL)}
    preview = desk.post(reverse("class-list-preview", args=[school_class.pk]), data)
    return form_with(preview, "lines").send().text


def order(school_class):
    return [str(pupil) for pupil in school_class.pupils.all()]


def test_every_page_and_the_workbook_follow_the_file(desk, client, lesson):
    school_class = lesson.school_class
    import_list(desk, school_class)
    pages = [client.get(reverse("join-lesson", args=[lesson.code]))]
    present = join_all(lesson, *sorted(LISTED))
    start_round(lesson)
    for match in {match_of(each) for each in present}:
        play_out(match)
    ask(lesson)
    of_lesson = ("lesson", "lesson-questions", "lesson-worksheet", "lesson-key")
    pages += [desk.get(reverse(route, args=[lesson.pk])) for route in of_lesson]
    pages += [desk.get(reverse("class", args=[school_class.pk]))]
    pages += [desk.get(reverse("analytics-report", args=[lesson.pk]), {"names": "on"})]
    for page in pages:
        assert sorted(LISTED, key=page.text.rindex) == LISTED, page.wsgi_request.path
    workbook = desk.get(reverse("journal-export", args=[school_class.pk])).content
    for sheet in openpyxl.load_workbook(BytesIO(workbook)):
        assert [name for name, *_rest in sheet.values if name in LISTED] == LISTED


def test_a_list_in_two_halves_is_read_down_each(desk, school_class):
    import_list(desk, school_class, "No;Name;No;Name", "1;Zoe;3;Ada", "2;Max;4;Ben")
    assert order(school_class) == ["Zoe", "Max", "Ada", "Ben"]


def test_a_stored_class_is_put_right_by_its_list_and_keeps_its_numbers(desk, lesson):
    school_class = lesson.school_class
    join_all(lesson, "Гость", "Громова Дарья")
    for name in sorted(set(LISTED) - {"Дарья Громова"}):
        add_pupil(school_class, name)
    variants = set(school_class.pupils.values_list("pk", "variant"))
    assert "now in the order of this list" in import_list(desk, school_class)
    assert order(school_class) == [*LISTED[:2], "Громова Дарья", LISTED[3], "Гость"]
    assert set(school_class.pupils.values_list("pk", "variant")) == variants


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        (["Zoe Max Eve", "Ada"], "Zoe Max Eve Ada"),
        (["Zoe Max Eve", "Ada Eve"], "Zoe Max Eve Ada"),
        (["Zoe Max Eve Bob", "Bob Ada Eve"], "Zoe Max Eve Bob Ada"),
        (["Zoe Max", "Eve Bob Ada"], "Zoe Max Eve Bob Ada"),
        (["Zoe Max Eve", "Zoe Ada Max Eve"], "Zoe Ada Max Eve"),
        (["Zoe Max Eve Bob", "Bob Eve Zoe"], "Bob Eve Zoe Max"),
    ],
)
def test_a_later_list_adds_to_the_end_unless_it_is_of_the_class(
    desk, school_class, lists, expected
):
    for names in lists:
        import_list(desk, school_class, *names.split())
    assert order(school_class) == expected.split()


def test_a_newcomer_moves_nobody_in_a_class_that_has_had_no_list(desk, school_class):
    for name in ("Zoe", "Max"):
        add_pupil(school_class, name)
    import_list(desk, school_class, "Ada")
    assert order(school_class) == ["Max", "Zoe", "Ada"]


def test_a_merge_keeps_the_listed_place(desk, lesson):
    import_list(desk, lesson.school_class, "Zoe Hart", "Max Roy")
    (typed,) = join_all(lesson, "Zozo")
    merge_pupils(typed.pupil, lesson.school_class.pupils.get(name="Zoe Hart"))
    assert order(lesson.school_class) == ["Zozo", "Max Roy"]


@pytest.mark.parametrize(
    ("surname", "names"),
    [("last", ["Юлия Ёлкина", "Олег Жуков", "Антон Яшин"]), ("first", ["Белов Ян", "Яшин Антон"])],
)
def test_the_teacher_sorts_by_surname(desk, school_class, surname, names):
    import_list(desk, school_class, *reversed(names))
    page = desk.get(reverse("class-pupils", args=[school_class.pk]))
    form_with(page, "surname").send({"surname": surname})
    assert order(school_class) == names
