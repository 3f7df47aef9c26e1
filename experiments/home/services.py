"""Opening a lesson: its class, the lesson and its rounds are made together or not at all."""

from django.contrib.auth.models import User
from django.db import transaction

from experiments.classes.services.classes import class_called
from experiments.lessons.services.lessons import solve_ahead
from experiments.models import Lesson, SchoolClass
from experiments.plans.services import lesson_by_plan
from nimclass.plans import LessonPlan


def open_lesson(teacher: User, school_class: SchoolClass | str, plan: LessonPlan) -> Lesson:
    """A lesson by the plan, in this class, or in the one that `class_called` finds or makes."""
    solve_ahead(plan.rounds)
    with transaction.atomic():
        if isinstance(school_class, str):
            school_class = class_called(teacher, school_class)
        return lesson_by_plan(school_class, plan)
