import json
from pathlib import Path
from random import Random

import pytest

from nimclass import api
from nimclass.rules import Card, Seat
from nimclass.solver import EndlessGameError, TooLargeError, solve, solve_table, solver_for
from nimclass.solver.exam import QUESTIONS, proof_tree
from tests.solver.brute_force import BruteForce, tidy
from tests.solver.number_brute_force import NUMBER_KINDS, finite_cards
from tests.solver.random_cards import KINDS, random_card

PICKS = {
    "all": lambda found: found,
    "count": lambda found: [len(found)],
    "least": lambda found: found[:1],
    "greatest": lambda found: found[-1:],
    "two least": lambda found: found[:2],
    "two greatest": lambda found: found[-2:],
    "least and greatest": lambda found: [found[0], found[-1]],
}


def examples(name):
    text = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def test_number_games_with_known_answers():
    for example in examples("number-games.jsonl"):
        chance = pytest.approx(example["answer"]["chance_first"])
        expected = example["answer"] | {"chance_first": chance, "chance_exact": True}
        assert api.solve(example["card"]) == expected


def test_published_answers_to_exam_problems():
    for problem in examples("exam-problems.jsonl"):
        for question in problem["questions"]:
            index = [".." in heap for heap in question["heaps"].split(",")].index(True)
            rows = api.solve(problem["card"], heaps=question["heaps"])["table"]
            found = [r["heaps"][index] for r in rows if question["where"].items() <= r.items()]
            assert PICKS[question["pick"]](found) == question["answer"], problem["source"]


def check_table(data, brute, starts, state_of):
    for row in solve_table(Card.from_json(data), starts):
        state = state_of(row.heaps)
        expected = brute.wins(state), brute.moves_to_win(state), brute.blunder(state)
        assert (row.winner is Seat.FIRST, row.moves_to_win, row.blunder) == expected, (data, row)


@pytest.mark.parametrize("kind", NUMBER_KINDS)
def test_random_cards(kind):
    for data, brute in finite_cards(kind, Random(kind), 30):
        card, start = Card.from_json(data), brute.start
        assert solve(card).to_json() == {
            "winner": "first" if brute.wins(start) else "second",
            "winning_moves": sorted(map(list, {after[0] for after in brute.winning(start)})),
            "moves_to_win": brute.moves_to_win(start),
            "chance_first": pytest.approx(brute.chance(start)),
            "chance_exact": True,
            "joke": len(brute.winners(start)) == 1,
        }, data
        solver = solver_for(card.rules)
        assert solver.choices(card.start) == (len(brute.options(start)), len(brute.winning(start)))
        timed = [moves for _after, moves in solver.timed_moves(card.start)]
        assert timed == sorted(1 + brute.moves_to_win(after) for after in brute.winning(start))
        check_table(data, brute, [card.heaps], lambda heaps: (heaps, None, None))


@pytest.mark.parametrize("kind", KINDS)
def test_the_table_of_any_other_game(kind):
    rng = Random(kind)
    for _ in range(12):
        data = random_card(kind, rng)
        starts = [(size, *data["heaps"][1:]) for size in range(1, 6)]
        check_table(data, BruteForce(data), starts, lambda heaps: (tidy(heaps), 0, ()))


def test_losing_positions_keep_their_order():
    card = {"heaps": [1, 1], "moves": [{"becomes": ["a - 1", "b"]}]}
    assert api.solve(card, up_to=2)["losing"] == [[2, 1], [2, 2]]


@pytest.mark.parametrize(
    ("moves", "end", "shown"),
    [
        ([{"add": [1]}, {"take": [1]}], "total >= 9", r"return to the position \(\d\)"),
        ([{"multiply": [2]}], "total == 7", r"need never end.*\(5\) → \(10\)"),
        ([{"becomes": "n * n"}], "total == 7", r"need never end.*\(5\) → \(25\)"),
    ],
)
def test_a_game_that_need_never_end_is_refused_with_a_position(moves, end, shown):
    with pytest.raises(EndlessGameError, match=shown):
        solve(Card.from_json({"heaps": [5], "moves": moves, "end": end}))


def test_the_budget_ends_slow_growth_and_huge_ranges(monkeypatch):
    monkeypatch.setattr("nimclass.solver.methods.number_search.NUMBER_STEPS", 50_000)
    with pytest.raises(EndlessGameError, match=r"\(0\) → \(2\).*still not be over"):
        api.solve({"heaps": [0], "moves": [{"add": [2]}], "end": "total == 7"})
    with pytest.raises(TooLargeError):
        api.solve({"heaps": [9], "moves": [{"becomes": "n - k", "for_k": ["1", "999999999999"]}]})


def test_a_long_game_needs_no_recursion():
    card = {"heaps": [30_000], "moves": [{"take": [1, 2]}], "end": "total == 0"}
    assert api.solve(card)["moves_to_win"] == 10_000


def test_the_usual_questions_and_their_proofs():
    card = Card.from_json(examples("exam-problems.jsonl")[0]["card"])
    rows = solve_table(card, [(8, size) for size in range(1, 67)])
    answers = {each.key: [row.heaps[1] for row in filter(each.fits, rows)] for each in QUESTIONS}
    assert (answers["blunder"][0], answers["won-in-two"], answers["lost-in-two"][0]) == (
        17,
        [29, 32],
        28,
    )

    def winners(branch):
        return {w for each in branch.branches for w in winners(each)} or {branch.state.winner}

    tree = proof_tree(card.rules, (8, 28))
    assert (tree.label, len(tree.branches), winners(tree)) == ("L2", 4, {Seat.SECOND})
    assert all(len(branch.branches) == 1 for branch in tree.branches)
    (poor,) = QUESTIONS[0].proof(card.rules, (8, 17)).branches
    assert (poor.state.heaps, poor.branches[0].state.heaps) == ((8, 34), (8, 68))


def test_the_built_in_pieces_lose_where_the_books_say():
    def losing(slug):
        return api.solve(slug, up_to=7)["losing"]

    assert losing("rook") == [[n, n] for n in range(1, 8)]
    assert losing("king") == [[x, y] for x in (2, 4, 6) for y in (2, 4, 6)]
    assert losing("queen") == [[1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]
