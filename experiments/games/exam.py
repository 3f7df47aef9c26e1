"""A row of starts, such as (7, S), as the explorer shows it: its table and the exam's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _

from nimclass.rules import Card, Heaps, Rules
from nimclass.rules.ranges import MAX_ROWS, varied
from nimclass.solver import SolvedStart
from nimclass.solver.budget import time_limit
from nimclass.solver.exam import (
    QUESTIONS,
    Branch,
    ExamRow,
    Question,
    exam_range,
    exam_row,
    written_runs,
)

LONGEST_RUN = 5  # more equal labels than this share one cell


@dataclass(frozen=True)
class ExamCell:
    values: str  # "34", or "35–69"
    start: SolvedStart  # the first of them
    over: bool


@dataclass(frozen=True)
class ProvedAnswer:
    question: Question
    values: str  # all that fit
    least: int | None
    greatest: int | None
    proofs: list[tuple[int, Branch | None]]  # for the two least values and the greatest


@dataclass(frozen=True)
class ExamTable:
    start: str  # "(7, S)"
    first: int
    last: int
    cells: list[ExamCell]
    answers: list[ProvedAnswer]


def exam_table(
    card: Card, starts: Sequence[Heaps], most_seconds: float, sought: tuple[Heaps, int] | None
) -> ExamTable:
    """`starts` differ in one heap, and go up by it. Raises TooLargeError.

    For heaps with an S that is `sought`, they go on to the greatest answer.
    """
    first, last = starts[0], starts[-1]
    index = next((at for at, heap in enumerate(first) if heap != last[at]), len(first) - 1)
    refusal = _("This range takes too long to solve here. Try a shorter range or smaller heaps.")
    with time_limit(most_seconds, refusal):
        if sought:
            heaps, index = sought
            starts = varied(heaps, index, exam_range(replace(card, heaps=heaps), index))
        row = exam_row(card, starts, index)
        answers = [_proved(question, row, card.rules) for question in QUESTIONS]
    cells = list(_cells(row, card.rules))
    return ExamTable(row.start, min(row.solved), max(row.solved), cells, answers)


def start_for_s(rules: Rules, heaps: Heaps, index: int) -> Heaps:
    """A start of the row to play from: S is its largest heap if it can be, and far from the end."""

    def lasts(start: Heaps) -> bool:
        position = rules.position(start)
        for _move in range(2):
            position = next(rules.next_positions(position), position)
        return not rules.is_over(position)

    row = varied(heaps, index, range(1, min(MAX_ROWS, rules.most_stones)))
    going = [start for start in row if not rules.has_ended(start)] or row
    larger = [start for start in going if start[index] > max(heaps)] or going
    # A tenth of the way up leaves room to multiply, and thrice the least S room to divide.
    near = larger[min(len(larger) // 10, 2 * going[0][index] + 17) :][:100]
    return next(filter(lasts, near), near[0])


def _proved(question: Question, row: ExamRow, rules: Rules) -> ProvedAnswer:
    sizes = row.answer(question)
    proved = sorted({*sizes[:2], *sizes[-1:]})
    proofs = [(size, question.proof(rules, row.solved[size].heaps)) for size in proved]
    least, greatest = min(sizes, default=None), max(sizes, default=None)
    return ProvedAnswer(question, ", ".join(written_runs(sizes)), least, greatest, proofs)


def _cells(row: ExamRow, rules: Rules) -> Iterator[ExamCell]:
    def look(size: int) -> tuple[str, bool]:
        start = row.solved[size]
        return start.label, not start.moves_to_win and rules.is_over(rules.position(start.heaps))

    for (_label, over), group in groupby(row.solved, look):
        alike = list(group)
        for sizes in [alike] if len(alike) > LONGEST_RUN else [[size] for size in alike]:
            yield ExamCell(written_runs(sizes)[0], row.solved[sizes[0]], over)
