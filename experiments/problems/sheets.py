"""The sheets of a worksheet: whose each is, and its problems."""

from dataclasses import dataclass

from experiments.models import Pupil, SchoolClass
from nimclass.problems import Deal, Problem, ProblemSet


@dataclass(frozen=True)
class Worksheet:
    problems: tuple[Problem, ...]
    pupil: Pupil | None = None


def class_sheets(problem_set: ProblemSet, school_class: SchoolClass) -> list[Worksheet]:
    """A sheet for each pupil, in the order of the class list."""
    deal, pupils = Deal(problem_set), school_class.pupils.filter(removed=False)
    return [Worksheet(deal.problems(pupil.variant), pupil) for pupil in pupils]


def numbered_sheets(problem_set: ProblemSet, count: int) -> list[Worksheet]:
    """A single sheet has the author's own starts; so has a set that asks for no own numbers."""
    problems = problem_set.problems
    if count == 1 or not any(problem.own_numbers for problem in problems):
        return [Worksheet(problems)]
    deal = Deal(problem_set)
    return [Worksheet(deal.problems(variant)) for variant in range(1, count + 1)]
