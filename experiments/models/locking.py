"""Whatever changes who plays whom first locks the lesson, so that nobody is paired twice."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from experiments.models import Attendance, Lesson, SchoolClass

M = TypeVar("M", bound=Model)


def lock_class(school_class: SchoolClass) -> None:
    """Locks the class's row until the transaction ends, so that a repeated form waits."""
    if not lock_rows(SchoolClass.objects.filter(pk=school_class.pk)):
        raise SchoolClass.DoesNotExist


def lock_lesson(lesson: Lesson) -> None:
    """Locks the lesson's row until the transaction ends, and reloads `lesson`."""
    _lock_and_reload(lesson)


@contextmanager
def locked(row: Model) -> Iterator[None]:
    """A transaction in which this row is locked, and reloaded."""
    with transaction.atomic():
        _lock_and_reload(row)
        yield


def _lock_and_reload(row: Model) -> None:
    row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update(no_key=True))


def lock_attendance(attendance: Attendance) -> None:
    """Locks the pupil's lesson, and brings both up to date."""
    lesson = attendance.lesson
    lock_lesson(lesson)
    attendance.refresh_from_db(from_queryset=Attendance.objects.select_related("match"))
    attendance.lesson = lesson


def lock_rows(rows: QuerySet[Any]) -> list[int]:
    """Locks them in the order of their ids, against deadlock, and returns the ids."""
    locked = rows.select_for_update(no_key=True, of=["self"]).order_by("pk")
    return list(locked.values_list("pk", flat=True))


def update_rows(model: type[M], rows: Iterable[M], fields: Collection[str]) -> None:
    """As `bulk_update`, whose statement takes far longer to build. The rows must be locked."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
