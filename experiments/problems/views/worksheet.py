"""The printed worksheet, and the teacher's key to it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from experiments.problems.forms import WorksheetForm
from experiments.problems.sheets import class_sheets, numbered_sheets
from experiments.problems.views.sets import set_or_404
from experiments.web.access import teacher_of
from nimclass.problems import variety_of


def sheets(request: HttpRequest, set_key: str) -> HttpResponse:
    return render(request, "problems/worksheet.html", _context(request, set_key))


def key(request: HttpRequest, set_key: str) -> HttpResponse:
    context = _context(request, set_key)
    problems = context["problem_set"].problems
    context |= {
        "is_key": True,
        "has_winners": not all(problem.exam for problem in problems),
        "solved": [(number, each) for number, each in enumerate(problems, 1) if each.solution],
    }
    return render(request, "problems/key.html", context)


def _context(request: HttpRequest, set_key: str) -> dict[str, Any]:
    problem_set = set_or_404(request, set_key)
    form = WorksheetForm(teacher_of(request), request.GET)
    school_class, dealt = None, []
    if form.is_valid():
        if school_class := form.cleaned_data["school_class"]:
            dealt = class_sheets(problem_set, set_key, school_class)
        else:
            dealt = numbered_sheets(problem_set, set_key, form.cleaned_data["variants"] or 1)
    problems = list(enumerate(problem_set.problems, start=1))
    varied = {number: variety_of(each) for number, each in problems if each.own_numbers}
    return {
        "set_key": set_key,
        "problem_set": problem_set,
        "form": form,
        "school_class": school_class,
        "sheets": dealt,
        "varied": varied,
        "repeating": [(n, each.starts) for n, each in varied.items() if each.starts < len(dealt)],
    }
