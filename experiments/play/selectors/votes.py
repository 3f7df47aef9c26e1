"""The vote as a phone shows it."""

from experiments.models import Lesson, Round, Step


def vote_is_open(lesson: Lesson) -> bool:
    """A show of hands closes a vote, and going back to a played round does not reopen its own."""
    round_ = lesson.round
    if round_ is None or lesson.closed:
        return False
    if lesson.step == Step.REVOTE:
        return not round_.hands_again
    return lesson.step == Step.VOTE and round_.state == Round.State.PLANNED and not round_.hands
