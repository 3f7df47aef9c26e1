"""Taking the planner's better starting positions, in a plan or in a lesson."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.errors import RefusedError
from experiments.models import Round
from experiments.plans import services
from experiments.plans.forms import class_form
from experiments.plans.selectors.advice import improvement_of
from experiments.plans.selectors.plans import MOST_PLANNED_ROUNDS, stored_plan
from experiments.plans.views.editing import own_plan
from experiments.web.access import own_lesson
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen
from nimclass.plans import PlannedRound
from nimclass.solver import require_sure_winner


@require_POST
def improve_plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    editor = own_plan(request, plan_id)
    with refusal_shown(request):
        better = _better(request, stored_plan(editor.row).rounds)
        editor.improve(better, Seen({}, request))
        messages.success(request, _("The rounds have their new starting positions."))
    return redirect("plan-edit", plan_id)


@require_POST
def improve_lesson(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    with refusal_shown(request):
        better = _better(request, list(lesson.class_rounds))
        is_owner = lesson.school_class.is_owned_by(request.user)
        services.improve_lesson(lesson, better, Seen({}, request), is_owner)
        messages.success(request, _("The rounds have their new starting positions."))
    return redirect("lesson-rounds", lesson.pk)


def _better(
    request: HttpRequest, rounds: Sequence[Round | PlannedRound]
) -> dict[int, PlannedRound]:
    """The rounds that the planner proposes for the class in the form, by index."""
    for each in rounds:
        require_sure_winner(each.card.rules)
    form = class_form(request, rounds)
    can_plan = form.is_valid() and len(rounds) <= MOST_PLANNED_ROUNDS
    improvement = improvement_of(rounds, **form.cleaned_data) if can_plan else None
    if not (improvement and improvement.is_worthwhile):
        raise RefusedError(_("The planner has nothing better for these rounds as they now stand."))
    return improvement.rounds
