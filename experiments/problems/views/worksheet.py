"""The printed worksheet, and the teacher's key to it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from experiments.models import SchoolClass
from experiments.problems.forms import WorksheetForm
from experiments.problems.sheets import class_sheets, numbered_sheets
from experiments.problems.views.sets import set_or_404
from experiments.web.access import teacher_of
from nimclass.problems import ProblemSet, variety_of


def of_set(request: HttpRequest, set_key: str, is_key: bool = False) -> HttpResponse:
    problem_set, form = (
        set_or_404(request, set_key),
        WorksheetForm(teacher_of(request), request.GET),
    )
    chosen = form.cleaned_data if form.is_valid() else {}
    whom = chosen and (chosen["school_class"] or chosen["variants"] or 1)
    return printed(request, problem_set, whom or 0, is_key, set_key=set_key, form=form)


def printed(
    request: HttpRequest,
    problem_set: ProblemSet,
    whom: SchoolClass | int,
    is_key: bool,
    **context: Any,
) -> HttpResponse:
    """The sheets, or their key, for a class or for so many numbered variants."""
    if isinstance(whom, SchoolClass):
        dealt, context["school_class"] = class_sheets(problem_set, whom), whom
    else:
        dealt = numbered_sheets(problem_set, whom) if whom else []
    problems = list(enumerate(problem_set.problems, start=1))
    varied = {number: variety_of(each) for number, each in problems if each.own_numbers}
    context |= {
        "problem_set": problem_set,
        "sheets": dealt,
        "varied": varied,
        "repeating": [(n, each.starts) for n, each in varied.items() if each.starts < len(dealt)],
        "is_key": is_key,
        "has_winners": not all(each.exam for each in problem_set.problems),
        "solved": [(number, each) for number, each in problems if each.solution],
    }
    return render(request, "problems/key.html" if is_key else "problems/worksheet.html", context)
