"""Leaving a round and coming back to it, with every game as it stood. The lesson must be locked."""

from django.db.models import F, Q
from django.utils import timezone

from experiments.models import Attendance, Match, Round
from experiments.play.selectors.challenges import ladder_from
from experiments.play.services import moves
from experiments.play.services.move_log import lock_matches
from nimclass.rules import Seat

CUT_SHORT = Q(status=Match.Status.UNFINISHED, quitter="", stop=Match.Stop.TEACHER)


def leave(
    round_: Round, state: str, going_to: Round | None = None, since: int | None = None
) -> None:
    """Stops the round's games, and keeps who sat at which.

    The games whose ids are greater than `since` are deleted, unless a pupil has moved in one.
    """
    on_screens = round_.matches.filter(source__in=[Match.Source.LIVE, Match.Source.SHARED])
    # A move does not wait for the lesson's lock, so one may be on its way.
    games = lock_matches(list(on_screens.values_list("pk", flat=True))).values()
    carried = _carry_over(round_, going_to, [game for game in games if game.in_play])
    new = [game for game in games if since is not None and game.pk > since]
    if not any(game.ply > (game.computer is Seat.FIRST) for game in new if game not in carried):
        on_screens.filter(pk__in=[game.pk for game in new]).delete()
    moves.abandon(on_screens)
    attendances = Attendance.objects.filter(lesson=round_.lesson_id)
    if not round_.is_off_screen:
        seats = _seats(round_)
        seated = attendances.filter(match__round=round_).values_list("pk", "match")
        round_.tables = [[pk, match, *seats[pk]] for pk, match in seated]
    attendances.exclude(match__in=carried).update(match=None, waiting_since=None)
    round_.state = state
    round_.save(update_fields=["state", "tables"])


def come_back(round_: Round, state: str) -> bool:
    """Gives pupils the games that they had when the round was left. Returns whether it had any."""
    tables = [] if round_.is_off_screen else round_.tables
    seats, attendances = _seats(round_), Attendance.objects.filter(lesson=round_.lesson_id)
    free = set(attendances.filter(match=None).values_list("pk", flat=True))
    # One who has since left, or begun or stopped sharing a device, cannot go on as they were.
    broken = {
        match
        for pk, match, shares_with, was_here in tables
        if pk not in free or seats[pk][0] != shares_with or seats[pk][1] < was_here
    }
    games = round_.matches.filter(pk__in={match for _pk, match, *_seat in tables} - broken)
    for game in games.values_list("pk", flat=True):
        attendances.filter(pk__in=[row[0] for row in tables if row[1] == game]).update(match=game)
    games.filter(CUT_SHORT).update(
        status=Match.Status.PLAYING, stop="", version=F("version") + 1, changed_at=timezone.now()
    )
    round_.state, round_.tables = state, [] if tables else round_.tables
    round_.save(update_fields=["state", "tables"])
    return bool(tables)


def _seats(round_: Round) -> dict[int, tuple[int | None, bool]]:
    """By attendance: with whom it shares a device, and whether it has one."""
    everyone = Attendance.objects.filter(lesson=round_.lesson_id)
    guests = {each.host_id: each.pk for each in everyone}
    return {each.pk: (each.host_id or guests.get(each.pk), each.is_claimed) for each in everyone}


def _carry_over(round_: Round, other: Round | None, in_play: list[Match]) -> list[Match]:
    """Hands challenge games to the other round, if their ladder is climbed there too.

    Stopped with their round, they would count as first tries without a win.
    """
    if other is None or other == round_ or ladder_from(round_) != ladder_from(other):
        return []
    waiting = other.matches.filter(CUT_SHORT, pk__in=[row[1] for row in other.tables])
    busy = {pupil for game in waiting for pupil in game.watcher_ids}
    carried = [game for game in in_play if game.challenge and busy.isdisjoint(game.watcher_ids)]
    Match.objects.filter(pk__in=[game.pk for game in carried]).update(round=other)
    return carried
