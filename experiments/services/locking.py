"""Whatever changes who plays whom first locks the lesson, so that nobody is paired twice."""

from experiments.models import Attendance, Lesson, SchoolClass


def lock_class(school_class: SchoolClass) -> None:
    """Inside a transaction: a form that is sent twice waits here, and then finds its work done."""
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)


def lock_lesson(lesson: Lesson) -> None:
    """Inside a transaction. It also brings `lesson` up to date."""
    lesson.refresh_from_db(from_queryset=Lesson.objects.select_for_update(no_key=True))


def lock_attendance(attendance: Attendance) -> None:
    """Locks the pupil's lesson, and brings both up to date."""
    lesson = attendance.lesson
    lock_lesson(lesson)
    attendance.refresh_from_db(from_queryset=Attendance.objects.select_related("match"))
    attendance.lesson = lesson
