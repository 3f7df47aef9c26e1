"""The exam's questions about a class's game, with their answers, as the wall shows them."""

from typing import NamedTuple

from nimclass.caching import RESULTS
from nimclass.rules import Card, CardError
from nimclass.solver import TooLargeError
from nimclass.solver.exam import QUESTIONS, Question, usual_row, written_runs

MOST_RUNS = 6


class ExamSlide(NamedTuple):
    start: str  # such as "(7, S)"
    least: int
    most: int
    answers: list[tuple[Question, str]]  # every S that fits, such as "8–14, 20"


@RESULTS.remembers
def exam_slide(card: Card) -> ExamSlide | None:
    """None unless the game ends at a stated number, as the exam's do, and some S is an answer."""
    if not card.rules.has_ending:
        return None
    try:
        row = usual_row(card)
    except (TooLargeError, CardError):
        return None
    answers = []
    for question in QUESTIONS:
        parts = written_runs(row.answer(question))
        shown = parts if len(parts) <= MOST_RUNS else [*parts[: MOST_RUNS - 2], "…", parts[-1]]
        answers.append((question, ", ".join(shown)))
    has_answer = any(text for _question, text in answers)
    return ExamSlide(row.start, min(row.solved), max(row.solved), answers) if has_answer else None
