"""The questions that open or end a lesson or are done at home, and pupils' first answers."""

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from experiments.models.classes import Pupil
from experiments.models.lessons import QUESTION_STEPS, Lesson, Step
from experiments.models.matches import SEATS, Upload
from nimclass.problems import Deal, Problem, ProblemSet, check, set_from_json
from nimclass.rules import Seat

HOMEWORK = "homework"  # in place of a step


class Quiz(models.Model):
    """A problem set as a step of one lesson, or as homework whose answers have come back."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="quizzes")
    step = models.CharField(
        max_length=12,
        choices=[*((s.value, s.label) for s in QUESTION_STEPS), (HOMEWORK, _("Homework"))],
    )
    # A copy: editing or deleting the set never changes what was asked.
    set_json = models.JSONField()
    # How many questions are closed for good, as their answers had been shown when the lesson
    # last moved. `shown_in` adds the present slide.
    shown = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "quizzes"
        constraints = [
            models.UniqueConstraint(
                fields=["lesson", "step"],
                condition=~models.Q(step=HOMEWORK),
                name="one_quiz_a_step",
            )
        ]

    def __str__(self) -> str:
        return self.get_step_display()

    @cached_property
    def problem_set(self) -> ProblemSet:
        return set_from_json(self.set_json)

    @cached_property
    def deal(self) -> Deal:
        """Its own numbers, which differ from those of every other quiz and of the worksheet."""
        return Deal(self.problem_set, f"quiz {self.pk}")

    @property
    def size(self) -> int:
        return len(self.set_json["problems"])

    def shown_in(self, lesson: Lesson) -> int:
        """Of how many questions, from the first, the class has been shown the answers.

        Past the warm-up or after the lesson, pupils see all their marks.
        """
        is_past = self.step == Step.WARM_UP and lesson.step not in (Step.JOIN, Step.WARM_UP)
        if lesson.closed or is_past:
            return self.size if self.answers.exists() else self.shown
        number = lesson.slide.partition("-")[2] if lesson.step == self.step else ""
        return max(self.shown, int(number or 0))


class Answer(models.Model):
    """What a pupil answered on a device, the mark that the teacher gave on paper, or both."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="answers")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="answers")
    # The question's place in the set, from 1.
    number = models.PositiveSmallIntegerField()
    # The pupil's own start, and who they say wins from it.
    start = models.JSONField(default=list, blank=True)
    winner = models.CharField(max_length=6, choices=SEATS, blank=True)
    # What their first move leaves or, in an exam problem, their values of S.
    written = models.TextField(blank=True)
    # It counts only while there is no answer from a device, which the solver marks.
    right_on_paper = models.BooleanField(null=True, blank=True)
    upload = models.ForeignKey(
        Upload, models.SET_NULL, null=True, blank=True, related_name="answers"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["quiz", "pupil", "number"], name="one_answer_each")
        ]

    def __str__(self) -> str:
        return f"{self.pupil}: {self.number}"

    @property
    def is_from_paper(self) -> bool:
        return not self.start

    @cached_property
    def problem(self) -> Problem:
        """The variant that the pupil was asked. Of a paper mark, the problem as it is set."""
        problem = self.quiz.problem_set.problems[self.number - 1]
        return problem.starting_from(self.start or problem.card.heaps)

    @cached_property
    def is_right(self) -> bool:
        if self.is_from_paper:
            return bool(self.right_on_paper)
        winner = Seat(self.winner) if self.winner else None
        return check(self.problem, winner, self.written, kept=True).right

    @property
    def has_only_the_winner(self) -> bool:
        """Whether it names the right winner, but a move that loses."""
        return bool(self.winner) and not self.is_right and self.winner == self.problem.winner
