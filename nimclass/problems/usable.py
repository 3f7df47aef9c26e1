"""Whether a problem can be set: its game is playable, and its story fits its start."""

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.problems.answers import answer_text
from nimclass.problems.documents import SetError, in_problem
from nimclass.problems.problem import Problem, ProblemSet
from nimclass.problems.stories import named_heaps
from nimclass.problems.variants import variants_of
from nimclass.progress import counted
from nimclass.solver import check_playable, require_sure_winner


def check_set(problem_set: ProblemSet) -> None:
    """Solves every problem. Raises SetError, with the number of the first that cannot be set."""
    for number, problem in enumerate(counted(problem_set.problems), start=1):
        try:
            check_start_of(problem)
            check_story(problem)
        except NimclassError as error:
            raise in_problem(number, error) from error


def check_start_of(problem: Problem) -> None:
    """Raises NimclassError unless the solver can mark the problem, with any of its own numbers."""
    require_sure_winner(problem.card.rules)
    # To be the largest heap, S may have to stand past the end of the game, as in “40, S” up to 77.
    if not (problem.exam and problem.card.rules.has_ended(problem.card.heaps)):
        check_playable(problem.card)
    if (task := problem.task) and not task.values:
        message = _("For %(start)s, no value of S fits this question. Choose another.")
        raise SetError(message % {"start": task.start})
    for variant in variants_of(problem):
        answer_text(variant)
    _solved = problem.question  # which depends on whether the game is a joke


def check_story(problem: Problem) -> None:
    """Raises SetError if a blank names a heap that the start lacks."""
    if (last := max(named_heaps(problem.story), default=0)) >= len(problem.card.heaps):
        message = _("The story has the blank {%(number)d}, but %(start)s has no such heap.")
        raise SetError(message % {"number": last + 1, "start": problem.start_text})
