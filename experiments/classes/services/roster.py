"""Keeping a roster: adding many names at once, merging two pupils, deleting one."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames, games_between, have_played_each_other
from experiments.classes.services.pupils import (
    checked_name,
    enrol,
    free_number,
    in_open_lessons,
    lock_pupils,
    refresh_screens,
    refuse_if_too_many,
)
from experiments.errors import RefusedError
from experiments.live import bus
from experiments.models import (
    Answer,
    Attendance,
    Conjecture,
    Match,
    MatchVersion,
    Prediction,
    Pupil,
    SchoolClass,
    Upload,
)
from experiments.models.locking import lock_class
from experiments.models.matches import played_by
from experiments.play.services.deleting import delete_games
from experiments.play.services.devices import leave
from nimclass.records.names import name_key, one_spelling, sort_key


@transaction.atomic
def add_listed(school_class: SchoolClass, listed: Iterable[tuple[str, int]]) -> int:
    """Adds each (name, pupils so called at the preview) not added since. Returns how many."""
    lock_class(school_class)
    names = ClassNames(school_class)
    wanted = [name for name, in_class in listed if names.count(name) <= in_class]
    for name in wanted:
        enrol(school_class, ClassNames(school_class), name, self_named=False)
    return len(wanted)


def pupils_called(school_class: SchoolClass, names: Iterable[str]) -> dict[str, Pupil]:
    """The pupil who is shown by each name. Those whom the locked class lacks are added."""
    known, spellings = ClassNames(school_class), one_spelling(names)
    added = {
        spelling: _shown_as(school_class, spelling)
        for spelling in spellings.values()
        if not known.find(spelling)
    }
    if added:
        refuse_if_too_many(len(known.pupils) + len(added))
        for pupil, variant in zip(added.values(), school_class.free_variants(), strict=False):
            pupil.variant = variant
        Pupil.objects.bulk_create(added.values())
    return {
        name: known.find(name) or known.find(spelling) or added[spelling]
        for name, spelling in spellings.items()
    }


def _shown_as(school_class: SchoolClass, shown: str) -> Pupil:
    numbered = re.fullmatch(r"(.+?) ?\(([2-9]|[1-9][0-9])\)", shown)
    name = checked_name(numbered[1] if numbered else shown)
    return Pupil(
        school_class=school_class,
        name=name,
        key=name_key(name),
        sort_key=sort_key(name),
        namesake=int(numbered[2]) if numbered else 1,
    )


@transaction.atomic
def merge_pupils(kept: Pupil, double: Pupil, drop_mutual_games: bool = False) -> None:
    """The two become one pupil, with the name and variant of `kept`, and one answer a question."""
    lock_pupils(kept, double)
    if not drop_mutual_games and have_played_each_other(kept, double):
        raise RefusedError(
            _(
                "These two have played each other. If that was one pupil on two devices, "
                "tick the box to delete those games."
            )
        )
    name, variant, removed, old_name = kept.name, kept.variant, kept.removed, double.name
    self_named, place = kept.self_named and double.self_named, kept.place or double.place
    group = kept.group or double.group
    # An open socket knows its pupil by id, so the row whose device is in use must survive.
    claimed = Attendance.objects.filter(pupil__in=[kept, double]).exclude(token="")
    if (newest := claimed.order_by("online_until").last()) and newest.pupil_id == double.pk:
        kept, double = double, kept
    for attendance in list(double.attendances.order_by("lesson_id")):
        _merge_attendance(attendance, kept)
    delete_games(games_between(kept, double))
    for role in ("first", "second", "entered_by"):
        for games in (Match.objects, MatchVersion.objects):
            games.filter(**{role: double}).update(**{role: kept})
    rules = (Conjecture.objects.filter(late=late) for late in (False, True))
    votes = (Prediction.objects.filter(again=again) for again in (False, True))
    for answers in (*votes, *rules):
        answered = list(answers.filter(pupil=kept).values_list("round", flat=True))
        answers.filter(pupil=double).exclude(round__in=answered).update(pupil=kept)
    _merge_answers(kept, double)
    # Undoing an upload deletes the pupils that it alone brought.
    for upload in Upload.objects.filter(new_pupils=kept).exclude(new_pupils=double):
        upload.new_pupils.remove(kept)
    kept.remember_names(double)
    double.delete()
    kept.name, kept.variant, kept.removed, kept.self_named = name, variant, removed, self_named
    kept.place, kept.group = place, group
    _renumber(kept)
    if len(alone := ClassNames(kept.school_class).matching(old_name)) == 1:
        alone[0].remember_names()
        _renumber(alone[0])


def _merge_answers(kept: Pupil, double: Pupil) -> None:
    """Gives `kept` one answer to each question: from a device if there is one, and the earlier."""
    first: dict[tuple[int, int], int] = {}
    answers = Answer.objects.filter(pupil__in=[kept, double])
    for answer in sorted(answers, key=lambda each: (each.is_from_paper, each.created_at)):
        first.setdefault((answer.quiz_id, answer.number), answer.pk)
    answers.exclude(pk__in=first.values()).delete()
    answers.update(pupil=kept)


def _renumber(pupil: Pupil) -> None:
    """Saves the pupil with the lowest number that is free: Sasha (2) may become Sasha."""
    pupil.namesake = free_number(ClassNames(pupil.school_class, without=pupil), pupil.name)
    pupil.save()
    refresh_screens(pupil)


def _merge_attendance(attendance: Attendance, kept: Pupil) -> None:
    """Gives `kept` this attendance, or keeps theirs if its device was heard from later."""
    if other := kept.attendances.filter(lesson=attendance.lesson_id).first():
        stale, attendance = sorted(
            (attendance, other), key=lambda each: (each.is_claimed, each.online_until)
        )
        leave(stale)
        stale.delete()
    Attendance.objects.filter(pk=attendance.pk).update(pupil=kept)


@transaction.atomic
def delete_pupil(pupil: Pupil) -> None:
    """The name goes for good, and with it every game, vote, rule and answer of the pupil."""
    lock_pupils(pupil)
    for attendance in in_open_lessons(pupil):
        leave(attendance)
        bus.screens_changed(attendance.lesson_id)
    delete_games(Match.objects.filter(played_by(pupil)))
    pupil.delete()
