"""Writing games from paper into the log. The caller holds `lock`, in a transaction."""

from collections.abc import Iterator, Sequence
from typing import Any

from experiments.classes.services.roster import pupils_called
from experiments.models import Lesson, Match, Pupil, Round
from experiments.models.locking import lock_class, lock_lesson
from experiments.paper.likeness import content, pupils_in, seat_names
from experiments.paper.selectors.entries import StoredGame
from experiments.play.services.counts import count_once
from experiments.play.services.moves import WholeGame, log_games, played_out, store_games
from nimclass.records import Record, format_positions


def lock(lesson: Lesson) -> None:
    lock_lesson(lesson)
    lock_class(lesson.school_class)


def unsaved_game(round_: Round, record: Record, **fields: Any) -> tuple[Record, WholeGame]:
    """A game for `store`, with these fields of Match. It can be made before the transaction."""
    match = Match(
        round=round_,
        computer_level=record.level,
        computer_seat="" if pupils_in(record) else record.computer or "",
        hints=record.hints,
        dice=record.dice,
        challenge=record.challenge,
        excluded=record.excluded,
        simulated=record.simulated,
        own_cells=[*map(list, record.own_cells)],
        **fields,
    )
    return record, played_out(match, record.positions, record.winner)


def store(lesson: Lesson, games: Sequence[tuple[Record, WholeGame]]) -> None:
    """Adds the games and their pupils. Each keeps its record's id, unless the lesson has it.

    A pupil who is in no group gets the one that the records give.
    """
    names = [name for record, _game in games for name in pupils_in(record)]
    pupils = pupils_called(lesson.school_class, names)
    used_ids = set(Match.objects.filter(round__lesson=lesson).values_list("uid", flat=True))
    for record, (match, _moves) in games:
        match.first, match.second = map(pupils.get, seat_names(record))
        if record.id and record.id not in used_ids:
            match.uid = record.id
        used_ids.add(match.uid)
    groups = {
        pupils[name]: group
        for record, _game in games
        for name, group in zip(
            seat_names(record), (record.first_group, record.second_group), strict=True
        )
        if name and group and not pupils[name].group
    }
    for pupil, group in groups.items():
        pupil.group = group
    Pupil.objects.bulk_update(groups, ["group"])
    store_games([game for _record, game in games])
    count_once(lesson.pk)


def correct(entry: StoredGame, round_: Round, record: Record, by: Pupil | None = None) -> bool:
    """Makes a game say what `record` does, and keeps its old version. False if it says so already.

    `entry` was read after the lesson was locked.
    """
    match, stored = entry
    if (match.round_id, content(stored)) == (round_.pk, content(record)):
        return False
    match.versions.create(
        round_id=match.round_id,
        first_id=match.first_id,
        second_id=match.second_id,
        positions=format_positions(stored.positions),
        winner=match.winner,
        entered_by_id=match.entered_by_id,
    )
    match.moves.update(retracted=True)
    match.first, match.second = _players(round_.lesson, record)
    match.round, match.dice, match.entered_by = round_, record.dice, by
    match.start = list(record.positions[0].heaps)
    match.computer_seat = "" if match.pupil_ids else record.computer or ""
    changed = ["first", "second", "computer_seat", "round", "dice", "entered_by", "start"]
    match.save(update_fields=changed)
    log_games([(match, record.positions, record.winner)])
    count_once(round_.lesson_id)
    return True


def keep_account(match: Match, record: Record, by: Pupil, *, disputed: bool) -> None:
    """Keeps a player's differing account beside the match, once."""
    first, second = _players(match.round.lesson, record)
    match.versions.get_or_create(
        round=match.round,
        positions=format_positions(record.positions),
        winner=record.winner or "",
        entered_by=by,
        disputed=disputed,
        first=first,
        second=second,
    )


def _players(lesson: Lesson, record: Record) -> Iterator[Pupil | None]:
    """The pupil in each seat, who is added to the class if need be."""
    return map(pupils_called(lesson.school_class, pupils_in(record)).get, seat_names(record))
