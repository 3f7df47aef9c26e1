from collections import Counter
from functools import cache

import pytest

from nimclass.explain import ExplainedMethod, explanations, verdict_of
from nimclass.explain.backwards import by_marking_backwards
from nimclass.i18n import language
from nimclass.rules import Card, Position, builtin_cards
from tests.explain.random_cards import card, random_cards, wins

GAMES = builtin_cards()


def simplest(card):
    return next(explanations(card))


@cache
def game_lengths(rules, position):
    after = rules.successors(position)
    return {1 + length for each in after for length in game_lengths(rules, each)} or {0}


def test_every_explanation_reaches_the_true_winner_by_a_true_winning_move():
    seen = Counter()
    for game in random_cards(1500, seed=1):
        rules, start = game.rules, game.start
        found = list(explanations(game))
        assert bool(found) != rules.is_over(start), game
        for explanation in found:
            seen[explanation.method, rules.misere] += 1
            assert explanation.first_wins == wins(rules, start), (game, explanation)
            assert len(set(explanation.questions)) == len(explanation.steps) + 1
            if explanation.move:
                assert explanation.move in rules.successors(start), (game, explanation)
                assert not wins(rules, explanation.move), (game, explanation)
            if explanation.method is ExplainedMethod.INVARIANT:
                assert len({length % 2 for length in game_lengths(rules, start)}) == 1, game

    assert {method for method, _misere in seen} == set(ExplainedMethod)
    assert {method for method, misere in seen if misere} == {
        ExplainedMethod.INVARIANT,
        ExplainedMethod.COMPLEMENT,
        ExplainedMethod.GRAPH,
        ExplainedMethod.MISERE,
    }


def test_every_answer_in_a_table_is_a_legal_winning_reply():
    def read(cell):
        return Position.of(map(int, cell.text.strip("()").split(",")))

    replies = 0
    for game in random_cards(300, seed=2):
        for explanation in explanations(game):
            table = explanation.table
            if not table or not table.head or table.head[0].text != "The opponent leaves":
                continue
            for tried, answer in () if game.rules.remembers_take else table.rows:
                assert read(tried) in game.rules.successors(explanation.move or game.start)
                if answer.text == "the game is over":
                    assert game.rules.misere
                    assert game.rules.is_over(read(tried))
                else:
                    assert read(answer) in game.rules.successors(read(tried))
                    assert not wins(game.rules, read(answer))
                    replies += 1
    assert replies > 100


@pytest.mark.parametrize(
    ("slug", "method", "words"),
    [
        ("split-joke", ExplainedMethod.INVARIANT, "45 − 3 = 42 moves"),
        ("twin-heaps", ExplainedMethod.SYMMETRY, "(7, 7) every heap has an equal twin"),
        ("take-five", ExplainedMethod.COMPLEMENT, "50 = 8 × 6 + 2. The first player takes 2"),
        (
            "three-two-one",
            ExplainedMethod.GRAPH,
            "From (3, 2, 1) every move leads to a winning position",
        ),
        ("big-nim", ExplainedMethod.BINARY, "282 → 143"),
        ("misere-nim", ExplainedMethod.MISERE, "the answer can always make them all even again"),
        ("twenty-one", ExplainedMethod.COMPLEMENT, "21, 17, 13, 9, 5, 1"),
        ("one-three-four", ExplainedMethod.GRAPH, "0, 2, 7"),
        ("fibonacci", ExplainedMethod.GRAPH, "20 = 13 + 5 + 2"),
        ("kayles", ExplainedMethod.SYMMETRY, "leaves (5, 5)"),
        ("lasker", ExplainedMethod.SYMMETRY, "leaves (2, 2, 5, 5)"),
        ("grundy", ExplainedMethod.GRUNDY, "(5, 8), whose value is 2 ⊕ 2 = 0"),
    ],
)
def test_the_simplest_method_is_worked_on_the_start(slug, method, words):
    explanation = simplest(GAMES[slug])

    assert explanation.method is method
    assert words in " ".join(explanation.steps)


def test_the_binary_move_changes_a_heap_with_a_one_in_the_highest_odd_column():
    explanation = simplest(GAMES["nim"].starting_from([2, 4, 5]))

    assert explanation.move == Position((1, 4, 5))
    assert [(cell.text, cell.marked) for cell in explanation.table.foot[1:]] == [
        ("2", False),
        ("1", True),
        ("1", True),
    ]


def test_the_divisor_is_one_more_than_the_largest_take():
    assert simplest(GAMES["take-five"].starting_from([10])).move == Position((6,))


def test_the_losing_heaps_of_a_growing_game_are_listed_from_its_end():
    game = card([5], {"add": [1]}, {"multiply": [2]}, goal=30)
    assert "The losing heaps turn out to be 14, 12, 10, 8." in by_marking_backwards(game).steps


def test_a_misere_division_sets_the_last_stone_aside():
    steps = simplest(GAMES["twenty-one"].starting_from([20])).steps
    assert "20 − 1 = 4 × 4 + 3. The first player takes 3" in steps[1]


def test_wythoff_writes_the_empty_table_as_a_pair():
    assert "leaves (0, 0)" in simplest(GAMES["wythoff"].starting_from([9, 9])).steps[-1]


@pytest.mark.parametrize("slug", ["wythoff", "fibonacci", "moore"])
def test_a_step_that_is_not_proved_says_so(slug):
    assert "without proof" in " ".join(simplest(GAMES[slug]).steps)


def test_copying_is_not_offered_where_it_fails():
    for game in (GAMES["wythoff"], GAMES["misere-nim"], GAMES["moore"]):
        assert ExplainedMethod.SYMMETRY not in {
            e.method for e in explanations(game.starting_from([4, 4]))
        }


def test_wythoff_marks_the_pair_that_the_move_reaches():
    table = simplest(GAMES["wythoff"].starting_from([25, 20])).table

    assert [[cell.text for cell in row[1:5]] for row in table.rows] == [
        ["0", "1", "3", "4"],
        ["0", "2", "5", "7"],
    ]
    assert [cell.text for row in table.rows for cell in row if cell.marked] == ["12", "20"]


def test_russian_counts_agree_with_their_numbers():
    with language("ru"):
        assert "45 − 3 = 42 хода" in simplest(GAMES["split-joke"]).steps[1]
        assert "9 ходов" in verdict_of(GAMES["take-five"]).length


def test_verdicts_tell_jokes_and_finished_games_apart():
    assert "however both play" in verdict_of(card([5], {"split": "any"})).headline
    assert "already over" in verdict_of(card([1], {"split": "any"})).length
    assert "very first move" in verdict_of(card([1], {"take": "any"}, last_move="loses")).length


@pytest.mark.parametrize(("amount", "is_listed"), [("any", False), ([1, 2], True)])
def test_a_single_losing_heap_makes_no_list(amount, is_listed):
    steps = by_marking_backwards(Card.from_json({"heaps": [15], "moves": [{"take": amount}]})).steps
    assert any("losing heaps" in step for step in steps) == is_listed
