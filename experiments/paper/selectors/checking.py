"""Reading a records file for a lesson, and refusing what the lesson cannot store."""

from collections import Counter
from dataclasses import replace

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.games.selectors import own_cards
from experiments.models import Lesson, Match
from experiments.paper.selectors.placing import Placed, Placer
from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.records.errors import BadRowsError
from nimclass.records.limits import SMALL
from nimclass.records.reading import RecordsFile, read_records_file
from nimclass.rules import Card, find_builtin
from nimclass.solver import check_playable

LEVEL_LENGTH = Match._meta.get_field("computer_level").max_length or 0


def read_table(lesson: Lesson, data: bytes, by: User) -> RecordsFile:
    starts = [
        (r.card.rules, r.card.rules.position(s)) for r in lesson.rounds.all() for s in r.starts
    ]
    file = read_records_file(data, _nameable(lesson, by), SMALL, starts)
    _check_whole(file.records, lesson.school_class.simulated)
    return file


def _nameable(lesson: Lesson, teacher: User) -> list[Card]:
    """The teacher's games, and those of the lesson's rounds that have since been deleted."""
    played = [round_.card for round_ in lesson.rounds.all()]
    own = own_cards(teacher)
    return [*(card for card in played if not find_builtin(card.slug)), *own.values()]


def _check_whole(records: list[Record], class_is_simulated: bool) -> None:
    if not records:
        raise RefusedError(_("The file has a header, but no games under it."))
    if any(record.simulated != class_is_simulated for record in records):
        raise RefusedError(
            _("This class is simulated, so real games cannot be added to it.")
            if class_is_simulated
            else _("The file holds simulated games, which never mix with those of a real class.")
        )


def place_all(placer: Placer, file: RecordsFile) -> list[Placed]:
    placed, problems = [], []
    for record, row in zip(file.records, file.places, strict=True):
        try:
            _check_level(record)
            placed.append(placer.place(record, has_start=bool(row.text)))
        except NimclassError as error:
            problems.append(replace(row, reason=str(error)))
    if problems:
        raise BadRowsError(problems)
    return placed


def _check_level(record: Record) -> None:
    if len(record.level) > LEVEL_LENGTH:
        reason = _("The computer's level may have up to %(most)d characters.")
        raise RefusedError(reason % {"most": LEVEL_LENGTH})


def check_storable(records: list[Record]) -> None:
    ids = Counter((record.id, record.lesson) for record in records if record.id)
    if shared := [id_ for (id_, _lesson), rows in ids.items() if rows > 1]:
        raise RefusedError(
            _("Different games have the same id: %(ids)s. Give each its own, or leave ids empty.")
            % {"ids": ", ".join(shared[:10])}
        )
    for card, start in dict.fromkeys((record.card, record.positions[0]) for record in records):
        try:
            check_playable(card.starting_from(start.heaps))
        except NimclassError as error:
            raise RefusedError(f"{card.title} {start}: {error}") from None
