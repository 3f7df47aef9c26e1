"""What the lesson's screens show of its questions."""

import re

from django import template
from django.contrib.auth.models import User
from django.db.models import QuerySet

from experiments.models import Answer, Attendance, Lesson
from experiments.play.selectors.devices import pupils_at
from experiments.questions.forms import PaperMarksForm
from experiments.questions.selectors import marks
from experiments.questions.selectors.asking import PupilAnswers, current_quiz, marked_sheets
from nimclass.rules.position import format_heaps

LESSONS_OFFERED = 5

register = template.Library()
register.simple_tag(current_quiz)
register.simple_tag(marked_sheets)
register.simple_tag(marks.progress_of)
register.simple_tag(marks.scores_of)
register.filter(PaperMarksForm.field_for)


@register.filter
def move_text(answer: Answer) -> str:
    """What the pupil's move leaves, as positions are written: (2, 4), or (4, 2) {*2}."""
    numbers, brace, operation = answer.written.partition("{")
    heaps = answer.problem.card.rules.laid_out(list(map(int, re.findall("[0-9]+", numbers))))
    return f"{format_heaps(heaps)} {brace}{operation}".strip()


@register.simple_tag
def sheets_at(attendance: Attendance) -> list[PupilAnswers]:
    """The current quiz, for each pupil at this device."""
    quiz = current_quiz(attendance.lesson)
    return [PupilAnswers(quiz, pupil) for pupil in pupils_at(attendance)] if quiz else []


@register.simple_tag
def latest_lessons(teacher: User) -> QuerySet[Lesson]:
    real = Lesson.objects.open_to(teacher).filter(school_class__simulated=False)
    return real.select_related("school_class").order_by("-id")[:LESSONS_OFFERED]
