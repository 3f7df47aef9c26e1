"""Looking at lesson plans, and copying them."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.games.selectors import free_name
from experiments.plans import services
from experiments.plans.forms import OtherGameForm
from experiments.plans.selectors.plans import (
    plan_of,
    plans_for,
    rounds_json,
    stored_plan,
    with_other_game,
)
from experiments.web.access import own_lesson, teacher_of
from experiments.web.refusals import refusal_shown
from nimclass.plans import LessonPlan, ready_plans
from nimclass.problems.documents import MAX_TITLE_LENGTH
from nimclass.solver import solved_in_time


def plan_or_404(request: HttpRequest, key: str) -> LessonPlan:
    own = (stored_plan(plan) for plan in teacher_of(request).plans.all() if str(plan.pk) == key)
    if plan := ready_plans().get(key) or next(own, None):
        return plan
    raise Http404


def index(request: HttpRequest) -> HttpResponse:
    own = [*map(stored_plan, teacher_of(request).plans.all())]
    return render(request, "plans/index.html", {"ready": ready_plans().values(), "own": own})


def show(request: HttpRequest, key: str) -> HttpResponse:
    plan = plan_or_404(request, key)
    form = OtherGameForm(teacher_of(request), request.POST or None)
    if form.is_valid():
        with refusal_shown(form, "game"):
            card = form.cards[form.cleaned_data["game"]]
            other = solved_in_time(lambda: with_other_game(plan, card))
            own, wanted = plans_for(teacher_of(request)), rounds_json(other.rounds)
            made = next((each.key for each in own if rounds_json(each.rounds) == wanted), None)
            messages.success(request, _("This copy has your game, and starting positions for it."))
            return redirect("plan", made or _saved_as(request, other, other.title))
    return render(request, "plans/plan.html", {"plan": plan, "form": form})


@require_POST
def copy(request: HttpRequest, key: str) -> HttpResponse:
    plan = plan_or_404(request, key)
    title = _("%(title)s (copy)") % {"title": plan.title}
    return redirect("plan-edit", _saved_as(request, plan, title))


@require_POST
def save_lesson(request: HttpRequest, lesson_id: int) -> HttpResponse:
    plan = plan_of(own_lesson(request, lesson_id))
    messages.success(request, _("The rounds are saved as a plan."))
    return redirect("plan-edit", _saved_as(request, plan, plan.title))


def _saved_as(request: HttpRequest, plan: LessonPlan, title: str) -> int:
    teacher = teacher_of(request)
    title = free_name(title, (each.title for each in plans_for(teacher)), MAX_TITLE_LENGTH)
    return services.create_plan(teacher, replace(plan, title=title)).pk
