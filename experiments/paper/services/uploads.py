"""Adding a file's games to a lesson, whole or not at all, and taking them out again."""

from operator import attrgetter
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from experiments.classes.selectors import games_of
from experiments.errors import RefusedError
from experiments.lessons.services.lessons import append_rounds, drop_rounds, new_round
from experiments.live import bus
from experiments.models import Lesson, Match, Round, Upload
from experiments.models.locking import lock_lesson
from experiments.paper.selectors.placing import kind_of
from experiments.paper.selectors.repeats import Novelty
from experiments.paper.selectors.uploads import Batch, batches_of, plan_import
from experiments.paper.services.storing import lock, store, unsaved_game
from experiments.play.services.deleting import delete_games

ONLY_NEW = frozenset({Novelty.NEW})
# As the format has it: without ids, equal rows are separate games.
UNKNOWN_IDS = ONLY_NEW | {Novelty.LOOKALIKE, Novelty.MENDED}
ALL_BUT_REPEATS = UNKNOWN_IDS | {Novelty.CLASH}
_STARTS_KEPT = 20  # for dealing, should the teacher play an imported round again


class Imported(NamedTuple):
    added: int = 0
    left_out: int = 0
    removed: int = 0


def import_file(
    lesson: Lesson,
    data: bytes,
    name: str = "",
    take: frozenset[Novelty] = UNKNOWN_IDS,
    instead_of: Upload | None = None,
    by: User | None = None,
) -> Imported:
    """Adds the rows of these novelties, and undoes `instead_of`, an upload of the same class.

    A file that the class has had before adds nothing, unless it takes its own place.
    """
    plan = plan_import(lesson, data, without=instead_of, by=by)
    games = [game for game in plan.games if game.novelty in take]
    rows = len(plan.file.records)
    same = Upload.objects.filter(lesson__school_class=lesson.school_class, digest=plan.digest)
    if instead_of and instead_of.lesson != lesson:
        same = same.exclude(pk=instead_of.pk)
    if same.exists() or not (games or instead_of):
        return Imported(left_out=rows)
    rounds = {key: _round_for(lesson, batch) for key, batch in batches_of(games).items()}
    new_rounds = [round_ for round_ in rounds.values() if not round_.pk]
    upload = Upload(lesson=lesson, name=name, digest=plan.digest)
    fields = {"source": Match.Source.FILE, "upload": upload}
    # The evidence is shown game by game, so the file's order is kept.
    unsaved = [unsaved_game(rounds[game.batch_key], game.record, **fields) for game in games]
    with transaction.atomic():
        _lock_unchanged(lesson, instead_of, {game.round for game in games if game.round})
        if same.exists():  # it was sent twice at once
            return Imported(left_out=rows)
        removed = _remove_games(instead_of) if instead_of else 0
        if games:
            upload.save()
            append_rounds(lesson, new_rounds)
            upload.new_rounds.set(new_rounds)
            pupils = lesson.school_class.pupils
            known = list(pupils.values_list("pk", flat=True))
            store(lesson, unsaved)
            upload.new_pupils.set(pupils.exclude(pk__in=known))
        if instead_of:
            _forget(instead_of)
    return Imported(len(games), rows - len(games), removed)


@transaction.atomic
def undo_upload(upload: Upload) -> int:
    """Deletes its games, and the rounds and pupils that only it brought. Returns how many games."""
    lock(upload.lesson)
    removed = _remove_games(upload)
    _forget(upload)
    return removed


def _round_for(lesson: Lesson, batch: Batch) -> Round:
    """The round that the batch has, or else a new and unsaved one."""
    record = batch.records[0]
    return batch.round or new_round(
        lesson,
        record.card,
        batch.starts[:_STARTS_KEPT],
        stage=record.stage or "",
        kind=kind_of(record),
        label=record.round,
        state=Round.State.ENDED,
    )


def _lock_unchanged(lesson: Lesson, instead_of: Upload | None, rounds: set[Round]) -> None:
    """Locks what an import writes to. Refuses if it was deleted or edited since the plan."""
    changed = RefusedError(_("The lesson changed while the file was being added. Send it again."))
    lessons = {lesson, instead_of.lesson if instead_of else lesson}
    try:
        for each in sorted(lessons, key=attrgetter("pk")):
            lock_lesson(each)
    except Lesson.DoesNotExist:
        raise changed from None
    cards = dict(lesson.rounds.values_list("pk", "card_json"))
    if any(cards.get(round_.pk) != round_.card_json for round_ in rounds):
        raise changed
    lock(lesson)


def _remove_games(upload: Upload) -> int:
    bus.lesson_changed(upload.lesson_id)
    return delete_games(Match.objects.filter(upload=upload))


def _forget(upload: Upload) -> None:
    """Deletes the upload with what it brought. What another upload uses passes to the oldest."""
    unused = upload.new_rounds.filter(matches=None, predictions=None, conjectures=None)
    if dropped := [round_ for round_ in unused if not round_.is_running]:
        drop_rounds(upload.lesson, dropped)
    for round_ in upload.new_rounds.all():
        if heir := Upload.objects.filter(matches__round=round_).first():
            heir.new_rounds.add(round_)
    games = Match.objects.filter(Q(first=OuterRef("pk")) | Q(second=OuterRef("pk")))
    upload.new_pupils.filter(~Exists(games), attendances=None, answers=None).delete()
    for pupil in upload.new_pupils.all():
        if heir := Upload.objects.filter(matches__in=games_of(pupil)).first():
            heir.new_pupils.add(pupil)
    upload.delete()
