"""Whose games, and of which lessons, a pupil's device may open.

Anybody can tap a free name, so a name alone opens only the lesson that was joined under it. Another
lesson opens on the device that was that pupil then, or once the teacher allows it. Nothing opens
across classes: on a school's computer, the same name in another class is another child.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q
from django.http import Http404, HttpRequest

from experiments.models import Attendance, Lesson, Match, Pupil
from experiments.models.matches import played_by
from experiments.web.access import theory_is_open


class OwnLesson(NamedTuple):
    pupil: Pupil
    lesson: Lesson

    @property
    def games(self) -> Q:
        """A filter of matches."""
        return played_by(self.pupil) & Q(round__lesson=self.lesson)

    @property
    def query(self) -> str:
        """The end of an address by which `chosen_lesson` finds this one."""
        return f"?pupil={self.pupil.pk}&lesson={self.lesson.pk}"


def own_lessons(attendance: Attendance) -> list[OwnLesson]:
    """This lesson for each pupil on the device, and then the others that they took part in."""
    here = [attendance, *Attendance.objects.filter(host=attendance).select_related("pupil")]
    others = [own for each in here for own in _other_lessons(each, attendance.device)]
    others.sort(key=lambda own: -own.lesson.pk)
    return [*(OwnLesson(each.pupil, attendance.lesson) for each in here), *dict.fromkeys(others)]


def chosen_lesson(request: HttpRequest, attendance: Attendance) -> OwnLesson:
    """The one that `?pupil=` and `?lesson=` name, or else this lesson. 404 if it is not open."""
    pupil, lesson = request.GET.get("pupil"), request.GET.get("lesson")
    for own in own_lessons(attendance):
        if pupil in (None, str(own.pupil.pk)) and lesson in (None, str(own.lesson.pk)):
            return own
    raise Http404


def may_be_judged(request: HttpRequest, attendance: Attendance, lesson: Lesson) -> bool:
    """Whether the pupil may see the theory's verdict on their games of this lesson.

    What an earlier lesson has shown stays open in the next one, but not during a game or questions.
    """
    if theory_is_open(request):
        return True
    is_playing = attendance.match is not None and attendance.match.in_play
    was_shown = lesson != attendance.lesson and (lesson.closed or lesson.method_revealed)
    return was_shown and not is_playing and not attendance.lesson.is_asking


def _other_lessons(seat: Attendance, device: str) -> Iterator[OwnLesson]:
    games = Match.objects.filter(played_by(seat.pupil)).values("round__lesson")
    answers = seat.pupil.answers.values("quiz__lesson")
    took_part = seat.pupil.school_class.lessons.filter(Q(pk__in=games) | Q(pk__in=answers))
    held = seat.pupil.attendances.filter(device=device)
    for each in {seat, *held}:
        allowed = took_part.filter(**{"pk__lte" if each.sees_earlier else "pk": each.lesson_id})
        yield from (OwnLesson(seat.pupil, lesson) for lesson in allowed.exclude(pk=seat.lesson_id))
