"""Who is asking, and what they may see."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from experiments.models import Answer, Attendance, Lesson, Reveal, Round, SchoolClass
from experiments.models.classes import Visitor
from experiments.models.lessons import ASKING
from nimclass.records import Stage

DEVICE_COOKIE = "nimclass_device"
# A lesson that nobody closed stops hiding the theory from visitors after this long.
LESSON_GOES_QUIET = timedelta(hours=2)

P = ParamSpec("P")


class OwnerOnlyError(PermissionDenied):
    """An assistant has asked for what only the class's owner may do."""


def teacher_of(request: HttpRequest) -> User:
    """The signed-in teacher, in any view that is not `login_not_required`."""
    return cast(User, request.user)


def own_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """A class that the signed-in account owns or assists in. 404 for any other."""
    return get_object_or_404(SchoolClass.objects.open_to(request.user), pk=class_id)


def own_lesson(request: HttpRequest, lesson_id: int) -> Lesson:
    """A lesson of a class that the signed-in account owns or assists in. 404 for any other."""
    lessons = Lesson.objects.open_to(request.user).select_related("school_class", "round")
    return get_object_or_404(lessons, pk=lesson_id)


def require_owner(request: HttpRequest, school_class: SchoolClass) -> None:
    """403 for an assistant. It stands before whatever deletes for good, or shares."""
    if not school_class.is_owned_by(request.user):
        raise OwnerOnlyError


def is_limited(user: Visitor) -> bool:
    """Whether the account was made by a class's link, and so only assists."""
    return hasattr(user, "limited")


def claimed_by(tokens: Iterable[str]) -> QuerySet[Attendance]:
    """The attendances of the devices that have these tokens."""
    tokens = [token for token in tokens if token and token.isascii() and token.isprintable()]
    return Attendance.objects.filter(token__in=tokens, pupil__removed=False).order_by()


def attendances_for(tokens: Iterable[str]) -> list[Attendance]:
    """The same, with their pupils, guests and lessons."""
    related = ("pupil", "guest__pupil", "lesson__school_class", "lesson__round")
    return list(claimed_by(tokens).select_related(*related).defer("lesson__other_rounds"))


def attendance_for(token: str) -> Attendance | None:
    return next(iter(attendances_for([token])), None) if token else None


def attendance_of(request: HttpRequest) -> Attendance | None:
    """The attendance of the pupil whose device sent the request, if any."""
    return attendance_for(request.COOKIES.get(DEVICE_COOKIE, ""))


def device_key(browser: str) -> str:
    """What `Attendance.device` keeps of a browser's secret."""
    return salted_hmac("device", browser, algorithm="sha256").hexdigest()


def last_attendance_of(request: HttpRequest) -> Attendance | None:
    """Who this device was last, even if the pupil has left or was removed."""
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    seen = Attendance.objects.filter(device=device_key(request.META.get("CSRF_COOKIE", "")))
    return seen.order_by("online_until", "pk").last()


def pupil_required(
    view: Callable[Concatenate[HttpRequest, Attendance, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Passes the pupil's attendance to the view, and sends anyone else to the join page."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        attendance = attendance_of(request)
        return view(request, attendance, *args, **kwargs) if attendance else redirect("join")

    return login_not_required(guarded)


def visible_round(request: HttpRequest, round_id: int) -> Round:
    """A round, for whoever teaches it or for a pupil of its class."""
    attendance = attendance_of(request)
    allowed = Q(lesson__school_class=attendance.lesson.school_class_id) if attendance else Q(pk=0)
    allowed |= Q(lesson__in=Lesson.objects.open_to(request.user))
    return get_object_or_404(Round.objects.select_related("lesson"), allowed, pk=round_id)


def lessons_on() -> QuerySet[Lesson]:
    """The real lessons that may have a class in the room."""
    lately = timezone.now() - LESSON_GOES_QUIET
    return Lesson.objects.filter(closed=False, active_at__gt=lately, school_class__simulated=False)


def theory_is_open(request: HttpRequest) -> bool:
    """Whether this visitor may see who wins and how: the explorer, hints and judgements."""
    if _teaches(request.user):
        return True
    running = lessons_on()
    if attendance := attendance_of(request):
        lesson = attendance.lesson
        if not (lesson.closed or lesson.method_revealed) or _is_being_tested(attendance):
            return False
        # Other classes' lessons are nothing to this pupil, but their own next one is.
        running = running.filter(school_class=lesson.school_class, pk__gte=lesson.pk)
    elif _serves_a_school():
        # Some lesson is on all day, so only a device that has been in one waits for its class.
        last = last_attendance_of(request)
        running = running.filter(school_class=last.lesson.school_class_id if last else 0)
    # On a laptop every visitor is in the room, and must not get the answer by not joining.
    return not running.filter(Q(reveal__lt=Reveal.METHOD) | ASKING).exists()


def _teaches(user: Visitor) -> bool:
    """A limited account whose classes were all taken back may be a pupil like any other."""
    if is_limited(user):
        return SchoolClass.objects.open_to(user).filter(simulated=False).exists()
    return user.is_authenticated


def _serves_a_school() -> bool:
    return bool(settings.PUBLIC_URL) or User.objects.filter(limited=None).count() > 1


def _is_being_tested(attendance: Attendance) -> bool:
    """Whether the pupil is playing without hints after the explanation, which is measured.

    Questions are a test too, for as long as Back or Next can open them again.
    """
    lesson = attendance.lesson
    answered = Answer.objects.filter(quiz__lesson=lesson).exclude(start=[]).values("quiz")
    begun = lesson.quizzes.filter(Q(step=lesson.step) | Q(pk__in=answered))
    if lesson.is_asking or (
        not (lesson.closed or lesson.is_idle)
        and any(each.shown_in(lesson) < each.size for each in begun)
    ):
        return True
    match, round_ = attendance.match, lesson.round
    if round_ and round_.is_running and round_.kind == Round.Kind.CHALLENGE:
        # Choosing the seat is part of the challenge.
        return not attendance.hints
    if match is None or not match.in_play or match.hints:
        return False
    return match.round.stage == Stage.AFTER


def theory_closed(request: HttpRequest) -> HttpResponse:
    return render(request, "web/theory_closed.html", status=403)


def theory_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        if theory_is_open(request):
            return view(request, *args, **kwargs)
        return theory_closed(request)

    return login_not_required(guarded)
