"""Editing a teacher's own plan."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.lessons.forms import RoundForm, blank_round
from experiments.models import Plan
from experiments.plans.forms import PlanForm, note_forms, with_notes
from experiments.plans.selectors.plans import stored_plan
from experiments.plans.services import PlanEditor
from experiments.web.access import teacher_of
from experiments.web.editor import arrange, listed, page_token
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen
from nimclass.plans import round_to_json

NEW = "new"


def own_plan(request: HttpRequest, plan_id: int) -> PlanEditor:
    return PlanEditor(get_object_or_404(Plan, pk=plan_id, teacher=teacher_of(request)))


def edit(request: HttpRequest, plan_id: int) -> HttpResponse:
    editor = own_plan(request, plan_id)
    plan_form = partial(PlanForm, teacher_of(request), editor.description)
    seen = Seen(editor.description, request, [plan_form(None)])
    form = plan_form(seen.data)
    if form.is_valid():
        with refusal_shown(form):
            editor.describe(form.entered, seen)
            return redirect("plan", plan_id)
    plan = stored_plan(editor.row)
    rounds = listed(editor.items, plan.rounds)
    context = {"plan": plan, "rounds": rounds, "form": form, "seen": seen}
    return render(request, "plans/edit.html", context)


@require_POST
def delete(request: HttpRequest, plan_id: int) -> HttpResponse:
    own_plan(request, plan_id).delete()
    messages.success(request, _("The plan is deleted."))
    return redirect("plans")


def edit_round(request: HttpRequest, plan_id: int, number: int) -> HttpResponse:
    """Edits the round with this number, or adds one if the number is one past the last."""
    editor = own_plan(request, plan_id)
    plan, items, round_id = (
        stored_plan(editor.row),
        editor.items,
        _round_id(request, editor, number),
    )
    index = [*items, round_id].index(round_id)
    round_ = [*plan.rounds, blank_round(plan.rounds)][index]
    teacher, item = teacher_of(request), items.get(round_id)
    shown = [RoundForm(teacher, None, round_), *note_forms({}, plan.rounds, round_).values()]
    seen = Seen({"item": item}, request, shown if item else ())
    form = RoundForm(teacher, seen.data, round_)
    notes = note_forms(seen.data or {}, plan.rounds, round_)
    if form.is_valid() and not any(note.errors for note in notes.values()):
        with refusal_shown(form):
            entered = round_to_json(with_notes(form.round, notes))
            editor.put(round_id, entered, seen, page_token(request))
            return redirect("plan-edit", plan_id)
    context = {
        "plan": plan,
        "form": form,
        "notes": notes,
        "number": index + 1,
        "round_id": round_id if round_id in items else NEW,
        "seen": seen,
    }
    return render(request, "plans/round.html", context)


@require_POST
def arrange_round(request: HttpRequest, plan_id: int, number: int) -> HttpResponse:
    editor = own_plan(request, plan_id)
    arrange(request, editor, _round_id(request, editor, number))
    return redirect("plan-edit", plan_id)


def _round_id(request: HttpRequest, editor: PlanEditor, number: int) -> str:
    """The id that the page names; else that of the round with this number, or NEW."""
    if named := request.POST.get("round") or request.GET.get("round"):
        return named
    ids = [*editor.items, NEW]
    if not 1 <= number <= len(ids):
        raise Http404
    return ids[number - 1]
