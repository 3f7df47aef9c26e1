"""Keeping every pupil in a game while a round runs.

A pupil's call that comes twice, or too late, changes nothing.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from experiments.live import bus
from experiments.models import Attendance, Match, Round
from experiments.models.locking import lock_attendance
from experiments.play.selectors.devices import guest_of, partner_of
from experiments.play.selectors.tables import (
    PARTNER_GRACE,
    running_round,
    time_away,
)
from experiments.play.services import moves
from experiments.play.services.matchmaking import History, Seating, dealt_start, open_tables
from nimclass.rules import Seat

# Phones wake one by one, so a pupil waits this long for a new partner before settling for less.
WAIT_FOR_PARTNER = timedelta(seconds=6)
# They wait longer for a classmate who is in a game with the computer.
WAIT_FOR_GAME_TO_END = timedelta(seconds=60)
# How long a pupil is given to read a result and ask for the next game.
TIME_TO_MOVE_ON = timedelta(seconds=15)
# A stopped game is played again, but nobody is tied for good to a partner who keeps stopping it.
MOST_STOPS = 3
# A game whose player has been gone for this long ends by itself.
GONE_FOR_GOOD = timedelta(minutes=3)


def pair_everyone(round_: Round) -> None:
    """Seats every pupil who is online at a new round's tables. The lesson must be locked."""
    if round_.is_off_screen or round_.kind == Round.Kind.CHALLENGE:
        return
    everyone = Attendance.objects.filter(lesson=round_.lesson_id, match=None)
    present = list(_online(everyone))
    guests = {guest.host_id: guest for guest in everyone.exclude(host=None)}
    history = History(round_)
    pairs = history.pairs([pupil for pupil in present if pupil.pk not in guests])
    pairs += [(host, guests[host.pk]) for host in present if host.pk in guests]
    open_tables(round_, [history.seat(*pair) for pair in pairs])


def needs_catching_up(attendance: Attendance, match: Match | None) -> bool:
    """Whether the pupil has no game, or one in which nothing has happened for long."""
    round_ = _playing_round(attendance)
    if round_ is None or round_.kind == Round.Kind.CHALLENGE:
        return False
    if match is None:
        return True
    quiet_for = timezone.now() - max(match.changed_at, attendance.lesson.active_at)
    return match.in_play and quiet_for > GONE_FOR_GOOD


def catch_up(attendance: Attendance) -> None:
    """Finds a game for a latecomer, and frees a pupil whose partner has gone for good."""
    if not needs_catching_up(attendance, attendance.match):
        return
    if attendance.match is None:
        next_game(attendance)
    else:
        replace_absent_partner(attendance, GONE_FOR_GOOD)


@transaction.atomic
def next_game(attendance: Attendance) -> None:
    """The pair's next game, with seats swapped; after their last one, a new partner."""
    round_ = free_to_play(attendance)
    if round_ is None or round_.kind == Round.Kind.CHALLENGE:
        return
    table = _rematch(attendance, round_) or _new_table(attendance, round_)
    if table:
        open_tables(round_, [table])
    elif attendance.waiting_since is None:
        attendance.match, attendance.waiting_since = None, timezone.now()
        attendance.save(update_fields=["match", "waiting_since"])
        bus.lesson_changed(attendance.lesson_id)


@transaction.atomic
def play_computer(attendance: Attendance, hints: bool = False) -> None:
    round_ = free_to_play(attendance)
    if round_ and round_.kind != Round.Kind.CHALLENGE and not guest_of(attendance):
        hints = hints and attendance.lesson.method_revealed
        open_tables(round_, [History(round_).seat(attendance, None, hints)])


def give_up(attendance: Attendance, match_id: int) -> None:
    if match_id == attendance.match_id:
        moves.abandon(Match.objects.filter(pk=match_id), attendance.pupil_id, Match.Stop.GAVE_UP)


def stop_game_of(attendance: Attendance) -> None:
    """The teacher ends the pupil's game as unfinished."""
    moves.abandon(Match.objects.filter(pk=attendance.match_id or 0), attendance.pupil_id)


@transaction.atomic
def replace_absent_partner(attendance: Attendance, absent_for: timedelta = PARTNER_GRACE) -> None:
    lock_attendance(attendance)
    match = attendance.match
    partner = partner_of(attendance) if match and match.in_play else None
    if partner and time_away(partner) > absent_for and _playing_round(attendance):
        leave_table(partner, Match.Stop.OFFLINE)
        next_game(attendance)


def leave_table(attendance: Attendance, stop: Match.Stop = Match.Stop.LEFT) -> None:
    """Ends the pupil's game as unfinished, freeing the partner. The lesson must be locked."""
    moves.abandon(Match.objects.filter(pk=attendance.match_id or 0), attendance.pupil_id, stop)
    attendance.match, attendance.waiting_since = None, None
    attendance.save(update_fields=["match", "waiting_since"])


def _online(attendances: QuerySet[Attendance]) -> QuerySet[Attendance]:
    return attendances.filter(online_until__gt=timezone.now()).exclude(token="")


def _waiting(attendance: Attendance) -> QuerySet[Attendance]:
    others = Attendance.objects.filter(lesson=attendance.lesson_id).exclude(pk=attendance.pk)
    return _online(others).exclude(waiting_since=None).order_by("waiting_since")


def _with_computer(attendance: Attendance) -> QuerySet[Attendance]:
    """Classmates who play the computer for want of a partner, or have just done so."""
    others = Attendance.objects.filter(lesson=attendance.lesson_id).exclude(pk=attendance.pk)
    just_now = timezone.now() - TIME_TO_MOVE_ON
    return _online(others).filter(
        Q(match__first=None) | Q(match__second=None),
        Q(match__status=Match.Status.PLAYING) | Q(match__changed_at__gt=just_now),
        match__challenge=False,
        match__hints=False,
    )


def _playing_round(attendance: Attendance) -> Round | None:
    round_ = running_round(attendance)
    return round_ if round_ and round_.state == Round.State.PLAYING else None


def free_to_play(attendance: Attendance) -> Round | None:
    """Locks the lesson, and returns the round in which the pupil may start a game, if any."""
    lock_attendance(attendance)
    busy = attendance.match is not None and attendance.match.in_play
    return None if busy or not attendance.token else _playing_round(attendance)


def _rematch(attendance: Attendance, round_: Round) -> Seating | None:
    last = attendance.match
    if last is None or last.challenge:
        return None
    if last.source == Match.Source.SHARED:
        other = guest_of(attendance)
        if other is None:
            return None
    elif _series_is_over(last, round_):
        return None
    elif last.computer:
        # A classmate is better company than the computer.
        if _waiting(attendance).exists() or _with_computer(attendance).exists():
            return None
        other = None
    else:
        other = partner_of(attendance)
        if other is None or time_away(other) > PARTNER_GRACE:
            return None
    was_first = last.seat_of(attendance.pupil_id) is Seat.FIRST
    first, second = (attendance, other) if was_first else (other, attendance)
    start, number, seed = tuple(last.start), last.game_number, last.seed
    # A stopped game is played again as it was, so that finished games alternate.
    if last.winner:
        first, second, number, seed = second, first, number + 1, ""
        if round_.new_start_each_game:
            start = dealt_start(round_, last.pair_number, number)
    hints = last.hints and attendance.lesson.method_revealed
    return Seating(first, second, start, last.pair_number, number, hints, seed=seed)


def _series_is_over(last: Match, round_: Round) -> bool:
    if last.winner:
        return last.game_number >= round_.games_per_pair
    tries = round_.matches.filter(
        first=last.first_id,
        second=last.second_id,
        pair_number=last.pair_number,
        game_number=last.game_number,
    )
    return tries.count() >= MOST_STOPS


def _new_table(attendance: Attendance, round_: Round) -> Seating | None:
    history = History(round_)
    if guest := guest_of(attendance):
        return history.seat(attendance, guest)
    other = min(_waiting(attendance), key=lambda o: history.meetings(attendance, o), default=None)
    if other:
        patience = WAIT_FOR_PARTNER if history.meetings(attendance, other) else timedelta()
    else:
        patience = WAIT_FOR_GAME_TO_END if _with_computer(attendance).exists() else WAIT_FOR_PARTNER
    now = timezone.now()
    waited = now - (attendance.waiting_since or now)
    return history.seat(attendance, other) if waited >= patience else None
