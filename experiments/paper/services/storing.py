"""Writing games from paper into the log. The caller holds `lock`, in a transaction."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from experiments.classes.services.roster import pupils_called
from experiments.matches.selectors import records_by_match
from experiments.models import Lesson, Match, MatchVersion, Move, Pupil, Round
from experiments.models.locking import lock_class, lock_lesson
from experiments.models.matches import new_uid
from experiments.paper.likeness import content, pupils_in
from experiments.play.services.moves import log_games
from nimclass.records import Record, format_positions
from nimclass.rules import Seat

# What a correction may change besides the play.
_SETTING = ("round_id", "first_id", "second_id", "entered_by_id", "dice", "start")
_setting_of = attrgetter(*_SETTING)


def lock(lesson: Lesson) -> None:
    lock_lesson(lesson)
    lock_class(lesson.school_class)


def store(lesson: Lesson, games: Sequence[tuple[Round, Record]], **fields: Any) -> None:
    """Adds the games, with these fields of Match. One whose id the lesson has gets a new id."""
    pupils = _pupils(lesson, [record for _round, record in games])
    used_ids = set(Match.objects.filter(round__lesson=lesson).values_list("uid", flat=True))
    logged = []
    for round_, record in games:
        seats = _seats(record, pupils)
        match = _new_match(record, used_ids, round=round_, **seats, **fields)
        logged.append((match, record.positions, record.winner))
    log_games(logged)


def _new_match(record: Record, used_ids: set[str], **fields: Any) -> Match:
    """An unsaved match, with an id that is not among `used_ids` and is added to them."""
    uid = record.id if record.id and record.id not in used_ids else new_uid()
    used_ids.add(uid)
    return Match(
        uid=uid,
        computer_level=record.level,
        hints=record.hints,
        dice=record.dice,
        challenge=record.challenge,
        excluded=record.excluded,
        simulated=record.simulated,
        **fields,
    )


def correct(games: Sequence[tuple[Match, Round, Record]], by: Pupil | None = None) -> int:
    """Makes each match of one lesson say what its record does, and keeps its old version.

    Returns how many of them said something else.
    """
    stored = records_by_match(Match.objects.filter(pk__in=[game[0].pk for game in games]))
    fresh = {match: match for match in stored}
    changed = [
        (fresh[match], round_, record)
        for match, round_, record in games
        if (fresh[match].round_id, content(stored[match])) != (round_.pk, content(record))
    ]
    if not changed:
        return 0
    matches = [match for match, _round, _record in changed]
    MatchVersion.objects.bulk_create(_version_of(match, stored[match]) for match in matches)
    Move.objects.filter(match__in=matches).update(retracted=True)
    pupils = _pupils(changed[0][1].lesson, [record for _match, _round, record in changed])
    before = list(map(_setting_of, matches))
    for match, round_, record in changed:
        match.first, match.second = _seats(record, pupils).values()
        match.round, match.dice, match.entered_by = round_, record.dice, by
        match.start = list(record.positions[0].heaps)
    reset = [match for match, old in zip(matches, before, strict=True) if _setting_of(match) != old]
    Match.objects.bulk_update(reset, _SETTING)
    log_games((match, record.positions, record.winner) for match, _round, record in changed)
    return len(changed)


def _version_of(match: Match, record: Record) -> MatchVersion:
    return MatchVersion(
        match=match,
        round_id=match.round_id,
        first_id=match.first_id,
        second_id=match.second_id,
        positions=format_positions(record.positions),
        winner=match.winner,
        entered_by_id=match.entered_by_id,
    )


def keep_account(match: Match, record: Record, by: Pupil, *, disputed: bool) -> None:
    """Keeps a player's differing account beside the match, once."""
    seats = _seats(record, _pupils(match.round.lesson, [record]))
    MatchVersion.objects.get_or_create(
        match=match,
        round=match.round,
        positions=format_positions(record.positions),
        winner=record.winner or "",
        entered_by=by,
        disputed=disputed,
        first=seats["first"],
        second=seats["second"],
    )


def _pupils(lesson: Lesson, records: list[Record]) -> dict[str, Pupil]:
    return pupils_called(lesson.school_class, [name for r in records for name in pupils_in(r)])


def _seats(record: Record, pupils: dict[str, Pupil]) -> dict[str, Pupil | None]:
    first, second = ("" if seat is record.computer else record.player(seat) for seat in Seat)
    return {"first": pupils.get(first), "second": pupils.get(second)}
