"""Turning plans into lessons, and rounds into plans."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.models import Lesson, Plan, Round
from experiments.selectors.plans import ROUND_FIELDS, find_plan
from experiments.services.lessons import DEFAULT_LEVEL, add_round


def apply_plan(lesson: Lesson, key: str) -> None:
    """Adds the plan's rounds after those that the lesson has."""
    plan = find_plan(lesson.school_class.teacher, key)
    if plan is None:
        raise RefusedError(_("This plan no longer exists. Choose another."))
    copy_rounds(lesson, plan.rounds)


def copy_rounds(lesson: Lesson, rounds: Iterable[Round]) -> None:
    for round_ in rounds:
        add_round(
            lesson,
            round_.card,
            round_.starts,
            round_.stage,
            round_.computer_level or DEFAULT_LEVEL,
            round_.notes,
            games_per_pair=round_.games_per_pair,
            vote=round_.vote,
        )


def create_plan(teacher: User, title: str, summary: str, rounds: Iterable[Round]) -> Plan:
    plan = Plan(teacher=teacher, title=title, summary=summary)
    set_rounds(plan, rounds)
    return plan


def set_rounds(plan: Plan, rounds: Iterable[Round]) -> None:
    plan.rounds = [{field: getattr(round_, field) for field in ROUND_FIELDS} for round_ in rounds]
    plan.save()
