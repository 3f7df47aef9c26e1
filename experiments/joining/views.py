"""From a code and a name to a seat in the lesson, and out again."""

import unicodedata
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from experiments.classes.selectors import ClassNames
from experiments.errors import RefusedError
from experiments.joining import services
from experiments.joining.selectors import free_names, lesson_with_code, may_be_meant, taken_names
from experiments.models import Attendance, Lesson, Pupil
from experiments.play.services import devices
from experiments.web import throttle
from experiments.web.access import DEVICE_COOKIE, attendance_of, last_attendance_of, pupil_required
from experiments.web.addresses import note_address
from experiments.web.repeats import safe_to_repeat
from nimclass.records.names import MAX_NAME_LENGTH

DEVICE_REMEMBERED_FOR = timedelta(days=180)
# Letters of either alphabet that get typed for a digit.
LOOK_ALIKES = str.maketrans("oоiIlзб", "0011136")


@login_not_required
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed:
        context = {"attendance": attendance_of(request), "was_removed": _was_removed(request)}
        return render(request, "joining/code.html", context)
    plain = unicodedata.normalize("NFKC", typed).lower().translate(LOOK_ALIKES)
    digits = "".join(sign for sign in plain if sign.isascii() and sign.isdigit())
    if not digits:
        return _refuse_code(request, typed, _("The code is the six digits on the screen."), 400)
    return redirect("join-lesson", digits)


@safe_to_repeat
@login_not_required
@never_cache
def enter_name(request: HttpRequest, code: str) -> HttpResponse:
    guard = throttle.for_join(request)
    try:
        guard.check()
    except throttle.ThrottledError as error:
        return _refuse_code(request, code, str(error), 429)
    lesson = lesson_with_code(code)
    if lesson is None:
        guard.failed()
        return _refuse_code(request, code, _("No lesson has this code. Check the digits."), 404)
    note_address(request, lesson)
    current = attendance_of(request)
    if current and current.lesson_id == lesson.pk:
        return redirect("play")

    def join(who: str | Pupil, namesake: bool) -> HttpResponse:
        attendance = services.join(lesson, who, namesake, throttle.browser_secret(request))
        if current:
            services.move_on(current, attendance)
        response = redirect("play")
        response.set_cookie(
            DEVICE_COOKIE,
            attendance.token,
            max_age=DEVICE_REMEMBERED_FOR,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )
        return response

    return _ask_name(request, lesson, join, sharing=False)


@safe_to_repeat
@never_cache
@pupil_required
def share(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    def add_guest(who: str | Pupil, namesake: bool) -> HttpResponse:
        services.share_device(attendance, who, namesake, "end_game" in request.POST)
        return redirect("play")

    return _ask_name(request, attendance.lesson, add_guest, sharing=True)


@require_POST
@pupil_required
def play_alone(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    devices.stop_sharing(attendance)
    return redirect("play")


@require_POST
@pupil_required
def leave(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    """On a shared computer this hands over to the next pupil."""
    devices.leave(attendance)
    lesson = attendance.lesson
    response = redirect("join") if lesson.closed else redirect("join-lesson", lesson.code)
    response.delete_cookie(DEVICE_COOKIE, samesite="Lax")
    return response


def _refuse_code(request: HttpRequest, code: str, error: str, status: int) -> HttpResponse:
    return render(request, "joining/code.html", {"code": code, "error": error}, status=status)


def _ask_name(
    request: HttpRequest,
    lesson: Lesson,
    admit: Callable[[str | Pupil, bool], HttpResponse],
    sharing: bool,
) -> HttpResponse:
    """The page of names, or the question that the chosen name raises."""
    try:
        services.refuse_unless_admitting(lesson)
    except RefusedError as error:
        return _refuse_code(request, "" if lesson.closed else lesson.code, str(error), 410)
    chosen = request.POST.get("pupil") or request.POST.get("ask")
    pupils = ClassNames(lesson.school_class).pupils if chosen else []
    tapped = next((pupil for pupil in pupils if str(pupil.pk) == chosen), None)
    name = tapped.name if tapped else request.POST.get("name", "")
    is_new = "namesake" in request.POST and not tapped
    context: dict[str, Any] = {
        "lesson": lesson,
        "sharing": sharing,
        "name": name,
        "tapped": tapped,
        "namesake": is_new,
    }
    if name and not (tapped or is_new) and (candidates := may_be_meant(lesson, name)):
        context |= {"question": "which", "candidates": candidates}
    elif request.method == "POST":
        try:
            # A pupil who was removed cannot come back as their own namesake.
            return admit(tapped or name, is_new and not _was_removed(request, lesson))
        except services.NameTakenError as error:
            holder = None if sharing else error.holder
            if holder and "ask" in request.POST:
                services.ask_for_name(holder, throttle.browser_secret(request))
            context |= {"question": "taken", "error": error, "holder": holder}
        except services.GameInPlayError as error:
            context |= {"question": "game", "error": error}
        except RefusedError as error:
            context["error"] = error
    context["was_removed"] = _was_removed(request, lesson)
    if "question" in context:
        return render(request, "joining/question.html", context)
    context |= {"free": free_names(lesson), "max_length": MAX_NAME_LENGTH}
    context["taken"] = [] if sharing else taken_names(lesson)
    return render(request, "joining/name.html", context)


def _was_removed(request: HttpRequest, lesson: Lesson | None = None) -> bool:
    """Whether the teacher removed this device's last pupil from a lesson that is still open."""
    last = last_attendance_of(request)
    if last is None or last.lesson.closed or lesson not in (None, last.lesson):
        return False
    return (last.removed or last.pupil.removed) and attendance_of(request) is None
