"""A finished lesson of simulated pupils, to look at before teaching a real one."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from experiments.conjectures.services import set_shown
from experiments.lessons.selectors.agenda import agenda_of
from experiments.lessons.services.lessons import solve_ahead
from experiments.lessons.services.steps import close_lesson, go_to
from experiments.models import Conjecture, Lesson, SchoolClass
from experiments.simulation.services.pupils import seat_pupils, simulated_lesson, take_part
from nimclass.plans import TYPICAL, ready_plans

PUPILS = 28
DEMO = SchoolClass.Purpose.DEMO
# A demo that is still open after this long was interrupted, or has been tampered with.
TIME_TO_BUILD = timedelta(minutes=2)


def create_demo(teacher: User) -> Lesson:
    """The teacher's demo lesson, which is played through the first time that it is asked for."""
    plan = ready_plans()["is-it-chance"]
    solve_ahead(plan.rounds)
    with transaction.atomic():
        # The lock makes a double click wait here, and then find the first click's lesson.
        User.objects.select_for_update().get(pk=teacher.pk)
        lesson = Lesson.objects.filter(school_class__in=teacher.classes.filter(purpose=DEMO)).last()
        if lesson and (lesson.closed or timezone.now() - lesson.created_at < TIME_TO_BUILD):
            return lesson
        lesson = simulated_lesson(teacher, DEMO, _("Demo (simulated pupils)"), plan, TYPICAL)
    # In many short transactions, so that real classes can go on playing meanwhile.
    _teach(lesson)
    return lesson


def _teach(lesson: Lesson) -> None:
    seat_pupils(lesson, PUPILS)
    for item in agenda_of(lesson.rounds.all()):
        go_to(lesson, item.step, item.round)
        take_part(lesson)
    for conjecture in Conjecture.objects.filter(round__lesson=lesson)[:3]:
        set_shown(conjecture, True, conjecture.text)
    close_lesson(lesson)
