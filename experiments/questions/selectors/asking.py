"""What each pupil is asked, and what they have answered."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from experiments.lessons.selectors.agenda import order_of
from experiments.models import Answer, Lesson, Pupil, Quiz
from experiments.models.questions import HOMEWORK
from nimclass.problems import Problem


def current_quiz(lesson: Lesson) -> Quiz | None:
    """The quiz of the step that the lesson is at."""
    return lesson.quizzes.filter(step=lesson.step).first() if lesson.is_at_questions else None


@dataclass
class PupilAnswers:
    """One pupil's part in a quiz."""

    quiz: Quiz
    pupil: Pupil

    @cached_property
    def answers(self) -> list[Answer]:
        return list(self.quiz.answers.filter(pupil=self.pupil).order_by("number"))

    @property
    def next_number(self) -> int | None:
        """The first open question that the pupil has not answered on a device."""
        answered = {answer.number for answer in self.own_answers}
        still_open = range(self.quiz.shown + 1, self.quiz.size + 1)
        return next((number for number in still_open if number not in answered), None)

    @property
    def own_answers(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.is_from_paper]

    @cached_property
    def marked(self) -> list[Answer]:
        """The answers whose marks the pupil may see: those to questions that cannot open again."""
        shown = self.quiz.shown_in(self.quiz.lesson)
        return [each for each in self.answers if each.number <= shown]

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.answers)

    def problem(self, number: int) -> Problem:
        return self.quiz.deal.problem(self.pupil.variant, number)


def marked_sheets(lesson: Lesson, pupil: Pupil) -> list[PupilAnswers]:
    """The pupil's sheets whose marks may be seen: those of steps that have stopped asking."""
    if lesson.is_asking:
        return []
    now = order_of(lesson.step, lesson.round)
    quizzes = lesson.quizzes.filter(answers__pupil=pupil).exclude(step=HOMEWORK).distinct()
    return [
        PupilAnswers(quiz, pupil)
        for quiz in quizzes
        if lesson.closed or order_of(quiz.step, None) <= now
    ]
