"""Lessons or classes side by side, and the way to pool them."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from experiments.models import Lesson
from experiments.results.forms import CompareForm
from experiments.results.selectors import Selection, class_labels, lesson_labels, rounds_of
from experiments.results.views.page import shown
from experiments.web.access import teacher_of
from experiments.web.refusals import refusal_shown
from nimclass.report import comparison


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request.GET, teacher_of(request))
    blocks, simulated = [], False
    if form.is_valid():
        lessons = form.cleaned_data["lesson"]
        if "pool" in request.GET:
            also = [("also", lesson.pk) for lesson in lessons[1:]]
            return redirect(reverse("analytics", args=[lessons[0].pk], query=also))
        groups = _by_class(lessons) if request.GET.get("by") == "class" else _by_lesson(lessons)
        with refusal_shown(form, "lesson"):
            analyses = {
                key: Selection(group, rounds_of(group)).analysis for key, group in groups.items()
            }
            blocks = comparison.blocks(analyses)
            simulated = any(analysis.simulated for analysis in analyses.values())
    context = {"form": form, "offered": form.offered(), **shown(blocks, simulated)}
    return render(request, "results/compare.html", context)


def _by_lesson(lessons: Sequence[Lesson]) -> dict[str, list[Lesson]]:
    labels = lesson_labels(lessons)
    return {labels[lesson.pk]: [lesson] for lesson in lessons}


def _by_class(lessons: Sequence[Lesson]) -> dict[str, list[Lesson]]:
    labels = class_labels(lessons).items()
    return {label: [each for each in lessons if each.school_class == own] for own, label in labels}
