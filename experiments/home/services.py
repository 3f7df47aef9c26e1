"""Opening a lesson: its class, the lesson and its rounds are made together or not at all."""

from django.contrib.auth.models import User
from django.db import transaction

from experiments.classes.services.classes import class_called
from experiments.lessons.services.lessons import solve_ahead
from experiments.models import Lesson
from experiments.plans.services import lesson_by_plan
from nimclass.plans import LessonPlan


def open_lesson(teacher: User, class_name: str, class_id: int | None, plan: LessonPlan) -> Lesson:
    """A lesson by the plan, in the class that `class_called` finds or makes."""
    solve_ahead(plan.rounds)
    with transaction.atomic():
        return lesson_by_plan(class_called(teacher, class_name, class_id), plan)
