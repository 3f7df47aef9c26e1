"""Getting into a lesson with a name alone."""

import secrets

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames
from experiments.classes.services.pupils import enrol
from experiments.errors import RefusedError
from experiments.live import bus
from experiments.models import Attendance, Lesson, Pupil
from experiments.models.locking import lock_attendance, lock_class, lock_lesson
from experiments.play.selectors.devices import guest_of
from experiments.play.services.devices import leave, stop_sharing
from experiments.play.services.pairing import leave_table
from experiments.play.services.presence import ONLINE_FOR
from experiments.web.access import device_key
from nimclass.records.names import name_key


class NameTakenError(RefusedError):
    """The pupil may be a namesake, or may need the teacher to move or readmit the name."""

    holder: Attendance | None = None  # who has the name, unless it is removed


class GameInPlayError(RefusedError):
    """What was asked would end a game."""


@transaction.atomic
def join(lesson: Lesson, who: str | Pupil, namesake: bool = False, browser: str = "") -> Attendance:
    """Claims a typed name, or one from the class list, for a new device.

    `browser` is a secret of the browser that asks. With it, asking twice does no harm.
    """
    browser = browser or secrets.token_hex()
    token = _token(lesson, who, browser)
    lock_lesson(lesson)
    present = list(lesson.attendances.all())
    attendance = next((each for each in present if each.token == token), None)
    if not attendance:
        _refuse_if_full()
        attendance = _claim(lesson, present, who, namesake)
    attendance.token = token
    _put_on_device(attendance, device_key(browser))
    attendance.online_until = timezone.now() + ONLINE_FOR
    attendance.save()
    return attendance


def _token(lesson: Lesson, who: str | Pupil, browser: str) -> str:
    key = who.key if isinstance(who, Pupil) else name_key(who)
    return salted_hmac(__name__, f"{browser} {lesson.pk} {key}", algorithm="sha256").hexdigest()


def ask_for_name(attendance: Attendance, browser: str) -> None:
    """Asks the teacher to move a claimed name to this browser, which `join` then admits."""
    token = _token(attendance.lesson, attendance.pupil, browser)
    Attendance.objects.filter(pk=attendance.pk).update(asking_token=token)
    bus.lesson_changed(attendance.lesson_id)


@transaction.atomic
def share_device(
    host: Attendance, who: str | Pupil, namesake: bool = False, end_games: bool = True
) -> Attendance:
    """From now on these two play each other, on the host's device.

    Without `end_games`, raises GameInPlayError if either of them is in a game.
    """
    lock_attendance(host)
    guest = guest_of(host)
    if guest and (
        who == guest.pupil or (isinstance(who, str) and name_key(who) == guest.pupil.key)
    ):
        return guest
    guest = _claim(host.lesson, list(host.lesson.attendances.all()), who, namesake)
    if not end_games and any(each.match and each.match.in_play for each in (host, guest)):
        raise GameInPlayError(
            _("If you start sharing this device now, it will count as unfinished.")
        )
    stop_sharing(host)
    guest.host = host
    _put_on_device(guest, host.device)
    guest.save()
    stop_sharing(guest)
    leave_table(guest)
    leave_table(host)
    return guest


@transaction.atomic
def move_on(earlier: Attendance, attendance: Attendance) -> None:
    """The device leaves one lesson for another, and keeps its right to the first one's games."""
    # The browser may have changed its secret.
    lock_lesson(earlier.lesson)
    Attendance.objects.filter(device=earlier.device).update(device=attendance.device)
    leave(earlier)


def refuse_unless_admitting(lesson: Lesson) -> None:
    if lesson.closed:
        raise RefusedError(_("This lesson is over, so nobody can join it."))
    if lesson.is_idle:
        raise RefusedError(
            _(
                "Nothing has happened in this lesson for 12 hours, so its code is switched off. "
                "It will work again when the teacher opens the lesson."
            )
        )


def _refuse_if_full() -> None:
    most = settings.MOST_PUPILS_ONLINE
    if most and Attendance.objects.filter(online_until__gt=timezone.now()).count() >= most:
        raise RefusedError(
            _(
                "The teacher’s computer is full: it holds %(most)s pupils at once. "
                "Ask a classmate to press “Two of us on this device”."
            )
            % {"most": most}
        )


def _put_on_device(attendance: Attendance, device: str) -> None:
    """The teacher's leave to see earlier lessons does not pass to another device."""
    if attendance.device != device:
        attendance.device, attendance.sees_earlier = device, False


def _claim(
    lesson: Lesson, present: list[Attendance], who: str | Pupil, namesake: bool
) -> Attendance:
    """The pupil's attendance, perhaps unsaved, if it is free. `present` are the locked lesson's."""
    refuse_unless_admitting(lesson)
    pupil = who if isinstance(who, Pupil) else _pupil_called(lesson, who, namesake)
    attendance = next((each for each in present if each.pupil_id == pupil.pk), None)
    if pupil.removed or (attendance and attendance.removed):
        raise NameTakenError(_("The teacher has removed this name. Ask them to let you back in."))
    if attendance and attendance.is_claimed:
        taken = NameTakenError(_("This name has already joined, on another device or browser."))
        taken.holder = attendance
        raise taken
    lesson.active_at = timezone.now()
    lesson.save(update_fields=["active_at"])
    bus.lesson_changed(lesson.pk)
    if attendance is None:
        attendance = Attendance(number=present[-1].number + 1 if present else 1)
    attendance.lesson, attendance.pupil, attendance.asking_token = lesson, pupil, ""
    return attendance


def _pupil_called(lesson: Lesson, name: str, namesake: bool) -> Pupil:
    lock_class(lesson.school_class)
    names = ClassNames(lesson.school_class)
    known = names.matching(name)
    admitted = [pupil for pupil in known if not pupil.removed] or known[:1]
    if namesake or not known:
        return enrol(lesson.school_class, names, name, self_named=True)
    if len(admitted) > 1:
        raise RefusedError(_("Several pupils here have this name. Tap yours in the list."))
    return admitted[0]
