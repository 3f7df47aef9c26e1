"""Adding a file's games to a lesson, whole or not at all, and taking them out again."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q
from django.utils.translation import gettext as _

from experiments.classes.selectors import games_of
from experiments.errors import RefusedError
from experiments.lessons.services.lessons import append_rounds, drop_rounds, new_round
from experiments.live import bus
from experiments.models import Lesson, Match, Round, Upload
from experiments.models.questions import HOMEWORK
from experiments.paper.selectors.entries import paper_games
from experiments.paper.selectors.from_home import Sheet
from experiments.paper.selectors.placing import kind_of
from experiments.paper.selectors.uploads import Batch, FileGame, batches_of, plan_import
from experiments.paper.services.from_home import remember_names, store_answers
from experiments.paper.services.storing import correct, lock, store, unsaved_game
from experiments.play.services.counts import count_once
from experiments.play.services.deleting import delete_games
from experiments.play.services.moves import WholeGame
from nimclass.records import Record

_STARTS_KEPT = 20  # for dealing, should the teacher play an imported round again


class Ticks(NamedTuple):
    """What the teacher chose in the preview of a plan."""

    seen: str
    add: Collection[int]
    correct: Collection[int]
    sheets: Collection[int] = ()


class Imported(NamedTuple):
    added: int
    corrected: int
    left_out: int
    answers: int = 0
    labelled: int = 0
    refused: int = 0


def import_file(
    lesson: Lesson,
    data: bytes | str,
    name: str = "",
    chosen: Ticks | None = None,
    by: User | None = None,
    choices: Mapping[str, str] | None = None,
) -> Imported:
    """Does what is ticked: by default, adds the new rows. It deletes nothing."""
    before = _paper_state(lesson)
    plan = plan_import(lesson, data, by, choices)
    ticks = chosen or Ticks(plan.seen, plan.ticked, plan.continued, range(len(plan.sheets)))
    if ticks.seen != plan.seen:
        reason = _(
            "The lesson's games have changed since that preview. "
            "Choose the file again, or check the text."
        )
        raise RefusedError(reason)
    mends = plan.correctable.intersection(ticks.correct)
    added = set(ticks.add) - mends
    games = [game for index, game in enumerate(plan.games) if index in added]
    rounds = {key: _round_for(lesson, batch) for key, batch in batches_of(games).items()}
    uploads = lesson.uploads.filter(digest=plan.digest)
    upload = uploads.first() or Upload(lesson=lesson, name=name, digest=plan.digest)
    # The evidence is shown game by game, so the file's order is kept.
    unsaved = [
        unsaved_game(rounds[game.batch_key], game.record, source=_source(game), upload=upload)
        for game in games
    ]
    sheets = [sheet for index, sheet in enumerate(plan.sheets) if index in ticks.sheets]
    others = {game.twin.game.match for game in games if game.twin}
    labelled = [
        Match(pk=m.pk, own_cells=own) for m, own in plan.labelled.items() if m not in others
    ]
    with transaction.atomic():
        _lock_unchanged(lesson, {game.round for game in games if game.round})
        if _paper_state(lesson) == before:
            answers = 0
            if unsaved or sheets:
                new_rounds = [round_ for round_ in rounds.values() if not round_.pk]
                answers = _add(upload, new_rounds, unsaved, sheets)
                if plan.home:
                    remember_names(plan.home.names.strangers)
            Match.objects.bulk_update(labelled, ["own_cells"], batch_size=500)
            for index, game in plan.lookalikes.items():
                if game.twin and index in mends:
                    saved = game.twin.game
                    correct(saved, saved.match.round, replace(game.record, dice=saved.record.dice))
            left_out = len(plan.file.records) - len(games) - len(mends)
            refused = len(plan.home.refusals) if plan.home else 0
            return Imported(len(games), len(mends), left_out, answers, len(labelled), refused)
    # A game was saved meanwhile, and some row may look like it.
    return import_file(lesson, data, name, chosen, by, choices)


@transaction.atomic
def undo_upload(upload: Upload) -> int:
    """Deletes its games and answers, and the rounds and pupils that only it brought.

    Returns how many games.
    """
    lock(upload.lesson)
    bus.lesson_changed(upload.lesson_id)
    removed = delete_games(Match.objects.filter(upload=upload))
    count_once(upload.lesson_id)
    upload.answers.all().delete()
    upload.lesson.quizzes.filter(step=HOMEWORK, answers=None).delete()
    _forget(upload)
    return removed


def _paper_state(lesson: Lesson) -> dict[str, object]:
    return paper_games(lesson).aggregate(Count("pk"), Max("pk"), Max("changed_at"))


def _source(game: FileGame) -> str:
    return Match.Source.HOME if game.record.from_home else Match.Source.FILE


def _add(
    upload: Upload,
    new_rounds: list[Round],
    games: list[tuple[Record, WholeGame]],
    sheets: list[Sheet],
) -> int:
    """Returns how many answers were new."""
    upload.save()
    append_rounds(upload.lesson, new_rounds)
    upload.new_rounds.add(*new_rounds)
    pupils = upload.lesson.school_class.pupils
    known = list(pupils.values_list("pk", flat=True))
    store(upload.lesson, games)
    answers = store_answers(upload, sheets) if sheets else 0
    upload.new_pupils.add(*pupils.exclude(pk__in=known))
    return answers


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
        from_home=all(each.from_home for each in batch.records),
        state=Round.State.ENDED,
    )


def _lock_unchanged(lesson: Lesson, rounds: set[Round]) -> None:
    """Locks what an import writes to. Refuses if it was deleted or edited since the plan."""
    changed = RefusedError(_("The lesson changed while the file was being added. Send it again."))
    try:
        lock(lesson)
    except Lesson.DoesNotExist:
        raise changed from None
    cards = dict(lesson.rounds.values_list("pk", "card_json"))
    if any(cards.get(round_.pk) != round_.card_json for round_ in rounds):
        raise changed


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
