"""Number games in the game form."""

import json
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse

from experiments.games.forms.game import GameForm
from experiments.games.forms.moves import EXAMPLES
from experiments.models import Game
from nimclass.rules import Card
from nimclass.solver import check_playable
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
