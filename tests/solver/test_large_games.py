"""Beyond the brute force: shortcuts against the long way, and refusals."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import chisquare

from nimclass.rules import Card, CardError, GameState, Position, builtin_cards
from nimclass.solver import (
    DIE,
    PERFECT,
    Solver,
    TooLargeError,
    check_playable,
    judge_game,
    solve,
)
from nimclass.solver.methods import fibonacci, lookahead, random_play, search
from nimclass.solver.methods.graph import Graph
from nimclass.solver.methods.grundy import Codes
from nimclass.solver.methods.heap_tables import Biases
from nimclass.solver.methods.sums import Sum
from nimclass.solver.methods.table_cache import TableCache
from tests.sure_games import SURE_CARDS

MILLION = 1_000_000
ANY = {"take": "any"}


def card_of(heaps, *moves, **more):
    return Card.from_json({"heaps": heaps, "moves": list(moves), **more})


@pytest.mark.parametrize(
    ("slug", "heaps", "winning_moves"),
    [
        ("take-five", [MILLION], ((999_996,),)),
        ("twenty-one", [MILLION], ((999_997,),)),
        ("nim", [MILLION, 999_999], ((999_999, 999_999),)),
        ("fibonacci", [832_040], ()),
        ("fibonacci", [832_041], ((832_040,),)),
        ("wythoff", [317_811, 514_229], ()),
        ("moore", [MILLION] * 3, ()),
    ],
)
def test_a_million_stones(slug, heaps, winning_moves, monkeypatch):
    monkeypatch.setattr(random_play, "MOST_PLAYOUTS", 10)
    assert solve(builtin_cards()[slug].starting_from(heaps)).winning_moves == winning_moves


@pytest.mark.parametrize("last_move", ["wins", "loses"])
@pytest.mark.parametrize(
    "moves",
    [
        [{"take": "half"}],
        [{"take": "divisors"}],
        [{"take": "powers_of_2"}],
        [{"take": {"min": 3, "max": 7}}],
        [{"take": [2, 5, 7]}],
        [{"take": [3, 9, 15]}],
        [ANY, {"split": "any"}],
        [{"octal": "0.137"}],
        [{"octal": "4.3"}],
    ],
    ids=str,
)
def test_formulas_and_periods_match_plain_tables(moves, last_move, monkeypatch):
    rules = card_of([1], *moves, last_move=last_move).rules
    codes, biases = Codes(rules).reaching(2000), Biases(rules).reaching(2000)
    monkeypatch.setattr(Codes, "_formula", lambda self: None)
    for table in (Codes, Biases):
        monkeypatch.setattr(table, "_period", lambda *arguments: 0)
    assert np.array_equal(codes, Codes(rules).reaching(2000))
    assert np.allclose(biases, Biases(rules).reaching(2000), rtol=0, atol=1e-12)


def test_estimates_are_seeded_and_near_the_exact_chance(monkeypatch):
    monkeypatch.setattr(random_play, "MOST_PLAYOUTS", 2000)
    card = card_of([2, 3], {"take": [1, 3]}, {"take_equal": [2]}, last_move="loses")
    exact = Solver(card.rules).chance(card.start).value
    estimate = random_play.estimate_chance(card.rules, card.start)
    assert abs(exact - 0.5) > 0.1
    assert estimate == pytest.approx(exact, abs=0.04)
    assert estimate == random_play.estimate_chance(card.rules, card.start)

    rules = card_of([1], {"take": "squares"}).rules
    biases = Biases(rules).reaching(20)
    assert Sum(rules)._sampled_bias([20], biases[:5]) == pytest.approx(biases[20], abs=0.03)


@pytest.mark.parametrize(
    ("card", "depth"),
    [
        (card_of([1000, 999], {"take": {"max": 5}}), 4),
        (card_of([1000], {"octal": "0.77"}), 4),
        (card_of([1000], ANY, {"split": "any"}), 1),
        (card_of([2, 1000], ANY, {"split": "any"}), 3),
        (card_of([2, 2, 1000], ANY), 3),
        (card_of([999, 1000], ANY, {"take_equal": "any"}), 2),
    ],
)
def test_depth_in_large_games(card, depth):
    assert Solver(card.rules).depth(card.start) == depth


@pytest.mark.parametrize(
    "card",
    [
        card_of([MILLION], {"split": "unequal"}),
        card_of([500], {"split": "unequal"}, last_move="loses"),
        card_of([1000] * 20, ANY, {"take_equal": "any"}),
    ],
)
def test_a_game_past_the_budget_is_refused(card):
    with pytest.raises(TooLargeError, match="too large to solve exactly"):
        solve(card)


@pytest.mark.parametrize(
    "card",
    [
        card_of([330, 340, 350], {"take": [2, 3]}, {"take_equal": [2]}),
        card_of([1], {"add": [1]}, {"multiply": [2]}, goal=MILLION),
        card_of([7, 31], {"add": [1]}, {"multiply": [2]}, goal=30_000),
    ],
)
def test_a_hopeless_search_is_not_begun(card, monkeypatch):
    monkeypatch.setattr(search, "Graph", None)
    with pytest.raises(TooLargeError):
        solve(card)


@pytest.mark.parametrize("last_move", ["wins", "loses"])
def test_two_growing_heaps_match_search(last_move):
    card = card_of([1, 2], {"add": [1, 4]}, {"multiply": [2, 3]}, goal=151, last_move=last_move)
    table, walk = Solver(card.rules), search.Search(card.rules, splits=False)
    for position in (Position((a, b)) for a in range(1, 90, 3) for b in range(a, 160, 7)):
        assert table.method(position).plies(position) == walk.plies(position)
        assert table.chance(position).value == pytest.approx(walk.chance(position).value)
        assert table.is_joke(position) == walk.is_joke(position)


def test_two_growing_heaps_are_listed_under_a_large_goal():
    # Adding 1 to either heap is a race on the total: an even distance from the goal loses.
    solution = solve(card_of([1, 1], {"add": [1]}, goal=2001), up_to=100)
    pairs = combinations_with_replacement(range(1, 101), 2)
    assert list(solution.losing) == [pair for pair in pairs if sum(pair) % 2]
    assert (solution.moves_to_win, solution.joke) == (1000, True)


@pytest.mark.parametrize("last_move", ["wins", "loses"])
@pytest.mark.parametrize("factor", [1, 2, 30])
def test_the_estimate_past_the_relative_table_is_near_exact(factor, last_move, monkeypatch):
    rules = card_of([2], {"take_relative": factor}, last_move=last_move).rules
    starts = [Position((heap,)) for heap in (101, 102, 999, 1000)]
    exact = [Solver(rules).chance(start).value for start in starts]
    monkeypatch.setattr(fibonacci, "MAX_STONES", 100)
    estimates = [Solver(rules).chance(start) for start in starts]
    assert estimates == [(pytest.approx(chance, abs=5e-4), False) for chance in exact]


def test_a_long_climb_needs_no_look_ahead_to_be_no_joke(monkeypatch):
    monkeypatch.setattr(lookahead, "LISTING_STEPS", 100)
    assert not solve(card_of([1], {"add": [1, 3, 5, 7, 9]}, goal=2_000)).joke


def test_positions_past_the_goal_cost_steps_too():
    # With many heaps that grow, they are most of the walk.
    graph = Graph(card_of([1], {"add": [1]}, goal=7).rules, steps=1_000)
    graph.walk([Position((3, 4, 5))], 1_000)
    spent = graph.spent
    graph.walk([Position((4, 4, 5))], 1_000)
    assert graph.spent > spent


def test_a_refusal_does_not_depend_on_earlier_questions(monkeypatch):
    monkeypatch.setattr(search, "SEARCH_STEPS", 20_000)
    monkeypatch.setattr(search, "SMALL_GAME_STEPS", 20_000)
    rules = card_of([1], {"split": "unequal"}, last_move="loses").rules
    starts = [Position((heap,)) for heap in range(18, 32)]
    warm = search.Search(rules, splits=True)
    covered = [search.Search(rules, splits=True).covers(start) for start in starts]
    assert set(covered) == {True, False}
    assert [warm.covers(start) for start in starts] == covered


@pytest.mark.parametrize(("heaps", "up_to"), [([5], 10_001), ([5], 0), ([5, 5], 1000)])
def test_up_to_has_limits(heaps, up_to):
    with pytest.raises(TooLargeError, match=f"not {up_to}"):
        solve(card_of(heaps, ANY), up_to)


@pytest.mark.parametrize(
    ("card", "error", "reason"),
    [
        (card_of([1001], ANY), CardError, "limit is 1000"),
        (card_of([2], {"take": [3]}), CardError, "no legal move"),
        (card_of([1], {"multiply": [2]}, goal=5000), CardError, "goal of 5000"),
        (card_of([1000] * 9, {"take": "any", "from_heaps": 6}), TooLargeError, "too many moves"),
    ],
)
def test_unplayable_cards(card, error, reason):
    with pytest.raises(error, match=reason):
        check_playable(card)


def test_the_cache_drops_its_oldest_tables():
    cache, tables = TableCache(most_bytes=10), [SimpleNamespace(weight=4, n=n) for n in range(3)]
    for table in tables:
        cache.keep("owner", table)
    assert cache.tables("owner") == [tables[2], tables[1]]


def test_threads_share_a_solver():
    rules = card_of([1], {"octal": "0.07"}, last_move="loses").rules
    starts = [Position((a, b)) for a in range(1, 10) for b in range(a, 20)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(Solver(rules).moves_to_win, starts))
    assert together == list(map(Solver(rules).moves_to_win, starts))


@pytest.mark.parametrize(
    "card",
    [
        *SURE_CARDS.values(),
        card_of([1000, 999, 700, 1], {"take": "any", "from_heaps": 2}, last_move="loses"),
    ],
    ids=lambda card: card.title,
)
def test_the_perfect_level_wins_every_won_position(card):
    rng, rules, positions = Random(1), card.rules, [card.start]
    favourite_moves = Solver(rules).wins(card.start)
    while not rules.is_over(positions[-1]):
        player = PERFECT if len(positions) % 2 == favourite_moves else DIE
        after = player.move(rules, positions[-1], rng)
        positions.append(rules.follow(positions[-1], after.heaps))
    states = GameState.history(rules, [position.heaps for position in positions])
    assert (states[-1].winner == "first") == favourite_moves
    assert not any(move.is_slip for move in judge_game(states))


@pytest.mark.parametrize(
    "moves",
    [
        [{"take": [1, 2], "from_heaps": 2}, {"take": "half"}, {"take_equal": "divisors"}],
        [ANY, {"octal": "0.77"}],
    ],
    ids=str,
)
def test_random_play_is_uniform_over_moves(moves):
    card, rng = card_of([3, 3, 4], *moves), Random(2)
    ways = card.rules.successors(card.start)
    seen = Counter(DIE.move(card.rules, card.start, rng) for _ in range(100 * ways.total()))
    assert set(seen) == set(ways)
    assert chisquare([seen[p] for p in ways], [100 * ways[p] for p in ways]).pvalue > 0.001
