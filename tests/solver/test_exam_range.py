"""The exam's values of S hold every answer, wherever the row is shown."""

from functools import cache
from random import Random

import pytest
from django.urls import reverse

from experiments.games.services import save_game
from experiments.homework.page import homework_file
from experiments.problems.services import create_set
from nimclass.explain.colouring import blank_map
from nimclass.explain.exam_slide import exam_slide
from nimclass.problems import Problem, ProblemSet, check, variants_of
from nimclass.rules import Card, builtin_cards
from nimclass.solver.exam import QUESTIONS, usual_row
from tests.homework.files import data_of


def dividing(takes, divisor, end, heaps=(100,)):
    moves = [{"take": takes}, {"divide": [divisor]}]
    return Card.from_json(
        {"name": "Down", "heaps": heaps, "moves": moves, "end": f"total <= {end}"}
    )


def answers_by_definition(takes, divisor, end, beside):
    @cache
    def moves(heaps):
        return [
            (*heaps[:at], left, *heaps[at + 1 :])
            for at, heap in enumerate(heaps)
            for left in (*(heap - take for take in takes), heap // divisor)
            if 0 <= left != heap
        ]

    @cache
    def won(heaps, within):
        return sum(heaps) > end and any(lost(after, within - 1) for after in moves(heaps))

    def lost(heaps, within):
        return sum(heaps) <= end or (within > 0 and all(won(to, within) for to in moves(heaps)))

    fits = (
        lambda at: any(won(after, 1) for after in moves(at)),
        lambda at: lost(at, 1),
        lambda at: won(at, 2) and not won(at, 1),
        lambda at: lost(at, 2) and not lost(at, 1),
    )
    going = [size for size in range(1, 2500) if size + sum(beside) > end]
    return [[size for size in going if each((*beside, size))] for each in fits]


@pytest.mark.parametrize("seed", range(10))
def test_no_answer_lies_beyond_the_range(seed):
    rng = Random(seed)
    game = rng.sample(range(1, 9), 2), rng.randint(2, 6), rng.randint(10, 45)
    beside = [rng.randint(2, 9)] * (seed % 2)
    row = usual_row(dividing(*game, heaps=[*beside, 60]))
    assert [*map(row.answer, QUESTIONS)] == answers_by_definition(*game, beside)


def test_a_game_whose_answers_have_no_end_keeps_a_short_range():
    assert max(usual_row(builtin_cards()["nim"].starting_from([9])).solved) == 60


def test_the_explorer_the_wall_and_a_problem_reach_the_greatest_answer(desk, teacher):
    card = dividing([3, 5], 4, 30)
    page = desk.get(reverse("game", args=[save_game(teacher, card).slug]), {"heaps": "S"})
    assert "127–131, 496–507" in page.text
    assert exam_slide(card).answers[2][1] == "127–131, 496–507"
    task = Problem(card, exam="won-in-two").task
    assert (task.start, task.values) == ("(S), 31 ≤ S ≤ 600", (127, 128))


def test_the_wall_shortens_a_long_answer_in_the_middle():
    moves = [{"take": [1]}, {"divide": [4], "if": "n % 4 == 0"}]
    card = Card.from_json({"heaps": [100], "moves": moves, "end": "total <= 30"})
    greatest = usual_row(card).answer(QUESTIONS[0])[-1]
    assert exam_slide(card).answers[0][1].endswith(f"…, {greatest}")


def test_the_wall_has_no_map_that_ends_before_the_first_losing_heap():
    assert blank_map(dividing([3, 5], 2, 30, heaps=[142])) is not None
    assert blank_map(dividing([3, 5], 4, 30, heaps=[142])) is None


def test_a_problem_whose_answers_all_lie_far_out_can_be_set():
    problem = Problem(dividing([1], 20, 30), exam="lost-in-one")
    assert check(problem, None, "620").right


@pytest.mark.parametrize("ending", [{"goal": 77}, {"end": "total >= 77"}])
def test_s_may_be_smaller_than_the_heap_beside_it(desk, teacher, ending):
    moves = [{"add": [1]}, {"multiply": [2]}]
    game = save_game(
        teacher, Card.from_json({"name": "Up", "heaps": [7, 9], "moves": moves, **ending})
    )
    saved = create_set(teacher, ProblemSet("Set"))
    form = {"game": game.slug, "start": "30, S", "exam": "blunder", "own_numbers": "on"}
    for start in ("30, S", "40, S"):
        desk.post(reverse("problem-new", args=[saved.pk]), form | {"start": start})
    problem_set = teacher.sets.get().problem_set
    problem = problem_set.problems[1]
    assert (problem.start_text, problem.task.values) == ("(40, S), 1 ≤ S ≤ 36", (1,))
    assert len(variants_of(problem)) > 1
    assert len(data_of(homework_file(problem_set))["problems"][1]["variants"][0]["starts"]) == 36
    for route in ("problem-set", "worksheet", "worksheet-key"):
        assert "40, 41" not in desk.get(reverse(route, args=[saved.pk])).text
