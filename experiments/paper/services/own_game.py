"""Games that a pupil enters."""

from enum import Enum, auto

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames
from experiments.classes.services.classes import refuse_if_simulated
from experiments.errors import RefusedError
from experiments.live import bus
from experiments.models import Attendance, Match, Pupil, Round
from experiments.paper.likeness import pupils_in, results_agree, tell_the_same
from experiments.paper.selectors.entries import StoredGame, entries_of_pair, may_repeat
from experiments.paper.services.storing import correct, keep_account, lock, store, unsaved_game
from nimclass.records import Record

MAX_ENTRIES_A_ROUND = 50  # by one pupil
ANOTHER_GAME = ""


class Outcome(Enum):
    SAVED = auto()
    SAVED_BEFORE = auto()
    COUNTS_ONCE = auto()
    CORRECTED = auto()
    DISPUTED = auto()


@transaction.atomic
def enter_own_game(
    attendance: Attendance,
    round_: Round,
    record: Record,
    same_as: str | None,
) -> Outcome | list[StoredGame]:
    """Enters the game, or returns the earlier ones that it may repeat, to ask the pupil about.

    `same_as` is their answer, if they were asked: a match's id, or ANOTHER_GAME.
    """
    lesson, me = attendance.lesson, attendance.pupil
    lock(lesson)
    if lesson.closed:
        raise RefusedError(_("This lesson is over. Give your game to the teacher."))
    refuse_if_simulated(lesson.school_class)
    first, second = map(ClassNames(lesson.school_class).find, pupils_in(record))
    earlier = entries_of_pair(round_, first, second) if first and second else []
    if same_as is not None and any(entry.record.id == record.id for entry in earlier):
        return Outcome.SAVED_BEFORE
    for entry in earlier:
        if str(entry.match.pk) == same_as:
            return _join(entry, record, me)
    alike = [entry for entry in earlier if may_repeat(entry, record, me)]
    if alike and same_as != ANOTHER_GAME:
        return alike
    if round_.matches.filter(entered_by=me).count() >= MAX_ENTRIES_A_ROUND:
        raise RefusedError(_("That is a lot of games for one round. Give the rest to the teacher."))
    store(lesson, [unsaved_game(round_, record, source=Match.Source.PAPER, entered_by=me)])
    return Outcome.SAVED


def _join(entry: StoredGame, again: Record, me: Pupil) -> Outcome:
    """Two accounts are of one game. A pupil may change only their own, until it is confirmed."""
    match, earlier = entry
    agree = results_agree(earlier, again)
    if match.entered_by != me:
        match.confirmed = True
        match.save(update_fields=["confirmed"])
    if tell_the_same(earlier, again):
        if len(again.positions) > len(earlier.positions):
            correct(entry, match.round, again, me)
        return Outcome.COUNTS_ONCE
    if not match.confirmed:
        correct(entry, match.round, again, me)
        return Outcome.CORRECTED
    keep_account(match, again, me, disputed=not agree)
    bus.lesson_changed(match.round.lesson_id)
    return Outcome.COUNTS_ONCE if agree else Outcome.DISPUTED
