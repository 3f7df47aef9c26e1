"""Calling back a pupil who is on another page when the class moves on."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from experiments.access import LESSON_GOES_QUIET, attendance_of
from experiments.models import Lesson, Step


@never_cache
def recall(request: HttpRequest) -> HttpResponse:
    attendance = attendance_of(request)
    return JsonResponse({"wanted": attendance is not None and _wants_pupils(attendance.lesson)})


def _wants_pupils(lesson: Lesson) -> bool:
    return (
        not lesson.closed
        and lesson.step in (Step.VOTE, Step.PLAY, Step.CONJECTURE)
        and lesson.active_at > timezone.now() - LESSON_GOES_QUIET
    )
