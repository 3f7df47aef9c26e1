"""How a class did in a quiz."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from experiments.models import Answer, Attendance, Pupil, Quiz
from nimclass.problems import Problem


class QuizProgress(NamedTuple):
    pupils: int  # those who are here, and those who answered and have left since
    finished: int
    by_question: list[int]  # how many have answered each


def progress_of(quiz: Quiz, present: list[Attendance]) -> QuizProgress:
    """Counts the answers from devices, and judges none."""
    answered = list(quiz.answers.exclude(start=[]).values_list("pupil", "number"))
    by_pupil = Counter(pupil for pupil, _number in answered)
    by_number = Counter(number for _pupil, number in answered)
    return QuizProgress(
        len({*(each.pupil_id for each in present), *by_pupil}),
        sum(count == quiz.size for count in by_pupil.values()),
        [by_number[number] for number in range(1, quiz.size + 1)],
    )


class QuestionScores(NamedTuple):
    """The answers to one question."""

    problem: Problem
    right: int
    only_the_winner: int
    wrong: int

    @property
    def answered(self) -> int:
        return self.right + self.only_the_winner + self.wrong


def scores_of(quiz: Quiz, number: int) -> QuestionScores:
    """Marks the class's answers to the question with this number, from 1."""
    answers = quiz.answers.filter(number=number)
    right = sum(answer.is_right for answer in answers)
    partly = sum(answer.has_only_the_winner for answer in answers)
    problem = quiz.problem_set.problems[number - 1]
    return QuestionScores(problem, right, partly, len(answers) - right - partly)


class MarkRow(NamedTuple):
    pupil: Pupil
    answers: list[Answer | None]  # one for each question

    @property
    def has_answered(self) -> bool:
        return any(self.answers)

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.answers if answer)

    @property
    def key(self) -> str:
        return f"marks-{self.pupil.pk}"

    @property
    def on_paper(self) -> list[bool | None]:
        """The paper marks that count."""
        return [
            each.right_on_paper if each and each.is_from_paper else None for each in self.answers
        ]

    @property
    def takes_paper_marks(self) -> bool:
        return any(answer is None or answer.is_from_paper for answer in self.answers)


@dataclass
class MarkTable:
    """Pupils by questions, in the order of the class list."""

    quiz: Quiz

    @cached_property
    def rows(self) -> list[MarkRow]:
        found = {(each.pupil_id, each.number): each for each in self.quiz.answers.all()}
        numbers = range(1, self.quiz.size + 1)
        rows = (
            MarkRow(pupil, [found.get((pupil.pk, number)) for number in numbers])
            for pupil in self.quiz.lesson.school_class.pupils.all()
        )
        return [row for row in rows if row.has_answered or not row.pupil.removed]

    @property
    def on_paper(self) -> dict[str, list[bool | None]]:
        return {row.key: row.on_paper for row in self.rows}

    @property
    def has_answers(self) -> bool:
        return any(row.has_answered for row in self.rows)

    @cached_property
    def scores(self) -> list[QuestionScores]:
        return [scores_of(self.quiz, number) for number in range(1, self.quiz.size + 1)]
