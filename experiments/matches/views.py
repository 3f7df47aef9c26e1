"""Logged games: a pupil's own, a lesson's, and the replay of one."""

from functools import reduce
from operator import or_

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from experiments.matches.replay import replay_of
from experiments.matches.services import set_excluded
from experiments.models import Attendance, Lesson, Match
from experiments.web.access import attendance_of, own_lesson, pupil_required
from experiments.web.own_lessons import OwnLesson, chosen_lesson, may_be_judged, own_lessons
from nimclass.solver import LEVELS

GAMES_A_PAGE = 100


def _matches() -> QuerySet[Match]:
    # Prefetched, so that the games of a round share one parsed card.
    return Match.objects.select_related("first", "second").prefetch_related("round__lesson")


def _played_in(lessons: list[OwnLesson]) -> Q:
    return reduce(or_, (own.games for own in lessons))


def _taught_by(request: HttpRequest) -> Q:
    return Q(round__lesson__in=Lesson.objects.open_to(request.user))


@pupil_required
def my_games(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    own, everyones = chosen_lesson(request, attendance), own_lessons(attendance)
    here = [each.pupil for each in everyones if each.lesson == attendance.lesson]
    lessons = [each for each in everyones if each.pupil == own.pupil]
    matches = _matches().filter(_played_in(lessons)).order_by("-round__lesson_id", "-id")
    page = Paginator(matches, GAMES_A_PAGE).get_page(request.GET.get("page"))
    by_lesson = {each.lesson.pk: each for each in lessons}
    games = [
        {"match": match, "own": each, "seat": match.seat_of(each.pupil.pk)}
        for match in page
        for each in [by_lesson[match.round.lesson_id]]
    ]
    context = {"page": page, "games": games, "pupil": own.pupil, "pupils_here": here}
    return render(request, "matches/my_games.html", context)


def lesson_games(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    matches = _matches().filter(round__lesson=lesson).order_by("round__number", "round_id", "id")
    context = {
        "lesson": lesson,
        "page": Paginator(matches, GAMES_A_PAGE).get_page(request.GET.get("page")),
        "excluded": matches.filter(excluded=True).count(),
    }
    return render(request, "matches/lesson_games.html", context)


@require_POST
def exclude(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(_matches(), _taught_by(request), pk=match_id)
    set_excluded(match, request.POST.get("excluded") == "yes")
    page = request.POST.get("page", "")
    if not (page.isascii() and page.isdigit()):
        return redirect("replay", match.pk)
    games = reverse("lesson-games", args=[match.round.lesson_id])
    return redirect(f"{games}?page={page}#game-{match.pk}")


@login_not_required
def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    allowed = _taught_by(request)
    if attendance := attendance_of(request):
        allowed |= _played_in(own_lessons(attendance))
    match = get_object_or_404(_matches(), allowed, pk=match_id)
    is_teacher = Match.objects.filter(_taught_by(request), pk=match_id).exists()
    # Judging a game still in play would be a hint that the log knows nothing of.
    may_judge = is_teacher or bool(
        attendance and not match.in_play and may_be_judged(request, attendance, match.round.lesson)
    )
    context = {
        "match": match,
        "is_teacher": is_teacher,
        "level": LEVELS.get(match.computer_level),
        "replay": replay_of(match, may_judge),
    }
    return render(request, "matches/replay.html", context)
