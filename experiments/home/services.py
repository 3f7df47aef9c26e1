"""Opening a lesson: its class, the lesson and its rounds are made together or not at all."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from experiments.classes.services.classes import class_called
from experiments.lessons.services.lessons import solve_ahead, update_lesson
from experiments.models import Lesson, SchoolClass
from experiments.plans.services import lesson_by_plan
from nimclass.plans import LessonPlan, round_to_json, with_matches


def open_lesson(
    teacher: User,
    school_class: SchoolClass | str,
    plan: LessonPlan,
    matches: bool = False,
    pupils: int = 0,
) -> Lesson:
    """A lesson by the plan, in this class, or in the one that `class_called` finds or makes."""
    solve_ahead(plan.rounds)
    rounds = with_matches(plan.rounds) if matches else plan.rounds
    others = [*map(round_to_json, plan.rounds)] if matches else []
    with transaction.atomic():
        if isinstance(school_class, str):
            school_class = class_called(teacher, school_class)
        lesson = lesson_by_plan(school_class, replace(plan, rounds=rounds))
        update_lesson(lesson, no_phones=matches, pupils=pupils, other_rounds=others)
        return lesson
