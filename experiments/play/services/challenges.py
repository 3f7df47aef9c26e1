"""Taking the challenge, and giving a pupil hints."""

from django.db import transaction

from experiments.live import bus
from experiments.models import Attendance
from experiments.models.matches import played_by
from experiments.play.selectors.devices import Devices
from experiments.play.services.matchmaking import Seating, open_tables
from experiments.play.services.pairing import free_to_play
from nimclass.rules import Seat


@transaction.atomic
def take_challenge(attendance: Attendance, seat: Seat) -> None:
    """Starts a game from this seat on the pupil's next rung, if they may take the challenge now."""
    round_ = free_to_play(attendance)
    challenger = Devices([attendance]).challenger(attendance) if round_ else None
    if round_ is None or challenger is None:
        return
    pupil, climb = challenger
    first, second = (pupil, None) if seat is Seat.FIRST else (None, pupil)
    last = round_.matches.filter(played_by(pupil.pupil_id), challenge=True).last()
    seed = last.seed if last and not last.winner else ""
    open_tables(round_, [Seating(first, second, climb.start, challenge=True, seed=seed)])


def set_hints(attendance: Attendance, hints: bool) -> None:
    """Turns hints on or off, from the pupil's next game against the computer."""
    Attendance.objects.filter(pk=attendance.pk).update(hints=hints)
    bus.screens_changed(attendance.lesson_id, [(attendance.host or attendance).pupil_id])
