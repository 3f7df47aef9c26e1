"""One of the exam's questions as a problem: the game's largest heap is S, to be found."""

from typing import NamedTuple

from nimclass.caching import RESULTS
from nimclass.i18n import gettext as _
from nimclass.rules import Card
from nimclass.rules.ranges import usual_range
from nimclass.solver.exam import QUESTIONS, Question, usual_row
from nimclass.solver.near_the_end import largest_heap, with_size

EXAM_QUESTIONS = {question.key: question for question in QUESTIONS}
# The exam asks for two values in task 20, and otherwise for one.
_HOW_MANY = {19: 1, 20: 2, 21: 1}


class ExamTask(NamedTuple):
    asked: Question
    start: str  # "(7, S), 1 ≤ S ≤ 69"
    values: tuple[int, ...]  # the answer: the least one or two that fit. Empty if none does
    beyond: bool  # they lie beyond `usual_range`

    @property
    def question(self) -> str:
        two = _("Find the two least values of S for which this is so.")
        one = _("Find the least S for which this is so.")
        return f"{self.asked.text} {two if len(self.values) > 1 else one}"


@RESULTS.remembers
def exam_task(card: Card, key: str) -> ExamTask:
    """Raises TooLargeError or CardError if the row of starts cannot be solved."""
    asked, row = EXAM_QUESTIONS[key], usual_row(card)
    last = max(row.solved)
    start = f"{row.start}, {min(row.solved)} ≤ S ≤ {last}"
    values = row.answer(asked)[: _HOW_MANY[asked.task]]
    # Stored answers were marked over `usual_range`, so a value within it takes none from beyond.
    if not card.rules.has_ended(with_size(card, last + 1)):
        last = usual_range(card.rules, card.heaps, largest_heap(card))[-1]
    usual = [size for size in values if size <= last]
    return ExamTask(asked, start, tuple(usual or values), not usual)
