"""The names that a pupil is offered on joining, and the lesson that a code leads to."""

from experiments.classes.selectors import ClassNames
from experiments.models import Attendance, Lesson, Pupil


def lesson_with_code(code: str) -> Lesson | None:
    """Real pupils cannot join a simulated class."""
    found = (
        Lesson.objects.select_related("school_class").filter(code=code) if code.isdigit() else ()
    )
    return next((lesson for lesson in found if not lesson.school_class.simulated), None)


def free_names(lesson: Lesson) -> list[Pupil]:
    """The pupils whose names can be tapped."""
    present = lesson.attendances.order_by().values_list("pupil", "token", "host", "removed")
    taken = {pupil_id for pupil_id, *claims in present if any(claims)}
    pupils = Pupil.objects.filter(school_class=lesson.school_class_id)
    free = [pupil for pupil in pupils if pupil.pk not in taken and not pupil.removed]
    # A name that was typed and at once removed is likely to be rude. It can still be typed.
    if not (typed := [pupil for pupil in free if pupil.self_named]):
        return free
    removals = set(Attendance.objects.filter(pupil__in=typed).values_list("pupil", "removed"))
    return [p for p in free if (p.pk, True) not in removals or (p.pk, False) in removals]


def may_be_meant(lesson: Lesson, name: str) -> list[Pupil]:
    """Those to choose from, if the typed name is that of several pupils or only like some."""
    names = ClassNames(lesson.school_class)
    called = names.matching(name)
    if len(called) == 1:
        return []
    return [pupil for pupil in called or names.alike(name) if not pupil.removed]


def taken_names(lesson: Lesson) -> list[Pupil]:
    """Those who have joined, and may come again from another address or browser."""
    present = lesson.attendances.exclude(token="", host=None)
    return list(Pupil.objects.filter(pk__in=present.values("pupil")))
