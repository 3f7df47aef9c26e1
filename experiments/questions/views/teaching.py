"""The teacher's page of a lesson's questions: choosing them, and the marks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from experiments.models import Step
from experiments.problems.selectors import sets_for
from experiments.questions import services
from experiments.questions.forms import ExitSetForm, PaperMarksForm
from experiments.questions.selectors.marks import MarkTable
from experiments.questions.selectors.missed import lesson_before
from experiments.web.access import own_lesson, require_owner, teacher_of
from experiments.web.refusals import refusal_shown


@never_cache
def overview(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """A POST holds paper marks for the exit questions."""
    lesson, teacher = own_lesson(request, lesson_id), teacher_of(request)
    tables = {quiz.step: MarkTable(quiz) for quiz in lesson.quizzes.all()}
    table, marks = tables.get(Step.EXIT), None
    if request.method == "POST" and request.POST.get("quiz") != str(table and table.quiz.pk):
        messages.error(request, _("The questions were changed, so these marks were not saved."))
        return redirect("lesson-questions", lesson_id)
    if table:
        marks = PaperMarksForm(table, request.POST or None)
        if marks.is_valid():
            with refusal_shown(request):
                is_owner = lesson.school_class.is_owned_by(teacher)
                services.save_paper_marks(table.quiz, marks.changed_marks, may_erase=is_owner)
                messages.success(request, _("The marks are saved."))
                return redirect("lesson-questions", lesson_id)
    current = table.quiz.set_json if table else None
    context = {
        "lesson": lesson,
        "exit": table,
        "marks": marks,
        "choice": ExitSetForm(teacher, current=current),
        "set_key": next((key for key, each in sets_for(teacher).items() if each == current), None),
        "warm_up": tables.get(Step.WARM_UP),
        "last_lesson": lesson_before(lesson),
    }
    return render(request, "questions/overview.html", context)


@require_POST
def choose(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    current = lesson.quizzes.filter(step=Step.EXIT).values_list("set_json", flat=True).first()
    form = ExitSetForm(teacher_of(request), request.POST, current)
    if form.is_valid():
        with refusal_shown(request):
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
