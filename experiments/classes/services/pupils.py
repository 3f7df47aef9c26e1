"""The pupils of a class."""

from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames
from experiments.errors import RefusedError
from experiments.live import bus
from experiments.models import Attendance, Conjecture, Lesson, Pupil, SchoolClass
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.models.locking import lock_attendance, lock_class, lock_lesson
from experiments.play.services.devices import leave
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name


class NameInUseError(RefusedError):
    """The two may be one pupil, or namesakes: the teacher must say."""

    def __init__(self, holder: Pupil) -> None:
        super().__init__(_("The class already has a pupil with this name."))
        self.holder = holder


def enrol(school_class: SchoolClass, names: ClassNames, name: str, self_named: bool) -> Pupil:
    """Adds a pupil, as a namesake if need be. `names` were read after the class was locked."""
    name = checked_name(name)
    refuse_if_too_many(len(names.pupils) + 1)
    number = free_number(names, name)
    return Pupil.objects.create(
        school_class=school_class, name=name, namesake=number, self_named=self_named
    )


@transaction.atomic
def rename_pupil(pupil: Pupil, name: str, namesake: bool = False) -> None:
    """Raises NameInUseError for another pupil's name, unless this is a true namesake."""
    name = checked_name(name)
    lock_class(pupil.school_class)
    pupil.remember_names()
    others = ClassNames(pupil.school_class, without=pupil)
    holders = others.matching(name)
    if name_key(name) != pupil.key:
        if holders and not namesake:
            raise NameInUseError(others.find(name) or holders[0])
        pupil.namesake = free_number(others, name)
    pupil.name, pupil.self_named = name, False
    pupil.save()
    refresh_screens(pupil)


@transaction.atomic
def remove_from_lesson(attendance: Attendance) -> None:
    """Ends the pupil's game, and keeps them out of this lesson alone."""
    leave(attendance)
    Attendance.objects.filter(pk=attendance.pk).update(removed=True)
    rules = Conjecture.objects.filter(pupil=attendance.pupil_id, round__lesson=attendance.lesson_id)
    rules.update(shown=False)


@transaction.atomic
def readmit_to_lesson(attendance: Attendance) -> None:
    lock_attendance(attendance)
    Attendance.objects.filter(pk=attendance.pk).update(removed=False)
    Pupil.objects.filter(pk=attendance.pupil_id).update(removed=False)
    bus.lesson_changed(attendance.lesson_id)


@transaction.atomic
def remove_pupil(pupil: Pupil) -> None:
    """Keeps the pupil out of every lesson, until readmitted."""
    for attendance in in_open_lessons(pupil):
        leave(attendance)
    pupil.removed = True
    pupil.save(update_fields=["removed"])


@transaction.atomic
def readmit_pupil(pupil: Pupil) -> None:
    for attendance in in_open_lessons(pupil):
        readmit_to_lesson(attendance)
    pupil.removed = False
    pupil.save(update_fields=["removed"])


def refuse_if_too_many(pupils: int) -> None:
    if pupils > MAX_CLASS_SIZE:
        raise RefusedError(
            _("The class is full: the limit is %(most)d.") % {"most": MAX_CLASS_SIZE}
        )


def free_number(names: ClassNames, name: str) -> int:
    """The lowest number with which a pupil of this name would not show like any of `names`."""
    return next(n for n in count(1) if not names.find(str(Pupil(name=name, namesake=n))))


def in_open_lessons(pupil: Pupil) -> list[Attendance]:
    return list(pupil.attendances.filter(lesson__closed=False).order_by("lesson_id"))


def lock_pupils(*pupils: Pupil) -> None:
    """Locks their class's lessons and then the class, in the order in which joining does."""
    school_class = pupils[0].school_class
    for lesson in Lesson.objects.filter(school_class=school_class).order_by("id"):
        lock_lesson(lesson)
    lock_class(school_class)
    if Pupil.objects.filter(pk__in=[pupil.pk for pupil in pupils]).count() < len(pupils):
        raise RefusedError(_("This name has been merged or deleted."))
    for pupil in pupils:
        pupil.refresh_from_db()


def refresh_screens(pupil: Pupil) -> None:
    for attendance in in_open_lessons(pupil):
        bus.screens_changed(attendance.lesson_id)


def checked_name(name: str) -> str:
    name = tidy_name(name)
    if not name:
        raise RefusedError(_("The name is empty."))
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError(
            _("The name is too long: the limit is %(most)d.") % {"most": MAX_NAME_LENGTH}
        )
    return name
