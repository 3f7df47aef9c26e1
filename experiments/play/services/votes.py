"""Predictions of who wins."""

from django.db import transaction

from experiments.live import bus
from experiments.models import Attendance, Prediction, Step
from experiments.models.locking import lock_attendance
from experiments.play.selectors.votes import vote_is_open


@transaction.atomic
def vote(attendance: Attendance, choice: str, round_id: int | None = None) -> bool:
    """Stores the pupil's prediction, if it is not too late. Returns whether it is the one stored.

    A first vote that names its round may have waited offline, and is still taken during that round.
    """
    lock_attendance(attendance)
    lesson, round_ = attendance.lesson, attendance.lesson.round
    again = lesson.step in (Step.REVOTE, Step.COMPARE) and round_id in (None, lesson.round_id)
    ballot = {"round_id": round_id or lesson.round_id, "pupil": attendance.pupil, "again": again}
    own = list(Prediction.objects.filter(**ballot))
    if round_ and round_id in (None, round_.pk):
        was_delayed = round_id and round_.vote and round_.is_running and not own
        if vote_is_open(lesson) or was_delayed:
            own = own or [Prediction(**ballot)]
            own[0].choice = choice
            own[0].save()
            bus.lesson_changed(lesson.pk)
    return any(each.choice == choice for each in own)
