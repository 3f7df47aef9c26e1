from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from experiments.homework.contents import DoesNotFitError
from experiments.homework.page import homework_file, round_file
from experiments.models import Round
from experiments.problems.views.sets import set_or_404
from experiments.web.access import own_lesson
from experiments.web.downloads import attachment, file_stem


@require_safe
def download(request: HttpRequest, set_key: str) -> HttpResponse:
    problem_set = set_or_404(request, set_key)
    if not problem_set.problems:
        messages.error(request, _("Add a problem first."))
        return redirect("problem-set", set_key)
    name = file_stem(problem_set.title, "problems")
    return _file(request, lambda: homework_file(problem_set), name) or redirect(
        "problem-set", set_key
    )


@require_safe
def download_round(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    rounds = own_lesson(request, lesson_id).rounds.exclude(kind=Round.Kind.DICE)
    round_ = get_object_or_404(rounds, pk=round_id)
    name = file_stem(f"{round_.card.title} {round_}")
    return _file(request, lambda: round_file(round_), name) or redirect("lesson-rounds", lesson_id)


def _file(request: HttpRequest, write: Callable[[], bytes], name: str) -> HttpResponse | None:
    try:
        return attachment(write(), f"{name}.html")
    except DoesNotFitError as error:
        for reason in error.reasons:
            messages.error(request, _("The file was not made. %(reason)s") % {"reason": reason})
    return None
