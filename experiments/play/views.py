"""The pupil's page, and its messages where a socket cannot carry them."""

from functools import lru_cache  # noqa: TID251

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from experiments.models import Attendance, Lesson, Step
from experiments.play import fragment, messages
from experiments.play.actions import GONE, Received
from experiments.play.messages import Allowance
from experiments.play.selectors.screens import Screen
from experiments.web.access import LESSON_GOES_QUIET, attendance_of, pupil_required
from nimclass.solver import LEVELS


@never_cache
@pupil_required
def play(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    levels = {key: level.title for key, level in LEVELS.items()}
    context = fragment.context_of(Screen.of(attendance))
    return render(request, "play/play.html", {**context, "levels": levels})


@never_cache
@pupil_required
def screen(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    return render(request, fragment.TEMPLATE, fragment.context_of(Screen.of(attendance)))


@login_not_required
@require_POST
def message(request: HttpRequest) -> HttpResponse:
    attendance = attendance_of(request)
    if attendance is None:
        return JsonResponse(GONE, status=403)
    try:
        asked = messages.read(request.body, _allowance(attendance.token))
    except messages.UnreadError as error:
        return JsonResponse(error.answer)
    return JsonResponse(messages.answer_now(Received(attendance, asked)))


@lru_cache(maxsize=4096)
def _allowance(token: str) -> Allowance:
    return Allowance()


@login_not_required
@never_cache
def recall(request: HttpRequest) -> HttpResponse:
    """Tells a pupil's other pages whether the lesson wants them back."""
    attendance = attendance_of(request)
    return JsonResponse({"wanted": attendance is not None and _wants_pupils(attendance.lesson)})


def _wants_pupils(lesson: Lesson) -> bool:
    return (
        not lesson.closed
        and lesson.step not in (Step.JOIN, Step.COMPARE)
        and lesson.active_at > timezone.now() - LESSON_GOES_QUIET
    )
