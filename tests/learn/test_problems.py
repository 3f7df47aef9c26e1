import json
import re
from functools import cache

import pytest

from nimclass.i18n import LANGUAGES, language
from nimclass.learn import methods, problem_cards
from nimclass.learn.comparison import MOST_POSITIONS_COUNTED, Work, work_on
from nimclass.problems import check
from nimclass.resources import FIXTURES_DIR
from nimclass.rules import Position, Seat, builtin_cards
from nimclass.solver import check_playable, solver_for

METHODS = json.loads((FIXTURES_DIR / "methods.json").read_text(encoding="utf-8"))
# `winner` and `leaves` are what each written solution says.
WRITTEN = {entry["card"]["slug"]: entry for method in METHODS for entry in method["problems"]}
PROBLEMS = {
    problem.card.slug: problem for method in methods().values() for problem in method.problems
}


@cache
def wins(rules, position):
    after = rules.successors(position)
    return any(not wins(rules, each) for each in after) if after else rules.misere


def losing_heaps(slug, up_to):
    rules = PROBLEMS[slug].card.rules
    return [heap for heap in range(up_to + 1) if not wins(rules, Position.of([heap]))]


def test_six_methods_have_four_problems_each_and_no_slug_is_taken():
    assert [len(method.problems) for method in methods().values()] == [4] * 6
    assert len(problem_cards().keys() - builtin_cards().keys()) == 24


@pytest.mark.parametrize("slug", WRITTEN)
def test_the_written_answer_is_right_and_the_other_is_refused(slug):
    problem, written = PROBLEMS[slug], WRITTEN[slug]
    card, winner = problem.card, Seat(written["winner"])
    check_playable(card)
    assert wins(card.rules, card.start) == (winner is Seat.FIRST)
    assert check(problem, winner, " ".join(map(str, written.get("leaves", [])))).right
    assert not check(problem, winner.other, "").right


@pytest.mark.parametrize("slug", [slug for slug in PROBLEMS if PROBLEMS[slug].asks_for_move])
def test_exactly_the_winning_moves_are_accepted(slug):
    problem = PROBLEMS[slug]
    for after in problem.card.rules.successors(problem.card.start):
        written = str(problem.start.move_to(after))
        assert check(problem, Seat.FIRST, written).right != wins(problem.card.rules, after)


def test_the_jokes_are_the_problems_of_the_joke_method():
    jokes = [problem for problem in PROBLEMS.values() if not problem.asks_for_move]
    assert tuple(jokes) == methods()["joke"].problems


def test_the_lists_of_losing_positions_in_the_solutions():
    assert losing_heaps("problem-staircase", 16) == [0, 2, 7, 9, 14, 16]
    assert losing_heaps("problem-polite-guests", 20) == [0, 1, 3, 7, 15]
    assert losing_heaps("problem-wet-floor", 12) == [1, 3, 8, 10]
    assert losing_heaps("problem-hot-pepper", 18) == [1, 5, 9, 13, 17]
    assert losing_heaps("problem-tower", 40)[-6:] == [5, 12, 19, 26, 33, 40]
    assert losing_heaps("problem-no-singles", 38)[-2:] == [35, 36]


@pytest.mark.parametrize(
    ("leaves", "says"),
    [
        ("", "find the move"),
        ("20", "no move from (32) to (20)"),
        ("31", "moves to (30)"),
        ("9-9", "to (9, 9)"),
        ("9 and 9", "to (9, 9)"),
        ("-30", "Write only the numbers"),
        ("many", "Write only the numbers"),
    ],
)
def test_a_wrong_answer_is_told_why(leaves, says):
    assert says in check(PROBLEMS["problem-cherries"], Seat.FIRST, leaves).text


def test_both_languages_tell_of_the_same_numbers():
    for slug, written in WRITTEN.items():
        english, russian = (
            set(re.findall(r"\([\d, ]+\)", written["solution"][code])) for code in LANGUAGES
        )
        assert english == russian, slug
    with language("ru"):
        assert methods()["misere"].title == "Поддавки"


def test_the_corrections_of_the_three_mistakes():
    joke, take, nim = (
        solver_for(builtin_cards()[slug].rules) for slug in ("split-joke", "take-five", "nim")
    )
    assert not joke.wins(Position.of([10, 15, 20]))
    assert take.winning_moves(Position.of([10])) == [Position.of([6])]
    assert nim.winning_moves(Position.of([2, 4, 5])) == [Position.of([1, 4, 5])]


@pytest.mark.parametrize(
    ("slug", "work"),
    [
        ("twin-heaps", [Work("symmetry", 1), Work("binary", 6), Work("graph", 36)]),
        ("three-two-one", [Work("binary", 6), Work("graph", 14)]),
        ("take-five", [Work("complement", 1), Work("graph", 51)]),
        ("split-joke", [Work("joke", 3), Work("graph", MOST_POSITIONS_COUNTED, exact=False)]),
    ],
)
def test_work_on_the_same_position(slug, work):
    assert list(work_on(builtin_cards()[slug])) == work


def test_positions_of_nim_are_counted_as_by_listing_them():
    listed = {Position.of([a, b, c]) for a in range(5) for b in range(10) for c in range(14)}
    card = builtin_cards()["nim"].starting_from([13, 4, 9])
    assert work_on(card)[-1] == Work("graph", len(listed))
