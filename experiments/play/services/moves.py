"""Making moves, taking them back, and ending games early."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from experiments.live import bus
from experiments.live.hub import Event
from experiments.models import Attendance, Match, Round
from experiments.play.selectors.boards import Board, board_of
from experiments.play.services import computer, move_log
from experiments.play.services.move_log import NewMove
from nimclass.rules import GameState, IllegalMoveError, Position, Seat

WholeGame = tuple[Match, list[NewMove]]


class Result(StrEnum):
    SAVED = "saved"
    REPEATED = "repeated"
    STALE = "stale"
    OUT_OF_TURN = "out_of_turn"
    ILLEGAL = "illegal"
    PAUSED = "paused"
    NOT_YOURS = "not_yours"


class MoveRequest(NamedTuple):
    attendance: Attendance | None  # None is the computer
    match_id: int
    version: int
    heaps: list[int] | None  # None asks the die to move
    origin: str = ""
    operation: str = ""  # needed where two operations would leave these heaps


class MoveOutcome(NamedTuple):
    result: Result
    board: Board | None = None
    match: Match | None = None


@transaction.atomic
def play_moves(requests: Sequence[MoveRequest]) -> list[MoveOutcome]:
    """Checks each move and logs the good ones. Nothing is solved."""
    matches = move_log.lock_matches({request.match_id for request in requests})
    # A socket outlives a device that the teacher has released.
    senders = Attendance.objects.filter(pk__in={r.attendance.pk for r in requests if r.attendance})
    tokens = set(senders.exclude(token="").order_by().values_list("pk", "token"))
    moves: list[NewMove] = []
    outcomes, events = [], []
    for request in requests:
        match = matches.get(request.match_id)
        if not match or not (seats := _seats_of(request.attendance, match, tokens)):
            outcomes.append(MoveOutcome(Result.NOT_YOURS))
            continue
        result = _try_move(match, seats, request, moves)
        board = board_of(match)
        outcomes.append(MoveOutcome(result, board, match))
        if result is Result.SAVED:
            pushed = None if match.hints else board  # Only a screen carries the hint.
            events.append(Event(match.round.lesson_id, match.watcher_ids, pushed, request.origin))
    if moves:
        move_log.update_matches({move.match for move in moves})
        move_log.append_moves(moves)
        bus.publish(events)
    return outcomes


def computers_move(match: Match) -> MoveRequest:
    """The reply that the computer owes. It may solve for long, so call it in no transaction."""
    if match.dice:
        return MoveRequest(None, match.pk, match.version, None)
    after = computer.choose(match.state, match.computer_level)
    return MoveRequest(None, match.pk, match.version, list(after.heaps), operation=after.operation)


def played_out(match: Match, positions: Sequence[Position], winner: Seat | None) -> WholeGame:
    """Takes the match through positions that are known to be legal, in memory."""
    match.start = match.start or list(positions[0].heaps)
    moves = [
        NewMove(match, done + 1, done, list(after.heaps), after.operation)
        for done, after in enumerate(positions[1:])
    ]
    match.operations = list(positions[-1].operations)
    match.previous_heaps, match.heaps = [[], match.start, *(move.heaps for move in moves)][-2:]
    match.ply = match.version = len(moves)
    match.status = Match.Status.FINISHED if winner else Match.Status.UNFINISHED
    match.winner = winner or ""
    return match, moves


def log_games(games: Iterable[tuple[Match, Sequence[Position], Seat | None]]) -> None:
    """Stores whole games, each given as for `played_out`."""
    store_games([played_out(*game) for game in games])


@transaction.atomic
def store_games(games: Sequence[WholeGame]) -> None:
    """A match is new, or a stored one that now gains its moves."""
    matches = [match for match, _moves in games]
    move_log.update_matches(match for match in matches if match.pk)
    Match.objects.bulk_create(match for match in matches if not match.pk)
    move_log.append_moves([move for _match, moves in games for move in moves])
    for lesson_id in {match.round.lesson_id for match in matches}:
        bus.lesson_changed(lesson_id)


@transaction.atomic
def undo(attendance: Attendance, match_id: int, version: int) -> None:
    """Takes back the last move on a shared device. It stays in the log, as retracted.

    Only one: rewinding to a blunder would keep the good moves and drop the bad ones.
    """
    match = move_log.lock_matches([attendance.match_id or 0]).get(match_id)
    if not match or match.version != version or not _can_undo(match):
        return
    match.moves.filter(ply=match.ply).update(retracted=True)
    *earlier, state = match.history()
    match.stand_at(state, earlier[-1].heaps if earlier else ())
    match.ply -= 1
    match.status, match.winner = Match.Status.PLAYING, ""
    _announce([match])


@transaction.atomic
def abandon(
    matches: QuerySet[Match], quitter_id: int | None = None, stop: Match.Stop = Match.Stop.TEACHER
) -> None:
    """Ends those that are in play as unfinished. No move is invented, and nobody wins."""
    ids = list(matches.filter(status=Match.Status.PLAYING).values_list("pk", flat=True))
    in_play = [match for match in move_log.lock_matches(ids).values() if match.in_play]
    for match in in_play:
        match.status, match.stop = Match.Status.UNFINISHED, stop
        match.quitter = (match.seat_of(quitter_id) or "") if quitter_id else ""
    _announce(in_play)


def _seats_of(sender: Attendance | None, match: Match, tokens: set[tuple[int, str]]) -> list[Seat]:
    if sender is None:
        return [match.computer] if match.computer else []
    return match.seats_of(sender) if (sender.pk, sender.token) in tokens else []


def _can_undo(match: Match) -> bool:
    return (
        match.source == Match.Source.SHARED
        and not (match.dice or match.challenge)
        and match.status != Match.Status.UNFINISHED
        and match.round.state == Round.State.PLAYING
        and match.ply > 0
        and not match.was_just_undone()
    )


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
    after = _state_after(match, request.heaps, request.operation)
    if after is None:
        return Result.ILLEGAL
    moves.append(move_log.advance(match, after))
    return Result.SAVED


def _state_after(match: Match, heaps: list[int] | None, operation: str) -> GameState | None:
    """The state after a pupil's move or a roll, or None if this game does not allow it."""
    if heaps is None:
        return computer.choose(match.state) if match.dice else None
    # Empty heaps are ignored by the rules, so they need a bound of their own.
    if match.dice or len(heaps) > len(match.heaps) + 1:
        return None
    try:
        return match.state.play(heaps, operation)
    except IllegalMoveError:
        return None


def _is_logged(
    match: Match, seats: list[Seat], request: MoveRequest, unsaved: list[NewMove]
) -> bool:
    if request.version > match.version:
        return False
    logged = match.moves.filter(version=request.version, retracted=False)
    pending = [
        (m.ply, m.heaps, m.operation)
        for m in unsaved
        if (m.match, m.version) == (match, request.version)
    ]
    return any(
        request.heaps in (heaps, None)
        and (not operation or request.operation in (operation, ""))
        and Seat.to_move(ply - 1) in seats
        for ply, heaps, operation in (*pending, *logged.values_list("ply", "heaps", "operation"))
    )


def _announce(matches: Sequence[Match]) -> None:
    for match in matches:
        match.version += 1
    move_log.update_matches(matches)
    bus.publish([Event(m.round.lesson_id, m.watcher_ids, board_of(m)) for m in matches])
