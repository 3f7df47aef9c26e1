"""What the file's script is given: each problem's starts, and a table of play for each game."""

from contextlib import suppress
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from nimclass.errors import NimclassError
from nimclass.problems import Problem, ProblemSet, answer_text, variants_of
from nimclass.problems.play_table import PlayTable
from nimclass.rules import Heaps, Seat
from nimclass.rules.position import format_heaps
from nimclass.solver import TooLargeError
from nimclass.solver.exam import usual_starts

MOST_OTHER_STARTS = 5
# The new positions that each may add to its game's table.
POSITIONS_FOR_PROBLEM = 20_000
POSITIONS_FOR_OTHER_START = 600


class DoesNotFitError(NimclassError):
    """The set cannot be made into a file. `reasons` has a sentence for each cause."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


class Contents:
    def __init__(self, problem_set: ProblemSet) -> None:
        """With the author's numbers only. Raises DoesNotFitError, naming each game too large."""
        self.problems = problem_set.problems
        self._tables: dict[object, PlayTable] = {}
        self._variants = [[problem] for problem in self.problems]
        self._added: list[int] = []
        reasons = []
        for number, problem in enumerate(self.problems, start=1):
            table = self._table(problem)
            before = len(table)
            try:
                table.add(_starts(problem), POSITIONS_FOR_PROBLEM)
            except NimclassError as error:
                reasons.append(f"{_named(number, problem)}. {error}")
            self._added.append(len(table) - before)
        if reasons:
            raise DoesNotFitError(reasons)

    def largest(self, count: int) -> list[str]:
        """The names of the problems whose games take the most room."""
        order = sorted(range(len(self.problems)), key=lambda at: -self._added[at])
        return [_named(at + 1, self.problems[at]) for at in order[:count]]

    def add_other_numbers(self) -> None:
        """Gives each problem with own numbers a few like starts, of those that take little room."""
        for problem, variants in zip(self.problems, self._variants, strict=True):
            for variant in _other_variants(problem):
                if len(variants) <= MOST_OTHER_STARTS:
                    with suppress(TooLargeError):
                        self._table(problem).add(_starts(variant), POSITIONS_FOR_OTHER_START)
                        variants.append(variant)

    def to_json(self) -> dict[str, Any]:
        problems = [
            {
                "table": list(self._tables).index(_game(problem)),
                "look": problem.card.rules.look,
                "variants": [*map(self._variant, variants)],
            }
            for problem, variants in zip(self.problems, self._variants, strict=True)
        ]
        return {"tables": [each.to_json() for each in self._tables.values()], "problems": problems}

    def _table(self, problem: Problem) -> PlayTable:
        return self._tables.setdefault(_game(problem), PlayTable(problem.card.rules))

    def _variant(self, problem: Problem) -> dict[str, Any]:
        table = self._table(problem)
        return {
            "text": problem.text,
            "start": problem.start_text,
            "question": problem.question,
            "answer": answer_text(problem),
            "asksForMove": problem.asks_for_move,
            "values": problem.task.values if problem.task else None,
            "starts": [{"heaps": each, "turn": table.turn_at(each)} for each in _starts(problem)],
        }


def _game(problem: Problem) -> object:
    """Equal rules may still differ in their author's words, which the board shows."""
    return problem.card.rules, problem.card.rules.sayings


def _other_variants(problem: Problem) -> list[Problem]:
    """A few with each winner, in an order that gives no answer away."""
    others = variants_of(problem)[1:]
    by_winner = ([each for each in others if each.winner is seat] for seat in Seat)
    chosen = [each for alike in by_winner for each in alike[: MOST_OTHER_STARTS - 1]]
    Random(str(problem.card.heaps)).shuffle(chosen)
    return chosen


def _starts(problem: Problem) -> list[Heaps]:
    """An exam problem can be played from every value of S."""
    return usual_starts(problem.card) if problem.exam else [problem.card.heaps]


def _named(number: int, problem: Problem) -> str:
    values = {"number": number, "name": problem.name, "start": format_heaps(problem.card.heaps)}
    return _("Problem %(number)s, “%(name)s” %(start)s") % values
