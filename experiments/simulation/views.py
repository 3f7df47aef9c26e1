"""Lessons with simulated pupils."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.errors import RefusedError
from experiments.plans.selectors.plans import plan_of
from experiments.plans.views.plans import plan_or_404
from experiments.simulation.forms import RehearsalForm
from experiments.simulation.services.demo import create_demo
from experiments.simulation.services.rehearsal import start_rehearsal
from experiments.web.access import own_lesson, teacher_of
from experiments.web.refusals import refusal_shown
from nimclass.plans import LessonPlan


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect("analytics", create_demo(teacher_of(request)).pk)


@require_POST
def rehearse_lesson(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    return _rehearse(request, plan_of(lesson)) or redirect("lesson-rounds", lesson.pk)


@require_POST
def rehearse_plan(request: HttpRequest, key: str) -> HttpResponse:
    return _rehearse(request, plan_or_404(request, key)) or redirect("plan", key)


def _rehearse(request: HttpRequest, plan: LessonPlan) -> HttpResponse | None:
    """Leads to the new rehearsal. None if it was refused, with a message."""
    form = RehearsalForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise RefusedError(str(form.errors["model"][0]))
        lesson = start_rehearsal(teacher_of(request), plan, form.cleaned_data["model"])
        notice = _(
            "This is a rehearsal. Go from step to step, and simulated pupils will vote "
            "and play. How well they play is our assumption; your class may differ. Nothing "
            "here touches your real classes."
        )
        messages.info(request, notice)
        return redirect("lesson", lesson.pk)
    return None
