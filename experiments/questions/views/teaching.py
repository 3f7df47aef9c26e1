"""The teacher's page of a lesson's questions: choosing them, and the marks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.models import Step
from experiments.models.locking import locked
from experiments.models.questions import HOMEWORK
from experiments.problems.sheets import class_sheets
from experiments.problems.views.worksheet import printed
from experiments.questions import services
from experiments.questions.forms import ExitSetForm, PaperMarksForm
from experiments.questions.selectors.marks import MarkTable
from experiments.questions.selectors.missed import lesson_before
from experiments.web.access import own_lesson, require_owner, teacher_of
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen


def overview(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """A POST holds paper marks for the exit questions."""
    lesson, teacher = own_lesson(request, lesson_id), teacher_of(request)
    tables = {quiz.step: MarkTable(quiz) for quiz in lesson.quizzes.all()}
    table, marks = tables.get(Step.EXIT), None
    if request.method == "POST" and request.POST.get("quiz") != str(table and table.quiz.pk):
        messages.error(request, _("The questions were changed, so these marks were not saved."))
        return redirect("lesson-questions", lesson_id)
    seen = Seen(table.on_paper if table else {}, request)
    if table:
        marks = PaperMarksForm(table, request.POST or None)
        if marks.is_valid():
            with refusal_shown(marks):
                is_owner = lesson.school_class.is_owned_by(teacher)
                services.save_paper_marks(table.quiz, marks.entered, seen, may_erase=is_owner)
                messages.success(request, _("The marks are saved."))
                return redirect("lesson-questions", lesson_id)
            for key in seen.newer:
                marks.add_error(key, _("Marked elsewhere"))
    current = table.quiz.set_json if table else None
    context = {
        "lesson": lesson,
        "exit": table,
        "marks": marks,
        "choice": ExitSetForm(teacher, None, current),
        "seen": seen,
        "warm_up": tables.get(Step.WARM_UP),
        "homework": [MarkTable(quiz) for quiz in lesson.quizzes.filter(step=HOMEWORK)],
        "last_lesson": lesson_before(lesson),
    }
    return render(request, "questions/overview.html", context)


def worksheet(request: HttpRequest, lesson_id: int, is_key: bool = False) -> HttpResponse:
    """The lesson's own copy of its exit questions, on paper."""
    lesson = own_lesson(request, lesson_id)
    if quiz := lesson.quizzes.filter(step=Step.EXIT).first():
        dealt = class_sheets(quiz.problem_set, lesson.school_class)
        context = {"lesson": lesson, "school_class": lesson.school_class}
        return printed(request, quiz.problem_set, dealt, is_key, context)
    return redirect("lesson-questions", lesson_id)


@require_POST
def choose(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    asked = lesson.quizzes.filter(step=Step.EXIT).values_list("set_json", flat=True)
    form = ExitSetForm(teacher_of(request), request.POST, asked.first())
    if form.is_valid():
        with refusal_shown(request), locked(lesson):
            now = {"questions": asked.first()}
            refusal = _("Other questions were chosen after you opened the page. Here they are.")
            if now["questions"] != form.cleaned_data["exit_set"]:
                Seen(now, request).check(now, refusal)
            services.set_questions(lesson, Step.EXIT, form.cleaned_data["exit_set"])
            messages.success(request, _("The lesson will end with these questions."))
    else:
        messages.error(request, str(form.errors["exit_set"][0]))
    return redirect("lesson-questions", lesson_id)


@require_POST
def warm_up(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    with refusal_shown(request):
        services.add_warm_up(lesson)
    return redirect("lesson-questions", lesson_id)


@require_POST
def remove(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    with_answers = "with_answers" in request.POST
    if with_answers:
        require_owner(request, lesson.school_class)
    for quiz in lesson.quizzes.all():
        if str(quiz.pk) == request.POST.get("quiz"):
            with refusal_shown(request):
                services.remove_quiz(quiz, with_answers)
    return redirect("lesson-questions", lesson_id)
