"""Giving a lesson its questions, and storing answers and marks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.lessons.selectors.agenda import lesson_agenda, place_in
from experiments.live import bus
from experiments.models import Answer, Lesson, Pupil, Quiz, Step
from experiments.models.locking import lock_lesson
from experiments.questions.selectors.asking import current_quiz
from experiments.questions.selectors.marks import MarkTable
from experiments.questions.selectors.missed import lesson_before, most_missed
from experiments.web.seen import Seen
from nimclass.problems import Problem


@transaction.atomic
def set_questions(lesson: Lesson, step: Step, document: dict[str, Any]) -> None:
    """Has the lesson ask a copy of this set. Questions that have answers are not replaced."""
    if not document["problems"]:
        raise RefusedError(_("This set has no problems yet. Add some, or choose another set."))
    lock_lesson(lesson)
    if earlier := lesson.quizzes.filter(step=step).first():
        has_answers = earlier.answers.exists()
        # Asking shown questions anew deals other numbers.
        if earlier.set_json == document and (has_answers or not earlier.shown):
            return
        if has_answers:
            raise RefusedError(
                _(
                    "This lesson's questions have answers already. To ask others, first remove "
                    "these with their answers."
                )
            )
        earlier.delete()
    lesson.quizzes.create(step=step, set_json=document)
    if lesson.step == step:
        Lesson.objects.filter(pk=lesson.pk).update(slide="")
    bus.screens_changed(lesson.pk)


def add_warm_up(lesson: Lesson) -> None:
    """Opens the lesson with what the class missed most often last time."""
    if (last := lesson_before(lesson)) is None:
        raise RefusedError(_("There is no warm-up: this class has not played before."))
    if not (problems := most_missed(last)):
        message = _("There is no warm-up: “%(lesson)s” has no recorded mistake to ask about.")
        raise RefusedError(message % {"lesson": last})
    set_questions(lesson, Step.WARM_UP, {"title": str(last), "problems": problems})


@transaction.atomic
def remove_quiz(quiz: Quiz, with_answers: bool) -> None:
    """Deletes the questions. A lesson that is at them goes a step back."""
    lesson = quiz.lesson
    lock_lesson(lesson)
    if not with_answers and quiz.answers.exists():
        raise RefusedError(_("Pupils have answered since, so nothing was removed."))
    quiz.delete()
    if lesson.step == quiz.step:
        agenda = lesson_agenda(lesson)
        before = agenda[place_in(agenda, lesson)]
        lesson.step, lesson.round, lesson.slide = before.step, before.round, ""
        lesson.save(update_fields=["step", "round", "slide"])
    bus.screens_changed(lesson.pk)


@transaction.atomic
def save_answer(
    quiz: Quiz, pupil: Pupil, number: int, problem: Problem, winner: str, written: str
) -> Answer:
    """Stores the answer unless the pupil has given one. Returns the one that counts: the first."""
    lesson = quiz.lesson
    lock_lesson(lesson)
    answer = quiz.answers.filter(pupil=pupil, number=number).first()
    if answer and not answer.is_from_paper:
        return answer
    refuse_unless_asked(quiz, number)
    if not Pupil.objects.filter(pk=pupil.pk).exists():
        raise RefusedError(_("This name has been merged or deleted."))
    bus.lesson_changed(lesson.pk)
    answer = answer or Answer(quiz=quiz, pupil=pupil, number=number)
    answer.start, answer.winner, answer.written = list(problem.card.heaps), winner, written
    answer.created_at = timezone.now()
    answer.save()
    return answer


def refuse_unless_asked(quiz: Quiz, number: int) -> None:
    asked = current_quiz(quiz.lesson) if quiz.lesson.is_asking else None
    if asked is None or asked != quiz or number <= asked.shown:
        raise RefusedError(_("The time for answers is over, so this one was not counted."))


@transaction.atomic
def save_paper_marks(
    quiz: Quiz, entered: Mapping[str, Sequence[bool | None]], seen: Seen, may_erase: bool = True
) -> None:
    """Stores the rows that were typed in, or none.

    By a row's key, `entered` has True, False or None for each question.
    """
    lock_lesson(quiz.lesson)
    if not Quiz.objects.filter(pk=quiz.pk).exists():
        raise RefusedError(_("The questions were changed, so these marks were not saved."))
    table = MarkTable(quiz)
    refusal = _(
        "Nothing is saved: the rows in red were marked after you opened the page. The table shows "
        "those marks. Save again to replace them with yours."
    )
    changes = seen.changes(table.on_paper, entered, refusal)
    marked = [
        (row.answers[number - 1] or Answer(quiz=quiz, pupil=row.pupil, number=number), is_right)
        for row in table.rows
        for number, is_right in enumerate(changes.get(row.key, ()), start=1)
    ]
    from_phones = [(answer, is_right) for answer, is_right in marked if not answer.is_from_paper]
    if against := [str(each) for each, mark in from_phones if mark not in (None, each.is_right)]:
        message = _(
            "Nothing is saved. These questions were answered on a phone, and that answer counts, "
            "so type a dot for each: %(questions)s."
        )
        raise RefusedError(message % {"questions": "; ".join(against)})
    for answer, is_right in marked:
        if answer.is_from_paper and is_right is not None:
            answer.right_on_paper = is_right
            answer.save()
        elif answer.is_from_paper and answer.pk:
            if not may_erase:
                raise RefusedError(
                    _("Nothing was saved: only the owner of the class can erase a mark.")
                )
            answer.delete()
    bus.lesson_changed(quiz.lesson_id)
