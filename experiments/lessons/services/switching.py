"""Changing between phones and matches."""

from experiments.lessons.services import steps
from experiments.lessons.services.lessons import append_rounds, solve_ahead, update_lesson
from experiments.models import Lesson, Round, Step
from experiments.models.locking import locked
from nimclass.plans import round_from_json, with_matches


def switch(lesson: Lesson, no_phones: bool) -> None:
    """A lesson that has not begun gets rounds that fit, and keeps its own for a switch back."""
    own = [each.as_json for each in lesson.rounds.all()]
    fitting = [round_from_json(each) for each in lesson.other_rounds or own]
    if no_phones and not lesson.other_rounds and _is_unbegun(lesson):
        fitting = with_matches(fitting)
    solve_ahead(fitting)
    with locked(lesson):
        if lesson.no_phones == no_phones:
            return
        update_lesson(lesson, other_rounds=[])
        if own == [each.as_json for each in lesson.rounds.all()] and _is_unbegun(lesson):
            update_lesson(lesson, other_rounds=own)
            lesson.rounds.all().delete()
            append_rounds(lesson, [Round(lesson=lesson).set_planned(each) for each in fitting])
        steps.set_no_phones(lesson, no_phones)


def _is_unbegun(lesson: Lesson) -> bool:
    """Whether nothing would be lost with its rounds."""
    unused = lesson.rounds.filter(matches=None, predictions=None, conjectures=None)
    blank = unused.filter(hands={}, hands_again={}, marks=[])
    return lesson.step == Step.JOIN and blank.count() == lesson.rounds.count()
