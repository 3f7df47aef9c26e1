"""Assembling a lesson from rounds."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.lessons.forms import LessonTitleForm, RoundForm, blank_round
from experiments.lessons.services import lessons
from experiments.models import Lesson, Round
from experiments.models.locking import locked
from experiments.play.services.deleting import delete_lessons
from experiments.web.access import own_lesson, require_owner, teacher_of
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, changed_to
from nimclass.plans import round_to_json


def overview(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    form = LessonTitleForm(request.POST or None, initial={"title": str(lesson)})
    seen = Seen({"title": str(lesson)}, request)
    if form.is_valid():
        with refusal_shown(form), locked(lesson):
            if seen.changes({"title": str(lesson)}, form.cleaned_data, changed_to(lesson)):
                lessons.update_lesson(lesson, title=form.cleaned_data["title"], titles={})
            return redirect("lesson-rounds", lesson_id)
    rounds = list(lesson.rounds.annotate(games=Count("matches")).order_by("number"))
    context = {
        "lesson": lesson,
        "rounds": rounds,
        "class_rounds": [round_ for round_ in rounds if not round_.from_home],
        "pupils": lesson.attendances.count() or lesson.pupils or lesson.school_class.pupils.count(),
        "form": form,
        "seen": seen,
    }
    return render(request, "lessons/rounds.html", context)


def edit(request: HttpRequest, lesson_id: int, round_id: int | None = None) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    if round_id is None:
        round_ = Round(lesson=lesson).set_planned(blank_round(list(lesson.rounds.all())))
    else:
        round_ = get_object_or_404(lesson.rounds, pk=round_id)
    shown = [RoundForm(teacher_of(request), None, round_.planned)] if round_id else []
    seen = Seen({"item": round_.as_json if round_id else None}, request, shown)
    form = RoundForm(teacher_of(request), seen.data, round_.planned)
    if form.is_valid():
        is_owner = lesson.school_class.is_owned_by(request.user)
        with refusal_shown(form), locked(lesson):
            now = get_object_or_404(lesson.rounds, pk=round_id).as_json if round_id else None
            if seen.changes({"item": now}, {"item": round_to_json(form.round)}):
                lessons.save_round(round_.set_planned(form.round), may_drop_votes=is_owner)
            return redirect("lesson-rounds", lesson_id)
    context = {"lesson": lesson, "round": round_, "form": form, "seen": seen}
    return render(request, "lessons/round.html", context)


@require_POST
def command(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    round_ = own_lesson(request, lesson_id).rounds.filter(pk=round_id).first()
    if round_ is None:
        messages.info(request, _("This round has been removed."))
        return redirect("lesson-rounds", lesson_id)
    with refusal_shown(request):
        match request.POST.get("do"):
            case "up":
                lessons.move_round(round_, -1)
            case "down":
                lessons.move_round(round_, 1)
            case "delete":
                require_owner(request, round_.lesson.school_class)
                now = {"item": round_.as_json}
                refusal = _(
                    "This round was changed after you opened this page, so it is not removed."
                )
                Seen(now, request).check(now, refusal)
                lessons.delete_round(round_)
    return redirect("lesson-rounds", lesson_id)


@require_POST
def delete_lesson(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    require_owner(request, lesson.school_class)
    delete_lessons(Lesson.objects.filter(pk=lesson_id))
    messages.success(request, _("The lesson is deleted, with its games."))
    return redirect("home")
