"""A row of starts, such as (7, S), as the explorer shows it: its table and the exam's answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from nimclass.rules import Card, Heaps
from nimclass.rules.offers import runs
from nimclass.solver import solve_table
from nimclass.solver.budget import time_limit
from nimclass.solver.exam import QUESTIONS, Branch, Question
from nimclass.solver.table import Row

LONGEST_RUN = 5  # more equal labels than this share one cell


@dataclass(frozen=True)
class Cell:
    values: str  # "34", or "35–69"
    row: Row  # the first of them
    over: bool


@dataclass(frozen=True)
class Answer:
    question: Question
    values: str  # all that fit
    least: int | None
    greatest: int | None
    proofs: list[tuple[int, Branch | None]]  # for the two least values and the greatest


@dataclass(frozen=True)
class ExamRow:
    start: str  # "(7, S)"
    first: int
    last: int
    cells: list[Cell]
    answers: list[Answer]


def exam_row(card: Card, starts: Sequence[Heaps], most_seconds: float) -> ExamRow:
    """`starts` differ in one heap, and go up by it. Raises TooLargeError."""
    refusal = _("This range takes too long to solve here. Try a shorter range or smaller heaps.")
    with time_limit(most_seconds, refusal):
        return _solved_row(card, starts)


def _solved_row(card: Card, starts: Sequence[Heaps]) -> ExamRow:
    first, last, rules = starts[0], starts[-1], card.rules
    index = next((i for i, heap in enumerate(first) if heap != last[i]), len(first) - 1)
    rows = solve_table(card, starts)

    def written(some: Sequence[Row]) -> str:
        parts = (
            f"{low}–{high}" if high > low + 1 else ", ".join(map(str, range(low, high + 1)))
            for low, high in runs([row.heaps[index] for row in some])
        )
        return ", ".join(parts)

    def look(row: Row) -> tuple[str, bool]:
        return row.label, not row.moves_to_win and rules.is_over(rules.position(row.heaps))

    def answer(question: Question) -> Answer:
        fitting = question.answer(rows)
        proved = {row.heaps[index]: row.heaps for row in (*fitting[:2], *fitting[-1:])}
        proofs = [(value, question.proof(rules, heaps)) for value, heaps in proved.items()]
        least, greatest = min(proved, default=None), max(proved, default=None)
        return Answer(question, written(fitting), least, greatest, proofs)

    cells = []
    for (_label, over), group in groupby(rows, look):
        alike = list(group)
        parts = [alike] if len(alike) > LONGEST_RUN else [[row] for row in alike]
        cells += [Cell(written(part), part[0], over) for part in parts]
    start = ", ".join("S" if place == index else str(heap) for place, heap in enumerate(first))
    return ExamRow(f"({start})", first[index], last[index], cells, [*map(answer, QUESTIONS)])
