from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from experiments.classes.services.roster import merge_pupils
from experiments.lessons.services.lessons import create_lesson
from experiments.models import Match, Pupil
from experiments.paper.services.uploads import import_file
from nimclass import api
from nimclass.records import read_records, records_csv
from nimclass.report import numbers
from tests.classroom import add_pupil
from tests.forms import form_with
from tests.results.lessons import EXAMPLE, get, stored_lesson, words
from tests.results.test_word import download, text_of
from tests.stats.test_comparison import two_rounds


@pytest.fixture
def study(empty_lesson):
    """Two rounds, with no explanation between them."""
    records = [replace(r, simulated=False) for r in two_rounds(Random(1), 14, 0, rise=0.5)]
    import_file(empty_lesson, records_csv(records))
    return empty_lesson


def offered(page):
    return [column.title for column in page.context["page"].question.columns.values()]


@pytest.mark.parametrize("query", [{"by": "round", "between": [1, 2]}, {"by": "stage"}])
def test_the_page_gives_what_its_export_gives(desk, teacher, query):
    lesson = stored_lesson(teacher, EXAMPLE)
    page = get(desk, lesson, **query)
    from_file = api.analyse(get(desk, lesson, "analytics-export").content, **query)["comparison"]
    assert page.context["page"].analysis.comparison.to_json() == from_file
    assert numbers.p_value(from_file["p_value"]) in words(page)
    assert "not its cause" in words(page)


def test_a_column_with_more_values_waits_for_two_of_them(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE)
    for between in [], ["before", "after"]:
        page = get(desk, lesson, by="round", between=between)
        assert (page.text.count('<select name="between">'), "own-answer" in page.text) == (2, False)
    assert "two different sides" in get(desk, lesson, by="round", between=[1, 1]).text
    assert "do not have two sides" in get(desk, lesson, by="stage", stage="after").text


def test_pooled_lessons_and_classes_can_be_compared(desk, teacher):
    one, other = (stored_lesson(teacher, EXAMPLE, name) for name in ("7A", "7B"))
    assert {"Lesson", "Class"} <= {*offered(get(desk, one, also=other.pk))} - {
        *offered(get(desk, one))
    }
    for by in "lesson", "Class":
        found = get(desk, one, also=other.pk, by=by).context["page"].analysis.comparison
        assert (found.pupils, len(found.on_both), found.p_value) == ([12, 12], 0, 1)


def test_groups_are_typed_compared_exported_and_uploaded_again(desk, teacher, study):
    club = list(Pupil.objects.all()[:4])
    page = desk.get(reverse("class-pupils", args=[study.school_class_id]))
    form_with(page, "groups").send({f"group-{each.pk}": " <i>club " for each in club})
    compared = get(desk, study, by="first_group")
    assert compared.context["page"].analysis.comparison.pupils in ([4, 10], [10, 4])
    assert "“<i>club”" in words(compared)
    assert "<i>club" not in compared.text
    elsewhere = create_lesson(teacher.classes.create(name="8A"), "Other")
    import_file(elsewhere, get(desk, study, "analytics-export").content)
    grouped = elsewhere.school_class.pupils.filter(group="<i>club")
    assert {each.name for each in grouped} == {each.name for each in club}
    merge_pupils(add_pupil(study.school_class, "Zoe"), club[0])
    assert Pupil.objects.get(name="Zoe").group == "<i>club"


def test_a_column_that_is_added_to_an_export_reaches_the_saved_games(desk, study):
    exported = read_records(get(desk, study, "analytics-export").content)
    noted = [
        replace(r, own_cells=(("Music", "on" if n % 2 else "off"),)) for n, r in enumerate(exported)
    ]
    assert import_file(study, records_csv(noted)).labelled == Match.objects.count() == len(exported)
    assert "Music" in offered(get(desk, study))
    again = read_records(get(desk, study, "analytics-export").content)
    assert [each.own_cells for each in again] == [each.own_cells for each in noted]
    assert b"Music" in get(desk, study, "analytics-export", file="moves.csv").content
    assert b"Music" not in get(desk, study, "analytics-export", anonymous="on").content


def test_her_paper_has_her_words_and_no_explanation_that_never_happened(desk, study):
    own = {"title": "Does practice\0 help?", "question": "Is round 2\nplayed better?"}
    paper = download(desk, study, own, by="round", names="on")
    text = text_of(paper)
    assert paper.paragraphs[0].text == paper.core_properties.title == "Does practice  help?"
    assert text.count("Is round 2 played better?") == 2
    assert text.index("Skill is higher for “Round 2”") < text.index("1. Question")
    assert "Could luck give this gap?" in text
    assert "expla" not in (text + text_of(download(desk, study))).lower()
    assert len(get(desk, study, "analytics-charts", by="round").json()) == 2 + len(
        get(desk, study, "analytics-charts").json()
    )
