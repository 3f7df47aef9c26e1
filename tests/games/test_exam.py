"""The exam's questions in the explorer, and a game shared with pupils."""

import json
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from experiments.games.exam import exam_table
from experiments.games.forms.cards import StartForm
from experiments.games.services import save_game
from experiments.games.views import explorer
from experiments.lessons.services import steps
from experiments.models import Game, Reveal, Round
from nimclass.rules import Card
from nimclass.solver import Solver
from nimclass.solver.budget import check_time
from tests.classroom import join_all, pupil_client

PROBLEMS = Path(__file__).parents[1] / "data" / "exam-problems.jsonl"
SAMPLE = {"heaps": [60], "moves": [{"take": [2, 5]}, {"divide": [3]}], "end": "total <= 19"}


@pytest.fixture
def sample(teacher):
    return save_game(teacher, Card.from_json(SAMPLE | {"name": "Sample"}))


def answers(page):
    return {each.question.key: each.values for each in page.context["exam"].answers}


def test_the_official_sample_is_answered_from_an_s_alone(desk, sample):
    page = desk.get(reverse("game", args=[sample.slug]), {"heaps": "S"})

    assert answers(page)["lost-in-one"] == "60, 61"
    assert answers(page)["won-in-two"].startswith("62, 63, 65, 66")
    assert answers(page)["lost-in-two"].startswith("64")
    assert "The tree for S = 64" in page.text


@pytest.mark.parametrize("typed", ["7, S", "(7, s)", "7 С", "7,1..69"])
def test_the_row_is_labelled_as_teachers_label_it(desk, typed):
    desk.cookies["django_language"] = "ru"

    page = desk.get(reverse("game", args=["doubling"]), {"heaps": typed})

    assert "<small>35–69</small> <b>В1</b>" in page.text
    assert answers(page)["blunder"].startswith("18")
    assert (answers(page)["won-in-two"], answers(page)["lost-in-two"]) == ("31, 34", "30, 33")


def test_an_s_alone_gives_the_published_least_answers():
    keys = {("second", 1): "lost-in-one", ("first", 2): "won-in-two", ("second", 2): "lost-in-two"}
    compared = 0
    for problem in map(json.loads, PROBLEMS.read_text(encoding="utf-8").splitlines()):
        card = Card.from_json(problem["card"])
        for asked in problem["questions"]:
            key = keys.get(tuple(asked["where"].values()))
            *fixed, values = asked["heaps"].split(",")
            if key and asked["pick"].endswith("least") and values.startswith("1.."):
                form = StartForm(card, ",".join([*fixed, "S"]))
                assert form.is_valid()
                found = {
                    each.question.key: each
                    for each in exam_table(card, form.row, 60, form.sought).answers
                }
                assert found[key].least == asked["answer"][0], problem["source"]
                compared += 1
    assert compared >= 7


@pytest.mark.parametrize("typed", ["S, S", "S, 1..5", "9..2", "1..99999", "S, x", "1, 2, 3, S"])
def test_a_bad_row_gets_a_message(desk, sample, typed):
    page = desk.get(reverse("game", args=[sample.slug]), {"heaps": typed})

    assert page.context["start_form"].errors


def test_a_long_row_of_stones_is_refused(client, db):
    page = client.get(reverse("game", args=["kayles"]), {"heaps": "1..1001"})

    assert "up to 1000 values" in page.text


def test_each_winning_move_shows_how_long_it_takes(client, db):
    page = client.get(reverse("game", args=["doubling"]), {"heaps": "7, 31"})

    assert "wins in 2 moves" in page.text


def test_a_large_heap_is_explained_by_the_period(client, db):
    page = client.get(reverse("game", args=["one-three-four"]), {"heaps": "2025"})

    assert "2025 = 289 × 7 + 2" in page.text


def test_a_lesson_keeps_the_start_that_was_explored(desk):
    assert (
        "game=nim&amp;heaps=4,9" in desk.get(reverse("game", args=["nim"]), {"heaps": "4 9"}).text
    )
    form = {"school_class": "7B", "plan": "game", "game": "nim"}

    for heaps in ("4,9", ""):
        desk.post(reverse("lesson-new"), form | {"heaps": heaps})

    assert [each.starts for each in Round.objects.order_by("pk")] == [[(4, 9)], [(3, 5, 7)]]


def test_a_shared_game_obeys_the_theory_rules_and_can_be_taken_back(desk, sample, lesson):
    share = reverse("game-share", args=[sample.slug])
    page = desk.post(share, follow=True)
    key = Game.objects.get().share_key
    link, practice = (reverse(name, args=[key]) for name in ("shared-game", "shared-practice"))
    pupil = pupil_client(*join_all(lesson, "Anna"))
    assert link in page.text

    assert pupil.get(link).url == practice
    assert pupil.post(f"{practice}?hints=on").json()["hint"] is None
    steps.set_reveal(lesson, Reveal.METHOD)
    assert "the second player wins" in pupil.get(link).text

    desk.post(share, {"do": "stop"})
    desk.post(share)
    assert [Client().get(url).status_code for url in (link, practice)] == [404, 404]


def test_a_visitor_gets_less_time_for_a_range_than_a_teacher(client, desk, monkeypatch):
    monkeypatch.setattr(explorer, "VISITORS_RANGE_SECONDS", -1)
    address = reverse("game", args=["moore"]) + "?heaps=900,800,700,1..5"

    assert "This range takes too long" in client.get(address).text
    assert desk.get(address).context["exam"].last == 5


def test_finding_the_range_of_s_counts_towards_a_visitors_time(db, client, monkeypatch):
    monkeypatch.setattr(explorer, "VISITORS_RANGE_SECONDS", -1)
    monkeypatch.setattr(Solver, "outlooks", lambda *_row: check_time() or pytest.fail("No limit"))

    assert (
        "This range takes too long"
        in client.get(reverse("game", args=["nim"]), {"heaps": "S"}).text
    )


def test_an_empty_heap_does_not_move_s(desk, teacher):
    game = save_game(teacher, Card.from_json({"heaps": [9], "moves": [{"take": [1, 40]}]}))
    pages = [desk.get(reverse("game", args=[game.slug]), {"heaps": h}) for h in ("S", "0, S")]

    assert [page.context["exam"].answers[2].greatest for page in pages] == [81, 81]
