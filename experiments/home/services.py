"""Opening a lesson: its class, the lesson and its rounds are made together or not at all."""

from django.contrib.auth.models import User
from django.db import transaction

from experiments.classes.services.classes import class_called
from experiments.lessons.services.lessons import add_round, create_lesson, solve_ahead
from experiments.models import Lesson
from experiments.plans.services import copy_rounds
from nimclass.plans import LessonPlan
from nimclass.rules import Card
from nimclass.solver import check_playable


def open_lesson(
    teacher: User, class_name: str, class_id: int | None, played: LessonPlan | Card
) -> Lesson:
    """A lesson by a plan, or of one game with a vote."""
    # Solving now keeps the transaction short.
    if isinstance(played, Card):
        check_playable(played)
    else:
        solve_ahead(played.rounds)
    with transaction.atomic():
        school_class = class_called(teacher, class_name, class_id)
        if isinstance(played, Card):
            lesson = create_lesson(school_class, played.title)
            add_round(lesson, played, vote=True)
        else:
            lesson = create_lesson(school_class, played.title, played.titles)
            copy_rounds(lesson, played.rounds)
    return lesson
