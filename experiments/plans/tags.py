"""A plan's steps and length, and the planner's box for any page that lists rounds."""

from collections.abc import Sequence
from typing import Any

from django import template

from experiments.models import Round
from experiments.models.lessons import KIND_LABELS, STAGE_LABELS
from experiments.plans.forms import class_form
from experiments.plans.selectors.advice import advice_on, improvement_of, round_name
from experiments.plans.selectors.plans import MOST_PLANNED_ROUNDS, plan_agenda, rounds_json
from experiments.web.seen import Seen
from nimclass.plans import LessonPlan, PlannedRound

register = template.Library()
register.filter("agenda", plan_agenda)


@register.filter
def minutes(plan: LessonPlan) -> int:
    return sum(item.minutes or 0 for item in plan_agenda(plan))


@register.filter
def label(kind_or_stage: str) -> str:
    return str((KIND_LABELS | STAGE_LABELS).get(kind_or_stage, ""))


@register.inclusion_tag("plans/_planner.html", takes_context=True)
def planner_advice(
    context: template.Context,
    rounds: Sequence[Round | PlannedRound],
    pupils: int = 0,
    improve: str = "",
) -> dict[str, Any]:
    """The planner's box for these rounds. `pupils` is the size of a lesson's class.

    `improve` is the address that takes better starting positions. Without it none are proposed.
    """
    is_over = all(isinstance(each, Round) and each.state == Round.State.ENDED for each in rounds)
    if is_over or len(rounds) > MOST_PLANNED_ROUNDS:
        return {}
    if any(each.card.rules.faces for each in rounds):
        return {"has_roll": True}
    form = class_form(context["request"], rounds, pupils)
    if not form.is_valid():
        return {"form": form}
    improvement = improvement_of(rounds, **form.cleaned_data) if improve else None
    better = improvement.rounds if improvement else {}
    return {
        "form": form,
        "advice": advice_on(rounds, **form.cleaned_data),
        "improvement": improvement,
        "better": [(round_name(rounds, index), each) for index, each in better.items()],
        "improve": improve,
        "rounds_seen": Seen(rounds_json(rounds)),
    }


@register.filter
def roughly(share: float) -> str:
    """A simulated share, with no more digits than it deserves."""
    percent = 5 * round(share * 20)
    return {0: "< 5%", 100: "> 95%"}.get(percent, f"{percent}%")
