"""Saving a plan to a file, and importing one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from experiments.games.forms.cards import JsonFileForm
from experiments.games.selectors import cards_for
from experiments.plans import services
from experiments.plans.selectors.imports import preview_import
from experiments.plans.views.plans import plan_or_404
from experiments.web.access import teacher_of
from experiments.web.downloads import file_stem, json_download
from experiments.web.refusals import refusal_shown
from nimclass.plans import plan_file, read_plan
from nimclass.records.tables.decoding import decode


def export(request: HttpRequest, key: str) -> HttpResponse:
    plan = plan_or_404(request, key)
    name = file_stem(plan.title, "lesson")
    return json_download(plan_file(plan, cards_for(request.user)), f"{name}.plan")


def import_file(request: HttpRequest) -> HttpResponse:
    """A file gets its preview, which sends the same text back to be stored."""
    teacher = teacher_of(request)
    form = JsonFileForm(request, _("A file of a plan"))
    if form.is_valid():
        with refusal_shown(form, "file"):
            plan, games = read_plan(form.content)
            preview = preview_import(teacher, plan, games)
            if "file" in request.FILES:
                context = {"plan": plan, "preview": preview, "previewed": decode(form.content)}
                return render(request, "plans/import.html", context)
            stored = services.import_plan(teacher, plan, preview)
            messages.success(request, _("The plan is in your plans, with its games."))
            return redirect("plan", stored.pk)
    return render(request, "plans/import.html", {"form": form})
