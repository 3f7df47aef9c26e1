"""Saving a plan to a file, and importing one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from experiments.games.selectors import cards_for
from experiments.plans import services
from experiments.plans.files import plan_file, read_plan
from experiments.plans.forms import PlanFileForm
from experiments.plans.selectors.imports import arrival_of
from experiments.plans.views.plans import plan_or_404
from experiments.web.access import teacher_of
from experiments.web.downloads import file_stem, json_download
from experiments.web.refusals import refusal_shown
from nimclass.records.tables.decoding import decode


def export(request: HttpRequest, key: str) -> HttpResponse:
    plan = plan_or_404(request, key)
    name = file_stem(plan.title, "lesson")
    return json_download(plan_file(plan, cards_for(request.user)), f"{name}.plan")


def import_file(request: HttpRequest) -> HttpResponse:
    """A file gets its preview, which sends the same text back to be stored."""
    teacher = teacher_of(request)
    form = PlanFileForm(request.POST, request.FILES) if request.method == "POST" else PlanFileForm()
    if form.is_valid():
        with refusal_shown(form, "file"):
            arrival = arrival_of(teacher, *read_plan(form.content))
            if "file" in request.FILES:
                previewed = decode(form.content)
                context = {"plan": arrival.plan, "arrival": arrival, "previewed": previewed}
                return render(request, "plans/import.html", context)
            plan = services.import_plan(teacher, arrival.plan, arrival.games)
            messages.success(request, _("The plan is in your plans, with its games."))
            return redirect("plan", plan.pk)
    return render(request, "plans/import.html", {"form": form})
