"""The sheets of a worksheet: whose each is, and its problems."""

from collections.abc import Sequence
from dataclasses import dataclass

from experiments.models import Pupil, SchoolClass
from nimclass.problems import Deal, Problem, ProblemSet, short_answer, variants_of
from nimclass.progress import counted


@dataclass(frozen=True)
class Worksheet:
    problems: tuple[Problem, ...]
    pupil: Pupil | None = None


def class_sheets(problem_set: ProblemSet, school_class: SchoolClass) -> list[Worksheet]:
    """A sheet for each pupil, in the order of the class list."""
    pupils = school_class.pupils.filter(removed=False)
    return [*map(Worksheet, _dealt(problem_set, [pupil.variant for pupil in pupils]), pupils)]


def numbered_sheets(problem_set: ProblemSet, count: int) -> list[Worksheet]:
    """A single sheet has the author's own starts; so has a set that asks for no own numbers."""
    problems = problem_set.problems
    if count == 1 or not any(problem.own_numbers for problem in problems):
        return [Worksheet(problems)]
    return [*map(Worksheet, _dealt(problem_set, range(1, count + 1)))]


def _dealt(problem_set: ProblemSet, variants: Sequence[int]) -> list[tuple[Problem, ...]]:
    """Solves them game by game, while each game's table is at hand. The answers are remembered."""
    for problem in counted(problem_set.problems):
        _remembered = [(each.question, short_answer(each)) for each in variants_of(problem)]
    return [*map(Deal(problem_set).problems, variants)]
