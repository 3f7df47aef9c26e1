"""The printed worksheet, and the teacher's key to it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from experiments.problems.forms import WorksheetForm
from experiments.problems.sheets import Worksheet, class_sheets, numbered_sheets
from experiments.problems.views.sets import set_or_404
from experiments.web.access import teacher_of
from nimclass.problems import ProblemSet, variety_of


def of_set(request: HttpRequest, set_key: str, is_key: bool = False) -> HttpResponse:
    problem_set = set_or_404(request, set_key)
    form = WorksheetForm(teacher_of(request), request.GET)
    school_class, dealt = None, []
    if form.is_valid():
        if school_class := form.cleaned_data["school_class"]:
            dealt = class_sheets(problem_set, school_class)
        else:
            dealt = numbered_sheets(problem_set, form.cleaned_data["variants"] or 1)
    context = {"set_key": set_key, "form": form, "school_class": school_class}
    return printed(request, problem_set, dealt, is_key, context)


def printed(
    request: HttpRequest,
    problem_set: ProblemSet,
    dealt: list[Worksheet],
    is_key: bool,
    context: dict[str, Any],
) -> HttpResponse:
    """The page of these sheets, or of their key."""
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
