"""The wall's slides, for the wall itself and for the teacher's live page."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import ngettext

from experiments.lessons.selectors.agenda import quick_round_like
from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.selectors.explaining import walkthrough_of
from experiments.lessons.selectors.votes import Vote, votes_of
from experiments.models import Lesson, Round, Step
from experiments.play.selectors.challenges import challenge_result
from experiments.wall import explain
from experiments.wall.forms import HandsForm
from experiments.wall.selectors import findings
from experiments.wall.selectors.stages import challengers
from experiments.wall.selectors.wins import wins_by_start
from nimclass.explain.exam_slide import exam_slide
from nimclass.rules import Seat

register = template.Library()
register.simple_tag(findings.finding)
register.filter(quick_round_like)
register.simple_tag(exam_slide)
register.simple_tag(challengers)
register.simple_tag(walkthrough_of)
register.simple_tag(explain.stones_regrouped)
register.simple_tag(explain.proof_so_far)


@register.simple_tag(takes_context=True)
def slide(context: template.Context) -> SafeString:
    """The current slide. The context needs the `lesson` and its `room`."""
    lesson, (item, key) = context["lesson"], context["room"].place
    name, _dash, part = key.partition("-")
    hidden = (item.step in (Step.LOOK, Step.COMPARE) and not lesson.results_revealed) or (
        item.step == Step.EXPLAIN and not lesson.method_revealed
    )
    if lesson.closed or hidden:
        name = "title"
    assert context.template is not None
    with context.push(round=item.round, step=item.step, part=int(part or 0)):
        page = context.template.engine.get_template(f"wall/slides/{name}.html")
        return mark_safe(page.render(context))


@register.inclusion_tag("wall/_board_button.html")
def board_button(room: Classroom) -> dict[str, Any]:
    """The button that brings the board up. Some slides have it beside them unasked."""
    round_ = room.now.round or next((item.round for item in room.agenda if item.round), None)
    if round_ is None:
        return {}
    step = None if room.lesson.closed else room.now.step
    is_challenge = step == Step.PLAY and round_.kind == Round.Kind.CHALLENGE
    seat = Seat.FIRST if is_challenge and round_.is_off_screen else ""
    return {"round": round_, "place": room.place, "beside": step == Step.VOTE or seat, "seat": seat}


register.filter(wins_by_start)


@register.filter
def hands_form(round_: Round) -> HandsForm:
    return HandsForm(initial=round_.hands, auto_id="hands-%s")


@register.filter
def in_stones(heaps: Sequence[int]) -> str:
    """A start as a child says it: "6 stones", or "3 and 5 stones"."""
    *others, last = map(str, heaps)
    if not others:
        return ngettext("%(numbers)s stone", "%(numbers)s stones", heaps[0]) % {"numbers": last}
    # English has "2 and 1 stones"; Russian follows the last number.
    text = ngettext("%(most)s and %(last)s stones", "%(most)s and %(last)s stones", heaps[-1])
    return text % {"most": ", ".join(others), "last": last}


register.filter(challenge_result)


@register.filter
def along(share: float) -> str:
    """A share as an SVG coordinate, which no language may give a decimal comma."""
    return f"{share:.1%}"


@register.simple_tag
def votes_on(lesson: Lesson, number: int) -> Vote:
    return votes_of([lesson.rounds.filter(number=number)[0]])[0]
