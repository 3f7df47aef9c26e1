import json

import pytest
from django.urls import reverse
from lxml import html

from experiments.conjectures.services import save_conjecture
from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.selectors.slides import slides_of
from experiments.lessons.services.steps import go_to
from experiments.models import Step
from nimclass.rules import Position
from tests.classroom import join_all, open_lesson, pupil_client
from tests.results.lessons import words
from tests.wall.test_slides import slide

pytestmark = pytest.mark.django_db
PAGE = "/game/take-five/practice/"


def link(page, text):
    (href,) = html.fromstring(page.text).xpath(f"//a[text()='{text}']/@href")
    return href


@pytest.mark.parametrize("leave", ["total mod 6 = 0", "(6, 12, 18)", "(6) (12) (18)"])
def test_a_right_rule_never_loses_and_can_be_played_against(client, leave):
    page = client.get(PAGE, {"heaps": 20, "leave": leave})
    assert "From (20) your rule never loses when it moves first" in words(page)
    assert "The die 100% Watch 99.6% Watch The perfect computer 100% Watch 0%" in words(page)
    assert "A game that your rule loses" not in page.text
    against = PAGE + link(page, "Play against my rule")
    game = client.post(against, {"moves": json.dumps([[18], [15]])}).json()
    assert game["boards"] == [[20], [18], [15], [12]]


def test_a_wrong_rule_is_shown_a_game_that_it_loses(client):
    page = client.get(PAGE, {"heaps": 20, "leave": "total mod 5 = 0"})
    assert "83.2%" in page.text
    assert page.context["trial"].replay.winner_name == "The perfect computer"
    watched = client.get(PAGE, {"heaps": 20, "leave": "total mod 5 = 0", "watch": "perfect-second"})
    assert "The perfect computer – Your rule. Winner: The perfect computer" in words(watched)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"leave": "total mod"}, "goes wrong at character"),
        ({"leave": "(1, 2"}, "is not a position"),
        ({"leave": "a = b", "heaps": "900, 901, 902"}, "too many moves to test"),
        ({"leave": "prime(a * 999999999999 * 999)"}, "takes numbers up to"),
        ({"leave": "a =", "level": "rule", "play": 1}, "goes wrong"),
    ],
)
def test_a_rule_that_cannot_play_says_why(client, query, reason):
    assert reason in client.get("/game/nim/practice/", query).text


def test_program_it_leads_to_a_rule(client):
    href = link(client.get(reverse("learn-program")), "Test this rule, then your own")
    assert "Your rule can be beaten" in client.get(href).text


@pytest.fixture
def guessing(teacher):
    lesson = open_lesson(teacher, "take-five", stage="before")
    round_, pupils = lesson.rounds.get(), join_all(lesson, "Anna", "Boris", "Vera", "Gleb")
    go_to(lesson, Step.CONJECTURE, round_)
    for each, marks in zip(pupils, ([6, 12, 18], [5, 10, 15], [5, 10, 15], []), strict=True):
        save_conjecture(round_, each.pupil, "Mine", [Position((heap,)) for heap in marks])
    return round_, pupil_client(pupils[0])


def test_a_pupil_tests_her_marks_only_while_the_class_guesses(guessing, client):
    round_, anna = guessing
    href = link(anna.get(reverse("conjecture", args=[round_.pk])), "Let my rule play")
    assert "never loses" in anna.get(href).text
    assert "never loses" not in anna.get(PAGE, {"heaps": 20, "leave": "6, 12, 18"}).text
    go_to(round_.lesson, Step.PLAY, round_)
    assert "never loses" not in anna.get(href).text


def test_the_wall_plays_each_different_rule_once_and_names_nobody(guessing, desk):
    round_, _anna = guessing
    item = next(each for each in lesson_agenda(round_.lesson) if each.step == Step.CONJECTURE)
    assert slides_of(item) == ["conjecture", "rules"]
    shown = slide(desk, round_, "rules", Step.CONJECTURE)
    assert f"6, 12, 18 1 {'✓' * 20} ★ never loses 5, 10, 15 2" in shown
    assert "✗" in shown.partition("5, 10, 15")[2]
    assert "Rules that never lose from here: 1 of 2." in shown
    assert not any(name in shown for name in ("Anna", "Boris", "Vera"))
    assert shown == slide(desk, round_, "rules", Step.CONJECTURE)


def test_a_rule_does_not_play_where_the_moves_are_past_listing(client):
    query = "?heaps=900,901,902,903&leave=a=b&level=rule&seat=second"
    assert "too many moves" in client.post(f"/game/moore/practice/{query}").json()["error"]
