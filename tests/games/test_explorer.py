import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse

from experiments.games.services import save_game
from experiments.models import Attendance, Lesson, Pupil, Reveal, Round, SchoolClass
from experiments.web.access import DEVICE_COOKIE
from nimclass.rules import builtin_cards
from tests.explain.random_cards import card
from tests.sure_games import SURE_CARDS

pytestmark = pytest.mark.django_db


def explore(client, slug, heaps=""):
    return client.get(reverse("game", args=[slug]), {"heaps": heaps})


def lesson_of(teacher, code):
    school_class = SchoolClass.objects.create(teacher=teacher, name=code)
    return Lesson.objects.create(school_class=school_class, title="Nim", code=code)


def pupil_in(lesson):
    pupil = Pupil.objects.create(school_class=lesson.school_class, name="Pupil")
    Attendance.objects.create(lesson=lesson, pupil=pupil, number=1, token=lesson.code)
    device = Client()
    device.cookies[DEVICE_COOKIE] = lesson.code
    return device


@pytest.mark.parametrize("slug", SURE_CARDS)
def test_every_built_in_game_is_explained_and_drawn(client, slug):
    page = explore(client, slug).text

    for part in ['class="why"', "data-graph", 'class="map']:
        assert part in page
    assert "notice warn" not in page


def test_another_start_shows_every_winning_move(client):
    page = explore(client, "nim", "7 5 3").text

    assert "3 winning moves" in page
    for after in ["(7, 5, 2)", "(7, 4, 3)", "(6, 5, 3)"]:
        assert f"→ {after}" in page


@pytest.mark.parametrize(
    ("slug", "heaps", "words"),
    [
        ("nim", "0", "already over"),
        ("fibonacci", "0", "already over"),
        ("fibonacci", "1", "already over"),
        ("doubling", "70 70", "already over"),
        ("doubling", "0", "at least one stone"),
        ("fibonacci", "3 4", "exactly one heap"),
        ("nim", "<b>", "&lt;b&gt;"),
        ("nim", "2000000", "too large"),
        ("kayles", "20000", "goes up to 10000"),
        ("split-joke", "2026", "The first 200 are shown"),
        ("take-five", "2025", "2025 = 337 × 6 + 3"),
    ],
)
def test_unusual_starts(client, slug, heaps, words):
    response = explore(client, slug, heaps)

    assert response.status_code == 200
    assert words in response.text


def test_a_start_past_the_solvers_reach_is_refused_with_the_reason(client):
    response = explore(client, "wythoff", "900 " * 20)

    assert "too large" in str(response.context["refusal"])
    assert str(response.context["refusal"]) in response.text


def test_a_lesson_closes_the_explorer_until_the_method_is_revealed(desk, teacher):
    lesson = lesson_of(teacher, "111111")
    pupil, visitor = pupil_in(lesson), Client()

    def statuses():
        return [explore(device, "nim").status_code for device in (desk, pupil, visitor)]

    assert statuses() == [200, 403, 403]
    assert "player wins" not in pupil.get(reverse("games")).text
    Lesson.objects.update(reveal=Reveal.METHOD)
    assert statuses() == [200, 200, 200]


def test_a_round_is_explored_by_its_own_copy_and_by_its_own_class(desk, teacher):
    game = save_game(teacher, card([10], {"take": [1, 2]}, name="Gone"))
    lesson = lesson_of(teacher, "111111")
    round = Round.objects.create(lesson=lesson, number=1, card_json=game.card_json)
    pupil, outsider = pupil_in(lesson), pupil_in(lesson_of(teacher, "222222"))
    url = reverse("round-explorer", args=[round.pk])
    desk.post(reverse("game-delete", args=[game.slug]))

    assert "Making a fixed total: 3" in desk.get(url).text
    assert pupil.get(url).status_code == 403
    Lesson.objects.update(reveal=Reveal.METHOD)
    assert [device.get(url).status_code for device in (pupil, outsider, Client())] == [
        200,
        404,
        404,
    ]


def test_why_can_be_asked_for_one_method():
    def why(method):
        template = Template("{% load games %}{% why card method %}")
        return template.render(Context({"card": builtin_cards()["twin-heaps"], "method": method}))

    assert "Symmetry" in why("")
    assert "every column is even" in why("binary")
    assert not why("complement").strip()
