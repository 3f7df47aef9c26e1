"""Exact probabilities between two players, against known figures and against games played out."""

from itertools import product
from random import Random
from statistics import mean

import pytest

from nimclass.rules import Card, Position, Seat, builtin_cards
from nimclass.solver import PERFECT, WAYS, Player, move_graph
from nimclass.solver.methods.move_sizes import size_of
from nimclass.solver.players import NO_MOVE_YET, play_out
from nimclass.stats.prediction import first_player_wins
from tests.stats.by_definition import moves, prescribed, wins, won_at_end

CARDS = builtin_cards()


def from_start(rules, start, players):
    return first_player_wins(rules, [start], players)[start]


@pytest.mark.parametrize(
    ("slug", "heaps", "chances"),
    [
        ("take-five", [50], [0.500, 0.500, 0.500, 0.524, 0.746]),
        ("take-five", [21], [0.499, 0.499, 0.510, 0.640, 0.871]),
        ("take-five", [9], [0.513, 0.549, 0.605, 0.783, 0.936]),
        ("nim", [3, 3], [0.500, 0.429, 0.348, 0.167, 0.045]),
        ("nim", [7, 7], [0.500, 0.474, 0.429, 0.255, 0.079]),
        ("nim", [3, 5, 7], [0.500, 0.499, 0.506, 0.638, 0.872]),
    ],
)
def test_the_first_players_chance_by_skill(slug, heaps, chances):
    players = list(map(Player, (0, 0.3, 0.5, 0.8, 0.95)))
    found = from_start(CARDS[slug].rules, Position.of(heaps), players)
    assert found.diagonal() == pytest.approx(chances, abs=0.0005)


@pytest.mark.parametrize(("slug", "chance"), [("misere-nim", 0), ("doubling", 1)])
def test_perfect_play_follows_theory(slug, chance):
    card = CARDS[slug]
    assert from_start(card.rules, card.start, [PERFECT]).item() == pytest.approx(chance)


def test_a_huge_game_has_no_prediction():
    starts = [Position((3, 4)), CARDS["big-nim"].start]
    assert list(first_player_wins(CARDS["big-nim"].rules, starts, [PERFECT])) == starts[:1]


def odds(way, rules, earlier, position):
    """Each move with its probability."""
    legal = moves(rules, position)
    asked = prescribed(way, rules, earlier, position) or legal
    return [(m, 0.1 / len(legal)) for m in legal] + [(m, 0.9 / len(asked)) for m in asked]


def mover_wins(mover, other, rules, earlier, position, known):
    if (key := (mover, other, earlier, position)) not in known:
        known[key] = (
            sum(
                chance * (1 - mover_wins(other, mover, rules, position, after, known))
                for after, chance in odds(mover, rules, earlier, position)
            )
            if moves(rules, position)
            else won_at_end(rules, position)
        )
    return known[key]


@pytest.mark.parametrize(
    ("slug", "heaps"),
    [
        ("take-five", [15]),
        ("twin-heaps", [4, 4]),
        ("misere-nim", [2, 3, 4]),
        ("doubling", [30, 33]),
    ],
)
def test_every_two_ways_meet_as_a_brute_force_says(slug, heaps):
    rules, start, known = CARDS[slug].rules, Position.of(heaps), {}
    found = from_start(rules, start, list(WAYS.values()))
    expected = [mover_wins(*two, rules, None, start, known) for two in product(WAYS, repeat=2)]
    assert found.flatten() == pytest.approx(expected)


@pytest.mark.parametrize(
    "rest",
    [
        {"moves": [{"add": [1, 3]}, {"multiply": [2]}], "goal": 25, "last_move": "loses"},
        {"moves": [{"add": [1, 2]}, {"multiply": [2]}], "goal": 25, "no_repeat": "own"},
        {"moves": [{"take": [2, 3]}, {"divide": [2], "round": "exact"}], "wins_if": "total > 1"},
    ],
)
def test_a_box_predicts_what_moves_made_one_by_one_do(rest, monkeypatch):
    rules, players = Card.from_json({"heaps": [3, 7]} | rest).rules, [*WAYS.values(), PERFECT]
    starts = [Position((3, 7)), Position((5, 6))]
    monkeypatch.setattr(move_graph, "MOST_MOVES", 0)
    by_box = first_player_wins(rules, starts, players)
    monkeypatch.undo()
    monkeypatch.setattr(move_graph, "MOST_BOX_STEPS", 0)
    for start, found in first_player_wins(rules, starts, players).items():
        assert by_box.pop(start) == pytest.approx(found)
    assert not by_box


@pytest.mark.parametrize("way", WAYS)
def test_a_way_plays_and_hits_as_it_is_defined(way):
    rules, rng, start = CARDS["twin-heaps"].rules, Random(1), Position.of([5, 5])
    players = {Seat.FIRST: WAYS["random"], Seat.SECOND: WAYS[way]}
    won = mean(play_out(rules, start.heaps, players, rng)[1] is Seat.FIRST for _ in range(1_500))
    assert won == pytest.approx(mover_wins("random", way, rules, None, start, {}), abs=0.04)
    for earlier, position in [(None, Position.of([4, 5])), (start, Position.of([3, 5]))]:
        hits = sum(p for after, p in odds(way, rules, earlier, position) if not wins(rules, after))
        last_size = size_of(earlier, position) if earlier else NO_MOVE_YET
        assert WAYS[way].hit_rate(rules, position, last_size) == pytest.approx(hits)
