"""A pupil answers the lesson's questions, one to a page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from experiments.models import Attendance, Pupil
from experiments.play.selectors.devices import pupils_at
from experiments.play.services import presence
from experiments.questions.forms import AnswerForm
from experiments.questions.selectors.asking import PupilAnswers, current_quiz
from experiments.questions.services import refuse_unless_asked, save_answer
from experiments.web.access import pupil_required
from experiments.web.refusals import refusal_shown
from nimclass.errors import NimclassError
from nimclass.problems import Problem
from nimclass.rules import check_start


@never_cache
@pupil_required
def answer(request: HttpRequest, attendance: Attendance) -> HttpResponse:
    """The next question of the pupil at this device, or of the one of two whom `?pupil=` names."""
    lesson, pupils = attendance.lesson, pupils_at(attendance)
    named = request.GET.get("pupil")
    pupil = next((each for each in pupils if named in (None, str(each.pk))), None)
    if pupil is None:
        return redirect("play")
    presence.seen([attendance])
    if request.method == "POST":
        return _take_answer(request, attendance, pupil)
    quiz = current_quiz(lesson) if lesson.is_asking else None
    if quiz is None or (number := (sheet := PupilAnswers(quiz, pupil)).next_number) is None:
        return redirect("play")
    if request.method == "HEAD":  # the open page, asking whether the class has moved on
        return HttpResponse()
    return _page(request, sheet, number, AnswerForm(sheet.problem(number), None))


def _take_answer(request: HttpRequest, attendance: Attendance, pupil: Pupil) -> HttpResponse:
    """The form names its question, since it may come from an old page."""
    onwards = redirect(f"{reverse('answer')}?pupil={pupil.pk}")
    asked = {
        f"{quiz.pk}-{number}": (PupilAnswers(quiz, pupil), number)
        for quiz in attendance.lesson.quizzes.all()
        for number in range(1, quiz.size + 1)
    }
    changed = _("The question has changed, so your answer was not counted. Answer this one.")
    if (found := asked.get(request.POST.get("question", ""))) is None:
        messages.warning(request, changed)
        return onwards
    sheet, number = found
    form = AnswerForm(sheet.problem(number), request.POST)
    if request.POST.get("start") != form.problem.start_text:
        messages.warning(request, changed)
        return onwards
    with refusal_shown(request):
        if not form.is_valid():
            refuse_unless_asked(sheet.quiz, number)  # or the page would show it before its time
            return _page(request, sheet, number, form)
        first = save_answer(sheet.quiz, pupil, number, form.problem, **form.cleaned_data)
        attendance.lesson.note_activity()
        if {"winner": first.winner, "written": first.written} != form.cleaned_data:
            messages.info(request, _("You had answered already. Your first answer counts."))
    return onwards


def _page(request: HttpRequest, sheet: PupilAnswers, number: int, form: AnswerForm) -> HttpResponse:
    context = {
        "sheet": sheet,
        "number": number,
        "form": form,
        "problem": form.problem,
        "board": _board(form.problem),
    }
    return render(request, "questions/answer.html", context)


def _board(problem: Problem) -> dict[str, object] | None:
    """The start for the page's board. None where it cannot be played, so the answer is typed."""
    if problem.exam:
        return None
    try:
        check_start(problem.card.rules, problem.card.heaps)
    except NimclassError:
        return None
    offers = problem.start.offers if problem.asks_for_move else []
    return {"heaps": problem.card.heaps, "offers": offers}
