"""Parting a pupil from a device."""

from django.db import transaction
from django.utils import timezone

from experiments.live import bus
from experiments.models import Attendance
from experiments.models.locking import lock_attendance
from experiments.play.services.pairing import leave_table


@transaction.atomic
def release(attendance: Attendance) -> None:
    """Frees the name for another device. The game waits for the pupil there."""
    lock_attendance(attendance)
    if attendance.host:
        stop_sharing(attendance.host)
    attendance.token, attendance.waiting_since = "", None
    attendance.online_until = timezone.now()
    attendance.save(update_fields=["token", "waiting_since", "online_until"])
    bus.screens_changed(attendance.lesson_id, [attendance.pupil_id])


@transaction.atomic
def answer_request(attendance: Attendance, asked: str, is_allowed: bool) -> None:
    """Gives the name to the device that asks for it, if that is still the one that had `asked`."""
    lock_attendance(attendance)
    if (token := attendance.asking_token) and asked == attendance.request_key:
        if is_allowed and not attendance.removed:
            release(attendance)
            attendance.token = token
        attendance.asking_token = ""
        attendance.save(update_fields=["token", "asking_token"])
        bus.lesson_changed(attendance.lesson_id)


def show_earlier_lessons(attendance: Attendance, shown: bool) -> None:
    """Lets the device that has this name now open the pupil's earlier lessons, or stops it."""
    Attendance.objects.filter(pk=attendance.pk).update(sees_earlier=shown)
    bus.lesson_changed(attendance.lesson_id)


@transaction.atomic
def leave(attendance: Attendance) -> None:
    """The pupil is gone: their game ends as unfinished, and their name is free."""
    stop_sharing(attendance)
    leave_table(attendance)
    release(attendance)


@transaction.atomic
def stop_sharing(host: Attendance) -> None:
    lock_attendance(host)
    if Attendance.objects.filter(host=host).exists():
        leave_table(host)
        Attendance.objects.filter(host=host).update(host=None, match=None)
        bus.screens_changed(host.lesson_id, [host.pupil_id])
