import csv
import gzip
import io
import json
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from experiments.models import Attendance, Lesson, Match, Reveal
from experiments.results.views.results import PARTS
from experiments.web.access import DEVICE_COOKIE
from nimclass.cli import main
from nimclass.plans import simulate_class
from nimclass.records import read_records
from nimclass.rules import Card
from tests.results.lessons import EXAMPLE, get, records_of, store_votes, stored_lesson, words

pytestmark = pytest.mark.django_db

OWN_GAME = Card.from_json(
    {"slug": "ours", "name": "Ours", "heaps": [17], "moves": [{"take": [1, 2, 5]}]}
)


@pytest.fixture
def lesson(teacher):
    return stored_lesson(teacher, EXAMPLE)


def test_the_verdict_comes_first_and_the_totals_add_up(desk, lesson):
    Match.objects.filter(pk=Match.objects.filter(hints=True)[0].pk).update(excluded=True)
    page = words(get(desk, lesson))
    assert page.index("This is not chance.") < page.index("does the first player win?")
    assert (
        "Whoever should have won did win, in 61 games of 96. "
        "Random play ≈ 48 This class 61 Perfect play 96 "
        "Luck allows 39–58 Needed for a verdict: 63. Short by 2"
    ) in page
    assert (
        "Finished 105 Unfinished 8 Against the computer 3 With hints 3 Excluded 1 Games in all 120"
    ) in page
    assert "logged on paper" not in page


def test_games_on_paper_get_their_warning(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE[:3], source=Match.Source.PAPER)
    assert "holds only if every game that was started is recorded" in words(get(desk, lesson))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_export_given_to_analyse_yields_the_pages_figures(
    desk, teacher, tmp_path, capsys, language
):
    own = [replace(r, simulated=False) for r in simulate_class(OWN_GAME, 4, 12, 0.5, seed=1)]
    lesson = stored_lesson(teacher, [*EXAMPLE, *own, replace(own[0], excluded=True)])
    desk.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    (tmp_path / "export.csv").write_bytes(get(desk, lesson, "analytics-export").content)
    assert main(["analyse", str(tmp_path / "export.csv"), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)

    page = get(desk, lesson)
    assert printed == page.context["selection"].analysis.to_json()
    assert "ours" in [start["game"] for start in printed["starts"]]
    for key in ("outcomes", "decisions", "deep_decisions"):
        assert re.search(rf"\b{printed[key]['hits']} (of|из) {printed[key]['n']}\b", words(page))


def test_filters_narrow_every_page_and_the_export(desk, lesson):
    second = lesson.rounds.get(number=2).pk
    assert "Games in all 12" in words(get(desk, lesson, round=second))
    assert "Games in all 36" in words(get(desk, lesson, game="twin-heaps"))
    page = get(desk, lesson, game="nim", stage="after")
    assert "Only these games: Nim; After the explanation" in words(page)
    assert re.search(r"pupils/\d+/\?game=nim&amp;stage=after", page.text)
    exported = get(desk, lesson, "analytics-export", game="nim", stage="after").content
    assert {record.round for record in read_records(exported)} == {"9"}


@pytest.mark.parametrize("query", [{"round": 0}, {"stage": "x"}, {"also": "x"}, {"also": 10**30}])
def test_a_stale_choice_gets_a_message(desk, lesson, query):
    assert "That choice no longer exists." in words(get(desk, lesson, **query))


def test_votes_stand_beside_the_result(desk, lesson):
    store_votes(lesson.rounds.get(number=1), "luck", "luck", "luck", "first", "first", "second")
    page = words(get(desk, lesson))
    assert "that is true with perfect play: 1 of 6." in page
    assert "Round 1 · Twin heaps (3, 3) 2 1 3 The second player wins 2 of 10" in page


def test_misplayed_positions_open_in_the_explorer(desk, teacher):
    lesson = stored_lesson(teacher, records_of(*["nim,A,B,2 3 > 3,,"] * 2, "nim,A,B,2 3 > 2 2,,"))
    page = get(desk, lesson)
    assert "(2, 3) 2 of 3 (2, 2)" in words(page)
    assert f'{reverse("round-explorer", args=[lesson.rounds.get().pk])}?heaps=2,3"' in page.text


def test_each_pupil_has_a_page(desk, lesson):
    anna = lesson.school_class.pupils.get(name="Anna")
    pupils = get(desk, lesson)
    assert reverse("analytics-pupil", args=[lesson.pk, anna.pk]) in pupils.text
    assert "moves away: 14 of 20." in words(get(desk, lesson, "analytics-pupil", anna.pk))


def test_a_pupil_sees_their_own_results_once_the_method_is_revealed(desk, lesson):
    desk.logout()
    anna = lesson.school_class.pupils.get(name="Anna")
    Attendance.objects.create(lesson=lesson, pupil=anna, number=1, token="secret")
    desk.cookies[DEVICE_COOKIE] = "secret"
    assert desk.get(reverse("my-results")).status_code == 403

    Lesson.objects.update(reveal=Reveal.METHOD)
    page = desk.get(reverse("my-results"))
    assert "14 of 20. That is better than at random." in words(page)
    assert "After the explanation: finds the winning moves" in words(page)
    assert "Try next" not in words(page)
    assert "plotly" not in page.text
    assert "Boris" not in page.text

    Match.objects.update(status=Match.Status.PLAYING)
    assert "Finish a game" in words(desk.get(reverse("my-results")))


def test_lessons_are_pooled_and_compared_across_classes(desk, teacher, lesson):
    other = stored_lesson(teacher, EXAMPLE[:72], class_name="8A")
    ticked = {"lesson": [lesson.pk, other.pk]}
    pooled = desk.get(reverse("analytics-compare"), {**ticked, "pool": "yes"}, follow=True)
    assert "Games in all 192" in words(pooled)
    assert "Anna (2)" in words(get(desk, lesson, also=other.pk))

    compared = words(desk.get(reverse("analytics-compare"), {**ticked, "by": "class"}))
    # By its wins alone the lesson only looks like skill, but its own page says "not chance".
    assert re.search(r"7B · \d{4} This is not chance 116 of 120", compared)
    assert re.search(r"7B · \d{4} 49 \(12 pupils\) 10 → 79 \(12 pupils\)", compared)


def test_simulated_games_are_labelled_and_never_mixed_with_real_ones(desk, teacher, lesson):
    rehearsal = stored_lesson(teacher, EXAMPLE[:5], class_name="Rehearsal", simulated=True)
    for route in ("analytics", "analytics-report"):
        assert "Simulated data" in words(get(desk, rehearsal, route))
        assert "Simulated data" not in words(get(desk, lesson, route))
    assert "never mixed" in words(get(desk, lesson, also=rehearsal.pk))
    both = desk.get(reverse("analytics-compare"), {"lesson": [lesson.pk, rehearsal.pk]})
    assert "never mixed" in words(both)

    mixed = stored_lesson(teacher, [EXAMPLE[0], replace(EXAMPLE[2], simulated=True)])
    assert re.search(r"all 1 .* Simulated games left out: 1\.", words(get(desk, mixed)))


def test_another_teachers_lessons_and_pupils_stay_out(desk, lesson, django_user_model):
    foreign = stored_lesson(django_user_model.objects.create_user("other"), EXAMPLE[:1], "Not ours")
    assert get(desk, foreign).status_code == 404
    assert "Games in all 120" in words(get(desk, lesson, also=foreign.pk))
    assert "Not ours" not in desk.get(reverse("analytics-compare"), {"lesson": foreign.pk}).text
    stranger = foreign.school_class.pupils.first()
    assert get(desk, lesson, "analytics-pupil", stranger.pk).status_code == 404


def test_exports_can_be_anonymised_and_hold_no_formula(desk, teacher):
    lesson = stored_lesson(teacher, records_of("nim,=1+1,Boris,2 3 > 2 2,,"))

    def exported(file, **query):
        return get(desk, lesson, "analytics-export", file=file, **query).content

    [move] = csv.DictReader(io.StringIO(exported("moves.csv").decode("utf-8-sig")))
    assert (move["player"], move["winning"], move["chance"]) == ("'=1+1", "1", "0.2")
    for file in ("moves.xlsx", "records.xlsx"):
        cells = {c.value: c.data_type for c in load_workbook(io.BytesIO(exported(file))).active[2]}
        assert cells["=1+1"] == "s"
    for file in ("moves.csv", "records.csv"):
        content = exported(file, anonymous="on")
        assert b"Pupil 1" in content
        assert not re.search(rb"Boris|1\+1", content)
    assert exported("report.html").startswith(b"<!doctype html>")
    assert get(desk, lesson, "analytics-export", file="other").status_code == 404


@pytest.mark.parametrize("key", PARTS)
def test_an_old_address_leads_to_its_part_and_keeps_the_filters(desk, lesson, key):
    page = get(desk, lesson, "analytics-question", key, game="nim")
    assert page.redirect_chain == [
        (f"{reverse('analytics', args=[lesson.pk])}?game=nim#{key}", 302)
    ]
    assert f'id="{key}"' in page.text


def test_the_number_of_queries_does_not_grow_with_the_lesson(desk, teacher, lesson):
    def queries(lesson):
        with CaptureQueriesContext(connection) as made:
            assert get(desk, lesson).status_code == 200
        return len(made)

    assert queries(lesson) == queries(stored_lesson(teacher, EXAMPLE[:1], "Small")) <= 15


def test_plotly_is_compressed_cached_and_only_on_pages_with_charts(desk, teacher, lesson):
    address = reverse("plotly-js")
    assert f"{address}?v=" in get(desk, lesson).text
    empty = get(desk, stored_lesson(teacher, []))
    assert address not in empty.text
    assert "Play a round" in empty.text
    script = desk.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(script.content) == desk.get(address).content
    assert "immutable" in script.headers["Cache-Control"]
