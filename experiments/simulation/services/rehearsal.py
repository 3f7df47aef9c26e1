"""A trial run of a lesson, in a class of simulated pupils."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.lessons.services.lessons import solve_ahead
from experiments.lessons.services.steps import step_opened
from experiments.models import Lesson, SchoolClass, Step
from experiments.questions.services import set_questions
from experiments.simulation.services.answers import answer_questions
from experiments.simulation.services.pupils import seat_pupils, simulated_lesson, take_part
from nimclass.plans import LessonPlan, ModelClass

# An odd number, to show what happens to the pupil without a partner.
PUPILS = 27
REHEARSAL = SchoolClass.Purpose.REHEARSAL


def start_rehearsal(teacher: User, plan: LessonPlan, model: ModelClass) -> Lesson:
    """A new lesson of this plan with simulated pupils. The last rehearsal is deleted."""
    if not plan.rounds:
        raise RefusedError(_("There is nothing to rehearse yet. Add a round first."))
    solve_ahead(plan.rounds)
    with transaction.atomic():
        name = _("Rehearsal (simulated pupils)")
        lesson = simulated_lesson(teacher, REHEARSAL, name, plan, model)
        lesson.rounds.update(on_table=False)  # simulated pupils have no matches
        if plan.exit_set_json:
            set_questions(lesson, Step.EXIT, plan.exit_set_json)
        seat_pupils(lesson, PUPILS)
    lesson.refresh_from_db()
    return lesson


@receiver(step_opened)
def rehearse_step(lesson: Lesson, **_signal: Any) -> None:
    if lesson.school_class.purpose == REHEARSAL:
        take_part(lesson)
        answer_questions(lesson)
