"""Setting a lesson up."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.lessons.notes import hand_over_notes
from experiments.live import bus
from experiments.models import Lesson, Round, SchoolClass, Step
from experiments.models.lessons import CODE_LENGTH, DEFAULT_LEVEL
from experiments.models.locking import lock_lesson
from nimclass.plans import PlannedRound
from nimclass.plans.files import MAX_ROUNDS
from nimclass.records import Stage
from nimclass.rules import Card
from nimclass.solver import check_playable, first_wins


def create_lesson(
    school_class: SchoolClass, title: str, titles: Mapping[str, str] | None = None
) -> Lesson:
    """A lesson with a code of its own. `titles` has the title in each language, where known."""
    lowest = 10 ** (CODE_LENGTH - 1)
    while True:
        code = str(lowest + secrets.randbelow(9 * lowest))
        fields = {"school_class": school_class, "title": title, "titles": titles or {}}
        lesson, is_new = Lesson.objects.get_or_create(code=code, defaults=fields)
        if is_new:
            return lesson


def add_round(lesson: Lesson, card: Card, *args: Any, **fields: Any) -> Round:
    """Appends the round that `new_round` makes of these arguments."""
    round_ = new_round(lesson, card, *args, **fields)
    append_rounds(lesson, [round_])
    return round_


def new_round(
    lesson: Lesson,
    card: Card,
    starts: Sequence[Sequence[int]] = (),
    stage: str = Stage.BEFORE,
    computer_level: str = DEFAULT_LEVEL,
    **fields: Any,
) -> Round:
    """An unsaved round with these `fields`. Refuses a game that cannot be judged exactly."""
    round_ = Round(lesson=lesson, stage=stage, computer_level=computer_level, **fields)
    round_.card = card
    return round_.set_planned(round_.planned.with_game(card, starts))


def solve_ahead(rounds: Iterable[Round | PlannedRound]) -> None:
    """Solves these rounds' starts, so that a transaction that copies or opens them need not."""
    for round_ in rounds:
        for start in round_.starts:
            card = round_.card.starting_from(start)
            check_playable(card)
            first_wins(card.rules, card.start)


@transaction.atomic
def save_round(round_: Round, may_drop_votes: bool = True) -> None:
    """Saves an unplayed round; a new one goes to the end of its lesson."""
    if not round_.pk:
        append_rounds(round_.lesson, [round_])
        return
    lock_lesson(round_.lesson)
    _refuse_if_played(round_)
    # Votes on another game, or another start, mean nothing for this one.
    if Round.objects.get(pk=round_.pk).card != round_.card:
        if not may_drop_votes and round_.predictions.exists():
            raise RefusedError(
                _("This would delete the round’s votes, which only the owner of the class can do.")
            )
        round_.predictions.all().delete()
    round_.save()
    bus.screens_changed(round_.lesson_id)


@transaction.atomic
def append_rounds(lesson: Lesson, rounds: Sequence[Round]) -> None:
    """Saves new rounds at the end of their lesson."""
    if not rounds:
        return
    lock_lesson(lesson)
    last = lesson.rounds.last()
    for number, round_ in enumerate(rounds, start=last.number + 1 if last else 1):
        round_.number = number
    if rounds[-1].number > MAX_ROUNDS:
        raise RefusedError(
            _("The lesson has too many rounds: the limit is %(most)d.") % {"most": MAX_ROUNDS}
        )
    Round.objects.bulk_create(rounds)
    bus.screens_changed(lesson.pk)


def _refuse_if_played(round_: Round) -> None:
    if Round.objects.get(pk=round_.pk).is_running or round_.matches.exists():
        raise RefusedError(_("This round has been played, so it stays as it is."))


@transaction.atomic
def delete_round(round_: Round) -> None:
    lock_lesson(round_.lesson)
    _refuse_if_played(round_)
    drop_rounds(round_.lesson, [round_])


def drop_rounds(lesson: Lesson, unplayed: Sequence[Round]) -> None:
    """Deletes these rounds of a lesson that the caller has locked."""
    ids = {round_.pk for round_ in unplayed}
    rounds = list(lesson.rounds.all())
    staying = [round_ for round_ in rounds if round_.pk not in ids]
    if current := next((each for each in unplayed if each.pk == lesson.round_id), None):
        earlier = next((each for each in staying[::-1] if each.number < current.number), None)
        if lesson.step != Step.EXIT:
            lesson.step = Step.PLAY if earlier else Step.JOIN
        lesson.round = earlier
        lesson.save(update_fields=["step", "round"])
    for round_ in [each for each in rounds if each.pk in ids and each.notes]:
        hand_over_notes(round_, [each for each in rounds if each is round_ or each.pk not in ids])
    lesson.rounds.filter(pk__in=ids).only("pk").delete()
    Round.objects.bulk_update([round_ for round_ in staying if round_.notes], ["notes"])
    _renumber(lesson, staying)


@transaction.atomic
def move_round(round_: Round, by: int) -> None:
    lock_lesson(round_.lesson)
    rounds = list(round_.lesson.rounds.all())
    index = rounds.index(round_)
    rounds.insert(max(index + by, 0), rounds.pop(index))
    _renumber(round_.lesson, rounds)


def update_lesson(lesson: Lesson, **fields: Any) -> None:
    Lesson.objects.filter(pk=lesson.pk).update(**fields)
    bus.screens_changed(lesson.pk)


def _renumber(lesson: Lesson, rounds: list[Round]) -> None:
    for number, round_ in enumerate(rounds, start=1):
        round_.number = number
    Round.objects.bulk_update(rounds, ["number"])
    bus.screens_changed(lesson.pk)
