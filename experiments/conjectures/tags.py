"""What the lesson's screens show of the pupils' rules."""

from typing import Any

from django import template
from django.db.models import QuerySet

from experiments.conjectures import playing, selectors
from experiments.models import Attendance, Conjecture, Lesson, Pupil, Round
from experiments.play.selectors.devices import pupils_at
from nimclass.solver.conjectures import CounterExample, counter_example

# More rules or letters than this take the strip's place on the wall.
MOST_RULES_BESIDE, MOST_LETTERS_BESIDE = 3, 240

register = template.Library()
register.simple_tag(playing.contest_of)


@register.simple_tag
def class_rules(round_: Round) -> dict[str, Any]:
    """How many pupils have `sent` a rule, the texts `picked`, and whether they `fill_the_wall`."""
    conjectures = list(selectors.conjectures_of(round_))
    picked = [each.text for each in conjectures if each.shown and each.text]
    is_much = len(picked) > MOST_RULES_BESIDE or sum(map(len, picked)) > MOST_LETTERS_BESIDE
    sent = len({each.pupil_id for each in conjectures})
    return {"sent": sent, "picked": picked, "fill_the_wall": is_much}


@register.simple_tag
def strip_of(round_: Round) -> selectors.Strip:
    return selectors.strip_of(round_, selectors.sample_of(round_))


@register.simple_tag
def against_the_marks(round_: Round, strip: selectors.Strip) -> CounterExample | None:
    """A counter-example to the marks on the wall, among the positions that it shows."""
    marked = {cell.position for cell in strip.cells if cell.on_wall}
    return counter_example(round_.card.rules, [cell.position for cell in strip.projected], marked)


@register.simple_tag
def own_conjectures(round_: Round, attendance: Attendance) -> list[tuple[Pupil, Conjecture | None]]:
    pupils = pupils_at(attendance)
    return [(pupil, selectors.latest_conjecture(round_, pupil)) for pupil in pupils]


@register.simple_tag
def rounds_with_rules(lesson: Lesson) -> QuerySet[Round]:
    return lesson.rounds.filter(conjectures__pupil__removed=False).distinct()
