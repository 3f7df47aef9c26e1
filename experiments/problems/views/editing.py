"""Editing a teacher's own set."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.models import SavedSet
from experiments.problems.forms import ProblemForm, SetForm
from experiments.problems.services import SetEditor, create_set
from experiments.web.access import teacher_of
from experiments.web.editor import arrange, page_token
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, fingerprint
from nimclass.problems import ProblemSet
from nimclass.problems.documents import problem_to_json


def own_set(request: HttpRequest, set_id: int) -> SetEditor:
    return SetEditor(get_object_or_404(SavedSet, pk=set_id, teacher=teacher_of(request)))


def new(request: HttpRequest) -> HttpResponse:
    form = SetForm(request.POST or None)
    if form.is_valid():
        saved = create_set(teacher_of(request), ProblemSet(**form.cleaned_data))
        return redirect("problem-set", saved.pk)
    return render(request, "problems/describe.html", {"form": form})


def describe(request: HttpRequest, set_id: int) -> HttpResponse:
    editor = own_set(request, set_id)
    seen = Seen(editor.description, request, [SetForm(initial=editor.description)])
    form = SetForm(seen.data, initial=editor.description)
    if form.is_valid():
        with refusal_shown(form):
            editor.describe(form.cleaned_data, seen)
            return redirect("problem-set", set_id)
    context = {"saved": editor.row, "form": form, "seen": seen}
    return render(request, "problems/describe.html", context)


@require_POST
def delete(request: HttpRequest, set_id: int) -> HttpResponse:
    own_set(request, set_id).delete()
    messages.success(request, _("The set is deleted."))
    return redirect("problem-sets")


def edit_problem(request: HttpRequest, set_id: int, problem_id: str = "") -> HttpResponse:
    """Edits the problem with this id, or adds one."""
    editor = own_set(request, set_id)
    problem_set, items = editor.row.problem_set, editor.items
    old = dict(zip(items, problem_set.problems, strict=True)).get(problem_id)
    problem_form = partial(ProblemForm, teacher_of(request), problem_set, old)
    seen = Seen({"item": items.get(problem_id)}, request, [problem_form(None)] if old else ())
    form, page = problem_form(seen.data), page_token(request)
    if form.is_valid():
        with refusal_shown(form):
            entered = problem_to_json(form.problem) | {
                "seed": old.seed if old else fingerprint(page)
            }
            return _back_to(set_id, editor.put(problem_id, entered, seen, page))
    context = {"saved": editor.row, "form": form, "problem_id": problem_id, "old": old}
    return render(request, "problems/problem.html", context | {"seen": seen})


@require_POST
def arrange_problem(request: HttpRequest, set_id: int, problem_id: str) -> HttpResponse:
    if arrange(request, own_set(request, set_id), problem_id):
        return _back_to(set_id, problem_id)
    return redirect("problem-set", set_id)


def _back_to(set_id: int, problem_id: str) -> HttpResponse:
    return redirect(reverse("problem-set", args=[set_id], fragment=f"problem-{problem_id}"))
