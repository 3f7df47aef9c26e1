"""Number games in the game form."""

import json
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from experiments.games.forms.cards import StartForm
from experiments.games.forms.game import GameForm
from experiments.games.forms.moves import EXAMPLES
from experiments.home.forms import NewLessonForm
from experiments.lessons.forms import RoundForm, blank_round
from experiments.models import Game
from nimclass.errors import NimclassError
from nimclass.records import parse_heaps
from nimclass.rules import Card, builtin_cards
from nimclass.solver import check_playable
from nimclass.solver.near_the_end import largest_heap
from tests.games.test_library import NIM, filled, untouched, upload
from tests.number_games import NUMBER_GAMES
from tests.solver.number_brute_force import NUMBER_KINDS, random_number_card

DATA = Path(__file__).parents[1] / "data"
ADD_ONE = {"kind": "add", "steps": "1"}
UNUSUAL = [
    {"heaps": [5], "moves": [{"add": {"min": 1, "max": 5000}}], "goal": 20},
    {"heaps": [5], "moves": [{"add": [1]}], "end": "total >= 20"},
    {"heaps": [5], "moves": [{"becomes": ["a - 1"], "says": "Drop one"}], "says": "A <b>tale"},
    {"heaps": [5, 0], "moves": [{"take": "any"}], "board": "squares", "last_move": "loses"},
    {"heaps": [2, 3], "moves": [{"multiply": [2]}], "end": "a * b >= 5000000"},
    {"heaps": [9], "moves": [{"take": [1], "says": "One"}, {"split": "any"}]},
]


def published(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["card"] for line in lines]


def test_every_number_game_survives_the_form():
    rng = Random(3)
    drawn = [random_number_card(kind, rng) for kind in NUMBER_KINDS for _ in range(8)]
    known = [*published("exam-problems.jsonl"), *published("number-games.jsonl")]
    for data in [*UNUSUAL, *NUMBER_GAMES.values(), *known, *drawn]:
        game = Card.from_json(data)
        form = GameForm(untouched(GameForm(like=game)))

        assert form.is_valid(), (data, list(form.problems()))
        assert (form.card.rules.to_json(), form.card.heaps) == (game.rules.to_json(), game.heaps)


def test_an_imported_game_is_the_same_after_edit_and_save(desk):
    upload(desk, NUMBER_GAMES["wins-if"] | {"name": "Mine", "names": {"ru": "Моя"}})
    stored, edit = Game.objects.get().card_json, reverse("game-edit", args=["mine"])

    assert desk.post(edit, untouched(desk.get(edit).context["form"])).status_code == 302
    assert Game.objects.get().card_json == stored


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"heaps": "7, 0", "ending": "total_reaches"}, {"heaps": [7, 0], "end": "total >= 30"}),
        ({"ending": "total_reaches"}, {"goal": 30}),
        ({"ending": "heap_reaches"}, {"end": "max(a, b) >= 30"}),
        ({"ending": "product_reaches"}, {"end": "a * b >= 30"}),
        ({"ending": "formula", "end": "а = 9 или b ≥ 9"}, {"end": "a == 9 or b >= 9"}),
        ({"last_move": "overshoot", "ceiling": 40}, {"wins_if": "total <= 40"}),
        ({"no_repeat": "own", "look": "squares"}, {"no_repeat": "own", "board": "squares"}),
    ],
)
def test_the_drop_downs_make_the_card(fields, expected):
    form = GameForm(filled(ADD_ONE, goal=30, **{"ending": "total_reaches", **fields}))

    assert form.is_valid()
    assert form.card.to_json().items() >= expected.items()


@pytest.mark.parametrize("values", [values for _title, values in EXAMPLES])
def test_each_example_is_a_playable_game(values):
    move = dict(zip(("changes", "becomes", "k_from", "k_to"), values, strict=True))
    form = GameForm(
        filled({"kind": "formula", **move}, heaps="12 5", ending="heap_reaches", goal=40)
    )

    assert form.is_valid()
    check_playable(form.card)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (filled({"kind": "formula", "changes": "one", "becomes": "n / 2"}), "n ▸/ 2"),
        (filled({"kind": "formula", "changes": "one", "becomes": "n - k"}), "▸k"),
        (filled({"kind": "formula", "changes": "one", "becomes": "n", "k_to": "3"}), "required"),
        (filled(ADD_ONE, ending=""), "only grow"),
        (filled(NIM, heaps="S, S"), "only one heap"),
        (filled(NIM, heaps="3", look="squares"), "exactly two heaps"),
        (filled(NIM, heaps="2025"), "The explorer solves larger starts"),
    ],
)
def test_the_preview_names_the_fault(desk, data, reason):
    assert reason in desk.post(reverse("game-preview"), data).text


def test_the_preview_lists_the_first_moves(desk):
    halve = {"kind": "divide", "divisors": "2 or 3", "rounding": "up", "condition": "n < m"}

    answer = desk.post(reverse("game-preview"), filled(halve, heaps="7, 20"))

    assert answer.context["moves"] == ["(4, 20)", "(3, 20)"]


DOUBLING = (ADD_ONE, {"kind": "multiply", "factors": "2"})
FALLING = (
    {**NIM, "amount": "list", "listed": "2, 5"},
    {"kind": "divide", "divisors": "3", "rounding": "down"},
)


@pytest.mark.parametrize(
    ("data", "row", "start"),
    [
        (filled(*DOUBLING, heaps="7 and S", ending="total_reaches", goal=77), "7, S", (7, 14)),
        (filled(*DOUBLING, heaps="с и 7", ending="total_reaches", goal=77), "S, 7", (14, 7)),
        (filled(*DOUBLING, heaps="50, S", ending="total_reaches", goal=77), "50, S", (50, 3)),
        (filled(*FALLING, heaps="S", ending="total_falls", goal=19), "S", (77,)),
        (filled({**NIM, "amount": "list", "listed": "30"}, heaps="S"), "S", (90,)),
        (filled(NIM, heaps="0, 7, S"), "0, 7, S", (7, 27)),
    ],
)
def test_s_gets_a_size_and_saving_opens_its_row(desk, data, row, start):
    preview = desk.post(reverse("game-preview"), data)
    page = desk.post(reverse("game-new"), data, follow=True)

    assert f"For ({row}), play will start from ({', '.join(map(str, start))})" in preview.text
    assert Game.objects.get().card.heaps == start
    assert page.wsgi_request.GET["heaps"] == row
    assert page.context["exam"]


def test_every_exam_problem_may_be_typed_with_its_s():
    for game in map(Card.from_json, published("exam-problems.jsonl")):
        typed = ", ".join([*map(str, game.heaps[:-1]), "S"])
        form = GameForm(untouched(GameForm(like=game)) | {"heaps": typed})

        assert form.is_valid(), game
        check_playable(form.card)
        if largest_heap(game) == len(game.heaps) - 1:
            assert largest_heap(form.card) == largest_heap(game)
            assert not any(map(game.rules.is_over, game.rules.next_positions(form.card.start)))


@pytest.mark.parametrize("typed", ["3, 5 and 7", "3, 5, AND 7", "3 и 5 и 7"])
def test_every_form_takes_and_between_heaps(teacher, typed):
    nim = builtin_cards()["nim"].starting_from([1])
    round_ = RoundForm(teacher, None, blank_round([])).initial | {"starts": f"{typed}; 2 and 4"}
    rounds = RoundForm(teacher, round_, blank_round([]))
    lesson = {"school_class": "7B", "plan": "game", "game": "nim", "heaps": typed}
    forms = [GameForm(filled(NIM, heaps=typed)), StartForm(nim, typed)]
    forms += [StartForm(nim, f"{typed}..7"), StartForm(nim, typed.replace("7", "S"))]
    new_lesson = NewLessonForm(teacher, lesson)

    assert all(form.is_valid() for form in (*forms, rounds, new_lesson))
    assert [form.card.heaps for form in forms[:3]] == [(3, 5, 7)] * 3
    assert (3, 5, 7) in forms[3].row
    assert rounds.round.starts == ((3, 5, 7), (2, 4))
    assert new_lesson.chosen_plan().rounds[0].starts == ((3, 5, 7),)
    with pytest.raises(NimclassError):
        parse_heaps(typed)
