"""The teacher's live page, and the commands that it and the wall send."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.selectors.slides import slides_of
from experiments.lessons.services import lessons, steps, switching
from experiments.models import Lesson, Reveal
from experiments.web.access import own_lesson
from experiments.web.addresses import join_address, reachable_origins
from experiments.web.backing_up import AFTER_LESSON, back_up
from experiments.web.refusals import refusal_shown


def live(request: HttpRequest, lesson_id: int) -> HttpResponse:
    return watch(request, lesson_id, "lessons/live.html")


def watch(request: HttpRequest, lesson_id: int, template: str) -> HttpResponse:
    """Renders a page that follows the lesson live."""
    lesson = own_lesson(request, lesson_id)
    context = {
        "lesson": lesson,
        "round": lesson.round,
        "room": Classroom(lesson),
        "address": join_address(request, lesson),
    }
    if "refresh" in request.GET:
        # Messages wait for a page that shows them.
        context["messages"] = None
    else:
        lesson.note_activity(by_teacher=True)
    return render(request, template, context)


@require_POST
def command(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    with refusal_shown(request):
        _obey(request, lesson)
    return back_to_page(request, lesson_id)


def back_to_page(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """Redirects to the wall or to the live page, whichever sent the form."""
    return redirect("projector" if "on_projector" in request.POST else "lesson", lesson_id)


def _obey(request: HttpRequest, lesson: Lesson) -> None:
    # Next names its step, and Back what it undoes, so that a double click cannot skip one.
    step, _slash, slide = request.POST.get("step", "").partition("/")
    for item in lesson_agenda(lesson):
        if item.key == step:
            steps.go_to(lesson, item.step, item.round, slide if slide in slides_of(item) else "")
    if (change := request.POST.get("back", "")).isdecimal() and len(change) < 19:
        steps.go_back(lesson, int(change))
    if (origin := request.POST.get("address")) and origin in reachable_origins(request):
        lessons.update_lesson(lesson, address=origin)
    match request.POST.get("do"):
        case "pause" | "resume" as asked:
            steps.set_paused(lesson, asked == "pause")
        case "end-round":
            steps.end_round(lesson)
        case "hide":
            steps.set_reveal(lesson, Reveal.NOTHING)
        case "reveal-method":
            steps.set_reveal(lesson, Reveal.METHOD)
        case "aliases" | "names" as asked:
            lessons.update_lesson(lesson, aliases=asked == "aliases")
        case "no-phones" | "phones" as asked:
            switching.switch(lesson, asked == "no-phones")
        case "close":
            steps.close_lesson(lesson)
            back_up(request, AFTER_LESSON)
        case "reopen":
            steps.reopen_lesson(lesson)
