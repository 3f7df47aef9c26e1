"""What uploading a file would do to a lesson."""

from collections import Counter
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames, Newcomer
from experiments.errors import RefusedError
from experiments.games.selectors import own_cards
from experiments.models import Lesson, Match, Round, Upload
from experiments.paper.likeness import pupils_in
from experiments.paper.selectors.entries import counted_on_wall
from experiments.paper.selectors.placing import Placed, Placer, kind_of, label_key
from experiments.paper.selectors.repeats import Comparison, Novelty
from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.records.errors import BadRowsError, RowFault
from nimclass.records.limits import SMALL
from nimclass.records.reading import RecordsFile, read_records_file
from nimclass.rules import Card, Heaps, find_builtin
from nimclass.solver import check_playable

LEVEL_LENGTH = Match._meta.get_field("computer_level").max_length or 0


class FileGame(NamedTuple):
    record: Record
    round: Round | None  # None: a round is made for it
    novelty: Novelty

    @property
    def batch_key(self) -> object:
        """Equal for the games that go into one round."""
        record = self.record
        return self.round or (label_key(record.round), record.card, record.stage, kind_of(record))


@dataclass
class Batch:
    """The games of a file that go into one round."""

    round: Round | None
    records: list[Record] = field(default_factory=list)

    @property
    def starts(self) -> list[Heaps]:
        return list(dict.fromkeys(record.positions[0].heaps for record in self.records))


@dataclass(frozen=True)
class ImportPlan:
    lesson: Lesson
    file: RecordsFile
    digest: str
    games: list[FileGame]  # in the file's order, without repeats
    doubts: list[RowFault]
    earlier: Upload | None  # the lesson's upload of which this file may be a later version

    @property
    def counts(self) -> dict[str, int]:
        """How many rows there are of each novelty, by its name in lower case."""
        found = Counter(game.novelty for game in self.games)
        found[Novelty.REPEAT] = len(self.file.records) - len(self.games)
        return {novelty.name.lower(): found[novelty] for novelty in Novelty}

    @property
    def batches(self) -> list[Batch]:
        return list(batches_of(self.games).values())

    @property
    def newcomers(self) -> list[Newcomer]:
        names = (name for game in self.games for name in pupils_in(game.record))
        return ClassNames(self.lesson.school_class).newcomers(names)

    @property
    def counted_on_wall(self) -> list[Round]:
        counted = set(counted_on_wall(self.lesson))
        return [batch.round for batch in self.batches if batch.round and batch.round in counted]


def uploads_of(lesson: Lesson) -> QuerySet[Upload]:
    return lesson.uploads.annotate(games=Count("matches")).order_by("id")


def same_file(lesson: Lesson, data: bytes, by: User) -> Upload | None:
    """Where this very file is: in this lesson, else this class, else any that is open to `by`."""
    uploads = Upload.objects.filter(
        lesson__in=Lesson.objects.open_to(by), digest=sha256(data).hexdigest()
    )
    return max(
        uploads.select_related("lesson__school_class"),
        key=lambda each: (each.lesson == lesson, each.lesson.school_class == lesson.school_class),
        default=None,
    )


def plan_import(
    lesson: Lesson,
    data: bytes,
    name: str = "",
    without: Upload | None = None,
    by: User | None = None,
) -> ImportPlan:
    """The plan for a file called `name`, as if the upload `without` had been undone.

    It may name the games of `by`, by default the class's owner. Raises NimclassError if any of
    the file is bad.
    """
    school_class = lesson.school_class
    file = read_records_file(data, _nameable(lesson, by or school_class.teacher), SMALL)
    _check_whole(file.records, school_class.simulated)
    placed = _place_all(lesson, file)

    stored = Match.objects.filter(round__lesson__school_class=school_class)
    stored = stored.exclude(upload=without) if without else stored
    comparison = Comparison(lesson, [each.record for each in placed], stored)
    games, doubts = [], []
    for each, novelty, row in zip(placed, comparison.novelty, file.places, strict=True):
        if novelty is not Novelty.REPEAT:
            games.append(FileGame(each.record, each.round, novelty))
            doubts += [replace(row, reason=each.doubt)] if each.doubt else []
    _check_storable([game.record for game in games])

    uploads = uploads_of(lesson)
    earlier = uploads.filter(pk=comparison.earlier_id or 0).first()
    namesake = uploads.filter(name=name).last() if name else None
    return ImportPlan(lesson, file, sha256(data).hexdigest(), games, doubts, earlier or namesake)


def batches_of(games: list[FileGame]) -> dict[object, Batch]:
    batches: dict[object, Batch] = {}
    for game in games:
        batches.setdefault(game.batch_key, Batch(game.round)).records.append(game.record)
    return batches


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


def _place_all(lesson: Lesson, file: RecordsFile) -> list[Placed]:
    placer = Placer(lesson, file.records)
    placed, problems = [], []
    for record, row in zip(file.records, file.places, strict=True):
        try:
            _check_players(record)
            placed.append(placer.place(record, has_start=bool(row.text)))
        except NimclassError as error:
            problems.append(replace(row, reason=str(error)))
    if problems:
        raise BadRowsError(problems)
    return placed


def _check_players(record: Record) -> None:
    if record.computer and not pupils_in(record):
        raise RefusedError(_("A game against the computer needs the pupil's name."))
    if len(record.level) > LEVEL_LENGTH:
        reason = _("The computer's level may have up to %(most)d characters.")
        raise RefusedError(reason % {"most": LEVEL_LENGTH})


def _check_storable(records: list[Record]) -> None:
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
