"""Who is at which table, and what they may play next."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from experiments.models import Attendance, Round
from nimclass.rules import Heaps

# A partner who has been offline for this long may be given up on.
PARTNER_GRACE = timedelta(seconds=20)


def running_round(attendance: Attendance) -> Round | None:
    """The round that is being played on the phones, paused or not."""
    round_ = attendance.lesson.round
    if round_ is None or not round_.is_running:
        return None
    round_.lesson = attendance.lesson
    return None if round_.is_off_screen else round_


def series_of(round_: Round, pair: int, games: int) -> list[Heaps]:
    """The start of each of this pair's games, on a phone, on the table or on a printed sheet."""
    if round_.lesson.no_phones:
        return round_.planned.starts_for_all
    return replace(round_.planned, games_per_pair=games).starts_of(pair)


def time_away(attendance: Attendance | None) -> timedelta:
    return max(timezone.now() - attendance.online_until, timedelta()) if attendance else timedelta()
