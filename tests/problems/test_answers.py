from itertools import permutations
from random import Random

import pytest

from nimclass.i18n import language
from nimclass.learn import methods
from nimclass.problems import Problem, answer_text, check, ready_sets, short_answer, variants_of
from nimclass.rules import Card, Seat, builtin_cards
from nimclass.rules.position import heaps_after
from tests.number_games import NUMBER_GAMES
from tests.solver.brute_force import BruteForce
from tests.solver.number_brute_force import NumberBruteForce
from tests.solver.random_cards import KINDS, random_card

# From 2, +2 and ×2 both leave 4, but only after +2 may the opponent double and win.
AMBIGUOUS = {
    "heaps": [2],
    "moves": [{"add": [1, 2]}, {"multiply": [2]}],
    "end": "total >= 8",
    "no_repeat": "opponent",
}


def assert_judged_as_by(brute, data):
    problem, wins = Problem(Card.from_json(data)), brute.wins(brute.start)
    start = problem.card.start
    assert check(problem, Seat.SECOND).right != wins, data
    assert problem.asks_for_move == (len(brute.winners(brute.start)) == 2), data
    for heaps in {after[0] for after in brute.options(brute.start)}:
        ways = {not brute.wins(to) for to in brute.options(brute.start) if to[0] == heaps}
        after = next(to for to in problem.card.rules.next_positions(start) if to.heaps == heaps)
        feedback = check(problem, Seat.FIRST, str(problem.start.move_to(after)))
        assert (feedback.right, feedback.understood) == (ways == {True}, len(ways) == 1), data


@pytest.mark.parametrize("kind", KINDS)
def test_exactly_the_winning_moves_are_right(kind):
    rng = Random(kind)
    for data in (random_card(kind, rng) for _card in range(5)):
        if (brute := BruteForce(data)).options(brute.start):
            assert_judged_as_by(brute, data)


@pytest.mark.parametrize("data", [*NUMBER_GAMES.values(), AMBIGUOUS])
def test_in_number_games_too(data):
    assert_judged_as_by(NumberBruteForce(data), data)


@pytest.mark.parametrize("kind", KINDS)
def test_heaps_are_taken_only_in_an_order_that_a_move_leaves(kind):
    rng = Random(kind)
    for data in (random_card(kind, rng) for _card in range(8)):
        problem = Problem(Card.from_json(data))
        card = problem.card
        if card.rules.is_over(card.start) or not problem.asks_for_move:
            continue
        possible = set()
        for places in permutations(range(len(card.heaps))):
            if tuple(card.heaps[place] for place in places) == card.start.heaps:
                for move in card.rules.moves(card.start):
                    placed = tuple(sorted((places[index], parts) for index, parts in move))
                    possible.add(tuple(heaps_after(card.heaps, placed)))
        for left in {order for heaps in possible for order in permutations(heaps)}:
            if len(left) == len(card.heaps):
                feedback = check(problem, Seat.FIRST, str(left))
                assert feedback.understood == (left in possible), (data, left)


def apples_and_pears():
    problems = (problem for method in methods().values() for problem in method.problems)
    return next(each for each in problems if each.card.slug == "problem-apples-and-pears")


@pytest.mark.parametrize(
    "written", ["3 5", "(3, 5).", "3-5", "Останется 3 и 5", "3 Apples and 5 pears left"]
)
def test_a_plain_answer_is_right(written):
    assert check(apples_and_pears(), Seat.FIRST, written).right


@pytest.mark.parametrize(
    "written",
    [
        "5 apples and 3 pears",
        "3 pears and 5 apples",
        "5 3",
        "3 5 0",
        "take 3 and 5",
        "3, -5",
        "3/5",
    ],
)
def test_a_loose_answer_is_asked_again_but_a_stored_one_keeps_its_mark(written):
    feedback = check(apples_and_pears(), Seat.FIRST, written)
    assert (feedback.right, feedback.understood) == (False, False)
    assert check(apples_and_pears(), Seat.FIRST, written, kept=True).right


def test_words_and_replies_follow_the_heaps_of_the_story():
    assert "From (4, 2) the second player moves to (1, 2)" in (
        check(apples_and_pears(), Seat.FIRST, "4 2").text
    )
    assert not check(apples_and_pears(), Seat.FIRST, "6 apples").understood
    with language("ru"):
        assert check(apples_and_pears(), Seat.FIRST, "останется 3 яблока и 5 груш").right


@pytest.mark.parametrize("written", ["S > 18", "not 18", "18+", "18%"])
def test_a_value_of_s_is_not_picked_out_of_other_words(written):
    problem = ready_sets()["exam"].problems[0]
    assert not check(problem, None, written).understood
    assert check(problem, None, written, kept=True).right
    assert check(problem, None, "s = 18.").right


def test_an_operation_is_asked_for_where_it_decides():
    problem = Problem(Card.from_json(AMBIGUOUS))
    assert "4 {+2}, 4 {*2}" in check(problem, Seat.FIRST, "4").text
    assert check(problem, Seat.FIRST, "4 {×2}").right
    assert not check(problem, Seat.FIRST, "4 {+2}").right
    assert "(4) {*2}" in answer_text(problem)


@pytest.mark.parametrize("written", ["", "many", "-3", "9 9", "3 {", "9" * 5000])
@pytest.mark.parametrize("slug", ["nim", "three-two-one"])
def test_an_unreadable_answer_is_asked_again_whoever_wins(slug, written):
    assert not check(Problem(builtin_cards()[slug]), Seat.FIRST, written).understood


def test_the_answer_keeps_the_heaps_in_their_places():
    problem = Problem(builtin_cards()["big-nim"])
    assert answer_text(problem) == "The first player wins by leaving (101, 234, 143)."
    assert short_answer(problem.starting_from([7, 5, 3])) == (
        "first → (7, 5, 2), (7, 4, 3) or (6, 5, 3)"
    )


def test_the_exams_questions_take_the_least_values_and_no_others():
    problems = ready_sets()["exam"].problems
    assert [*map(answer_text, problems)] == ["S = 18", "S = 31, 34", "S = 30"]
    assert check(problems[1], None, "34 и 31").right
    assert not check(problems[1], None, "31").understood
    assert not check(problems[2], None, "33").right


def test_the_exams_variants_agree_with_a_brute_force():
    brute = BruteForce(builtin_cards()["doubling"].to_json())
    fits = [
        brute.blunder,
        lambda state: brute.wins(state) and brute.moves_to_win(state) == 2,
        lambda state: not brute.wins(state) and brute.moves_to_win(state) == 2,
    ]
    for problem, fit, count in zip(ready_sets()["exam"].problems, fits, (1, 2, 1), strict=True):
        variants = variants_of(problem)
        assert len(variants) > 10
        for variant in variants:
            heap = variant.card.heaps[0]
            values = [s for s in range(1, 77 - heap) if fit((tuple(sorted((heap, s))), 0, ()))]
            assert variant.task.values == tuple(values[:count])


@pytest.mark.parametrize(
    ("story", "text"),
    [
        ("{1 nut/nuts}, {2 nut/nuts}", "1 nut, 22 nuts"),
        ("{1 кот/кота/котов}, {2 кот/кота/котов}, {3 кот/кота/котов}", "1 кот, 22 кота, 11 котов"),
        ("{1, 2} {} {x} {0} {9} %s {{2}}", "{1, 2} {} {x} {0} {9} %s {22}"),
    ],
)
def test_blanks_are_filled_and_all_else_stays(story, text):
    assert Problem(builtin_cards()["nim"].starting_from([1, 22, 11]), story=story).text == text


def test_a_story_does_not_give_s_away():
    problem = Problem(builtin_cards()["doubling"], story="{1} and {2 nut/nuts}", exam="blunder")
    assert problem.text == "7 and S nuts"


def test_ready_stories_name_the_same_heaps_in_both_languages():
    def starts():
        problems = [problem for each in ready_sets().values() for problem in each.problems]
        assert all("{" in problem.story for problem in problems if not problem.exam)
        assert not any("{" in problem.text for problem in problems)
        return [[variant.card.heaps for variant in variants_of(each)] for each in problems]

    english = starts()
    with language("ru"):
        assert starts() == english
