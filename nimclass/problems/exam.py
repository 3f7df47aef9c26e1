"""One of the exam's questions as a problem: the game's largest heap is S, to be found."""

from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.rules import Card
from nimclass.solver.exam import QUESTIONS, Question, usual_row

EXAM_QUESTIONS = {question.key: question for question in QUESTIONS}
# The exam asks for two values in task 20, and otherwise for one.
_HOW_MANY = {19: 1, 20: 2, 21: 1}


class ExamTask(NamedTuple):
    asked: Question
    start: str  # "(7, S), 1 ≤ S ≤ 69"
    values: tuple[int, ...]  # the answer: the least one or two that fit. Empty if none does

    @property
    def question(self) -> str:
        two = _("Find the two least values of S for which this is so.")
        one = _("Find the least S for which this is so.")
        return f"{self.asked.text} {two if len(self.values) > 1 else one}"


def exam_task(card: Card, key: str) -> ExamTask:
    """Raises TooLargeError or CardError if the row of starts cannot be solved."""
    asked, row = EXAM_QUESTIONS[key], usual_row(card)
    start = f"{row.start}, {min(row.solved)} ≤ S ≤ {max(row.solved)}"
    return ExamTask(asked, start, tuple(row.answer(asked)[: _HOW_MANY[asked.task]]))
