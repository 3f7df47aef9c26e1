from random import Random

import pytest

from nimclass import api
from nimclass.records import parse_range
from nimclass.rules import Card, Position
from nimclass.rules.ranges import varied
from nimclass.solver import EndlessGameError, solve
from nimclass.solver.methods import number_box
from nimclass.solver.methods.number_graph import NumberGraph
from nimclass.solver.methods.number_search import NumberSearch
from tests.solver.number_brute_force import NUMBER_KINDS, NumberBruteForce, random_number_card
from tests.solver.test_number_games import examples


def box_of(data, starts):
    return NumberSearch(Card.from_json(data).rules).box(starts[0], starts[-1])


def swept_rightly(data, starts):
    """Whether a box takes the game on. If it does, the brute force must agree."""
    if not (box := box_of(data, starts)):
        return False
    brute, states = NumberBruteForce(data), [(heaps, None, None) for heaps in starts]
    expected = [(brute.wins(at), brute.moves_to_win(at), brute.blunder(at)) for at in states]
    assert list(zip(*box.outlooks(starts), strict=True)) == expected, (data, starts)
    for at in states:
        _score, chance, is_joke = box.value(Position(at[0]))
        assert (chance, is_joke) == (pytest.approx(brute.chance(at)), len(brute.winners(at)) == 1)
    return True


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(number_box, "_MOVES_AT_ONCE", 2_000)


@pytest.mark.parametrize("no_repeat", [None, "opponent", "own"])
def test_a_box_and_a_walk_agree_on_every_position_of_a_game(no_repeat):
    moves = [{"add": [1, 4]}, {"multiply": [2]}]
    data = {"heaps": [4, 2], "moves": moves, "end": "total >= 27", "no_repeat": no_repeat}
    card = Card.from_json(data | {"wins_if": "total <= 33"})
    box, graph = box_of(card.to_json(), [card.heaps]), NumberGraph(card.rules, 10**6)
    graph.walk([card.start], 10**6)
    seen, waiting = set(), [card.start]
    while waiting:
        if (position := waiting.pop()) not in seen:
            seen.add(position)
            assert box.value(position) == pytest.approx(graph.value(position), rel=0, abs=1e-9)
            waiting += card.rules.next_positions(position)
    assert len(seen) > 300


def test_a_box_of_one_heap_agrees_with_the_brute_force():
    rng = Random(14)
    for _ in range(40):
        few, sign = rng.sample(range(1, 6), 2), rng.choice(["<", "<=", ">", ">="])
        divide = {"divide": [2, 3], "round": rng.choice(["down", "up", "exact"])}
        moves = [{"add": few}, {"multiply": [2]}] if ">" in sign else [{"take": few}, divide]
        end = f"total {sign} {rng.randint(20, 30) if '>' in sign else rng.randint(0, 6)}"
        data = {"heaps": [9], "moves": moves[: rng.randint(1, 2)], "end": end}
        data["last_move"] = rng.choice(["wins", "loses"])
        assert swept_rightly(data, [(size,) for size in range(35)]), data


def test_a_line_of_sizes_is_solved_where_a_walk_would_be_refused(monkeypatch):
    monkeypatch.setattr("nimclass.solver.methods.number_search.NUMBER_STEPS", 10_000)
    card = Card.from_json({"heaps": [30_001], "moves": [{"take": [1, 2]}], "end": "total <= 1"})
    assert solve(card).moves_to_win == 10_000


@pytest.mark.parametrize("kind", [kind for kind in NUMBER_KINDS if kind != "take_equal"])
def test_random_cards(kind):
    rng, swept = Random(kind), 0
    for _ in range(60):
        data = random_number_card(kind, rng)
        for rule in data["moves"]:
            if "for_k" in rule:
                rule["for_k"] = ["1", "2"]
        index, least = rng.randrange(len(data["heaps"])), rng.randint(0, 2)
        swept += swept_rightly(data, varied(data["heaps"], index, range(least, 8)))
    assert swept >= 5


def test_every_example_of_the_exam_is_swept():
    for problem in examples("exam-problems.jsonl"):
        assert all(
            box_of(problem["card"], parse_range(each["heaps"])) for each in problem["questions"]
        )


@pytest.mark.parametrize(
    "result",
    [
        "n - (n > 2) - (n > 4)",
        "n + -(n > 2) * 2",
        "n - ((n > 2) + (n > 4))",
        "n - (n % 3 or 2)",
        "n - (n % 3 and 2) - (not n % 4)",
        "max(n - 3, min(n // 2, 4))",
        "(n - 9) // 2 + (0 - n) % 3",
        "n > 5",
        "3 - 3",
    ],
)
def test_a_formula_means_the_same_on_arrays(result):
    data = {"heaps": [9], "moves": [{"becomes": result}, {"take": [3]}]}
    assert swept_rightly(data, [(size,) for size in range(20)])


HUGE = "4294967296 * 4294967296"


@pytest.mark.parametrize(
    "rule",
    [
        {"take": [1], "if": f"n * {HUGE} > 0"},
        {"take": [1], "if": "not 6 // (n - 3)"},
        {"take": [1], "if": "not 6 % (n - 3)"},
        {"becomes": "k", "for_k": [f"-{HUGE}", f"1 - {HUGE}"]},
    ],
)
def test_overflow_and_division_by_zero_do_not_change_a_table(rule):
    data = {"heaps": [9], "moves": [rule]}
    brute = NumberBruteForce(data)
    found = [row["moves_to_win"] for row in api.solve(data, heaps="0..12")["table"]]
    assert found == [brute.moves_to_win(((size,), None, None)) for size in range(13)]


@pytest.mark.parametrize(
    ("moves", "end"),
    [
        ([{"add": [1]}, {"take": [1]}], "total >= 9"),
        ([{"multiply": [2]}], "total == 9"),
        ([{"becomes": "n * 999999999999 * 10000"}], "total >= 9"),
    ],
)
def test_the_table_of_a_game_that_need_never_end_is_refused(moves, end):
    with pytest.raises(EndlessGameError):
        api.solve({"heaps": [5], "moves": moves, "end": end}, heaps="1..8")
