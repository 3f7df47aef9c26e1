"""Making moves. Every move that is stored goes through `_save`."""

import json
import random
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from experiments.layout import lay_out
from experiments.live import bus
from experiments.live.hub import Event
from experiments.models import Attendance, Match, Move, Round
from experiments.selectors.boards import Board, board_of, computer_level
from nimclass.rules import IllegalMoveError, Position, Seat
from nimclass.solver import choose_move

CHANGED_BY_PLAY = [
    "heaps",
    "previous_heaps",
    "ply",
    "version",
    "status",
    "winner",
    "quitter",
    "changed_at",
]

dice = random.Random()


class Result(StrEnum):
    SAVED = "saved"
    REPEATED = "repeated"
    STALE = "stale"
    OUT_OF_TURN = "out_of_turn"
    ILLEGAL = "illegal"
    PAUSED = "paused"
    NOT_YOURS = "not_yours"


class MoveRequest(NamedTuple):
    attendance: Attendance
    match_id: int
    version: int
    heaps: list[int]
    origin: str = ""


class MoveOutcome(NamedTuple):
    result: Result
    board: Board | None


class NewMove(NamedTuple):
    """A row for the log. An import has 100,000, and models would hold the lock for seconds."""

    match: Match
    ply: int
    version: int
    heaps: list[int]


@transaction.atomic
def play_moves(requests: Sequence[MoveRequest]) -> list[MoveOutcome]:
    """Checks each move and logs the good ones, with the computer's replies."""
    matches = _locked(Match.objects.filter(pk__in={request.match_id for request in requests}))
    # A socket outlives a device that the teacher has released.
    claimed = Attendance.objects.filter(pk__in={request.attendance.pk for request in requests})
    devices = {(pk, token) for pk, token in claimed.order_by().values_list("pk", "token") if token}
    moves: list[NewMove] = []
    outcomes, events = [], []
    for request in requests:
        match = matches.get(request.match_id)
        seats = match.seats_of(request.attendance) if match else []
        device = request.attendance.pk, request.attendance.token
        if not match or not seats or device not in devices:
            outcomes.append(MoveOutcome(Result.NOT_YOURS, None))
            continue
        result = _try_move(match, seats, request, moves)
        board = board_of(match)
        outcomes.append(MoveOutcome(result, board))
        if result is Result.SAVED:
            events.append(Event(match.round.lesson_id, match.pupil_ids, board, request.origin))
    if moves:
        _save({move.match for move in moves}, moves)
        bus.publish(events)
    return outcomes


def begin(matches: Sequence[Match]) -> None:
    """Stores new matches, with the computer's first move where it has one."""
    for match in matches:
        match.heaps = match.start
    _save(matches, [move for match in matches for move in _computer_moves(match)])


@transaction.atomic
def log_games(games: Iterable[tuple[Match, Sequence[Position], Seat | None]]) -> None:
    """Stores whole games whose moves are known to be legal: (new match, positions, winner)."""
    matches, moves, now = [], [], timezone.now()
    for match, positions, winner in games:
        match.start = match.start or list(positions[0].heaps)
        boards = [list(position.heaps) for position in positions[1:]]
        moves += [
            NewMove(match, done + 1, match.version + done, board)
            for done, board in enumerate(boards)
        ]
        match.previous_heaps, match.heaps = [[], match.start, *boards][-2:]
        match.ply, match.version, match.changed_at = len(boards), match.version + len(boards), now
        match.status = Match.Status.FINISHED if winner else Match.Status.UNFINISHED
        match.winner = winner or ""
        matches.append(match)
    _save(matches, moves)
    for lesson_id in {match.round.lesson_id for match in matches}:
        bus.lesson_changed(lesson_id)


@transaction.atomic
def undo(attendance: Attendance, match_id: int, version: int) -> None:
    """Takes back the last move on a shared device. It stays in the log, as retracted.

    Only one: rewinding to a blunder would keep the good moves and drop the bad ones.
    """
    undoable = Match.objects.filter(
        pk=match_id, version=version, source=Match.Source.SHARED, ply__gt=0
    ).exclude(status=Match.Status.UNFINISHED)
    match = _locked(undoable).get(attendance.match_id or 0)
    if not match or match.round.state != Round.State.PLAYING or match.was_just_undone():
        return
    match.moves.filter(ply=match.ply).update(retracted=True)
    boards = [match.start, *match.moves.filter(retracted=False).values_list("heaps", flat=True)]
    match.previous_heaps, match.heaps = [[], *boards][-2:]
    match.ply -= 1
    match.status, match.winner = Match.Status.PLAYING, ""
    _announce([match])


@transaction.atomic
def abandon(matches: QuerySet[Match], quitter_id: int | None = None) -> None:
    """Ends those that are in play as unfinished. No move is invented, and nobody wins."""
    in_play = list(_locked(matches.filter(status=Match.Status.PLAYING)).values())
    for match in in_play:
        match.status = Match.Status.UNFINISHED
        match.quitter = (match.seat_of(quitter_id) or "") if quitter_id else ""
    _announce(in_play)


def _locked(matches: QuerySet[Match]) -> dict[int, Match]:
    # Always in the order of their ids, so that two transactions cannot wait for each other.
    found = {match.pk: match for match in matches.select_for_update(no_key=True).order_by("pk")}
    rounds = Round.objects.order_by().in_bulk({match.round_id for match in found.values()})
    for match in found.values():
        match.round = rounds[match.round_id]
    return found


def _try_move(
    match: Match, seats: list[Seat], request: MoveRequest, moves: list[NewMove]
) -> Result:
    if request.version != match.version:
        return Result.REPEATED if _is_logged(match, seats, request, moves) else Result.STALE
    if not match.in_play:
        return Result.STALE
    if match.round.state != Round.State.PLAYING:
        return Result.PAUSED
    if match.turn not in seats:
        return Result.OUT_OF_TURN
    # Empty heaps are ignored by the rules, so they need a bound of their own.
    if len(request.heaps) > len(match.heaps) + 1:
        return Result.ILLEGAL
    try:
        match.round.card.rules.follow(match.position, request.heaps)
    except IllegalMoveError:
        return Result.ILLEGAL
    moves.append(_advance(match, request.heaps))
    moves += _computer_moves(match)
    return Result.SAVED


def _is_logged(
    match: Match, seats: list[Seat], request: MoveRequest, unsaved: list[NewMove]
) -> bool:
    if request.version > match.version:
        return False
    logged = match.moves.filter(version=request.version, retracted=False)
    pending = [
        (m.ply, m.heaps) for m in unsaved if (m.match, m.version) == (match, request.version)
    ]
    return any(
        heaps == request.heaps and Seat.to_move(ply - 1) in seats
        for ply, heaps in (*pending, *logged.values_list("ply", "heaps"))
    )


def _computer_moves(match: Match) -> list[NewMove]:
    if not match.in_play or match.turn is not match.computer:
        return []
    rules, position = match.round.card.rules, match.position
    after = choose_move(rules, position, computer_level(match.computer_level).skill, dice)
    return [_advance(match, lay_out(rules, match.heaps, position, after))]


def _advance(match: Match, heaps: list[int]) -> NewMove:
    move = NewMove(match, match.ply + 1, match.version, heaps)
    match.previous_heaps, match.heaps = match.heaps, heaps
    match.ply += 1
    match.version += 1
    match.changed_at = timezone.now()
    rules = match.round.card.rules
    if rules.is_over(match.position):
        match.status, match.winner = Match.Status.FINISHED, rules.winner(match.ply)
    return move


def _announce(matches: Sequence[Match]) -> None:
    for match in matches:
        match.version += 1
        match.changed_at = timezone.now()
    _save(matches, [])
    bus.publish([Event(m.round.lesson_id, m.pupil_ids, board_of(m)) for m in matches])


def _save(matches: Iterable[Match], moves: Sequence[NewMove]) -> None:
    # An upsert: one statement for any number of matches, new or changed.
    Match.objects.bulk_create(
        matches, update_conflicts=True, unique_fields=["id"], update_fields=CHANGED_BY_PLAY
    )
    if not moves:
        return
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {Move._meta.db_table} "
            "(match_id, ply, version, heaps, retracted, created_at) "
            "VALUES (%s, %s, %s, %s, FALSE, %s)",
            [(m.match.pk, m.ply, m.version, json.dumps(m.heaps), now) for m in moves],
        )
