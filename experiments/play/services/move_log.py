"""Locking matches, and writing their moves."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from experiments.models import Match
from experiments.models.locking import update_rows
from nimclass.rules import GameState

PLAY_FIELDS = (
    *("heaps", "previous_heaps", "operations", "ply", "version"),
    *("status", "winner", "quitter", "stop", "changed_at"),
)


class NewMove(NamedTuple):
    match: Match
    ply: int
    version: int
    heaps: list[int]
    operation: str


def advance(match: Match, after: GameState) -> NewMove:
    """Takes the match one move on, in memory. The match and the move are still to be stored."""
    move = NewMove(match, match.ply + 1, match.version, list(after.heaps), after.operation)
    match.stand_at(after, match.heaps)
    match.ply += 1
    match.version += 1
    if winner := after.winner:
        match.status, match.winner = Match.Status.FINISHED, winner
    return move


def lock_matches(ids: Collection[int]) -> dict[int, Match]:
    """The matches by id, with their rounds. They are locked in id order, against deadlock."""
    matches = Match.objects.select_for_update(no_key=True).prefetch_related("round")
    return {match.pk: match for match in matches.filter(pk__in=ids)}


def update_matches(matches: Iterable[Match]) -> None:
    """Stores what play changes in these locked matches."""
    changed = list(matches)
    for match in changed:
        match.changed_at = timezone.now()
    update_rows(Match, changed, PLAY_FIELDS)


def append_moves(moves: Sequence[NewMove]) -> None:
    """The one place where moves are written. `bulk_create` would be too slow for an upload."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO experiments_move"
            " (match_id, ply, version, heaps, operation, retracted, created_at)"
            " VALUES (%s, %s, %s, %s, %s, FALSE, %s)",
            [(m.match.pk, m.ply, m.version, json.dumps(m.heaps), m.operation, now) for m in moves],
        )
