from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from experiments.home.forms import NewLessonForm
from experiments.home.services import open_lesson
from experiments.models import Lesson, SchoolClass, Step
from experiments.questions.services import add_warm_up, set_questions
from experiments.web.access import attendance_of, is_limited, teacher_of
from experiments.web.refusals import refusal_shown

RECENT_LESSONS = 8


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "joining/code.html", {"attendance": attendance_of(request)})
    teacher = teacher_of(request)
    own = Lesson.objects.open_to(teacher).select_related("school_class")
    classes = SchoolClass.objects.open_to(teacher).filter(simulated=False)
    context = {
        "lessons": own.annotate(games=Count("rounds__matches")).order_by("-id")[:RECENT_LESSONS],
        "classes": classes.annotate(size=Count("pupils"))
        .select_related("teacher")
        .order_by("name", "id"),
        "is_limited": is_limited(teacher),
    }
    return render(request, "home/teacher.html", context)


def new_lesson(request: HttpRequest) -> HttpResponse:
    teacher = teacher_of(request)
    form = NewLessonForm(teacher, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        data = form.cleaned_data
        school_class = data["class_id"] or data["school_class"]
        with refusal_shown(form):
            plan = form.chosen_plan()
            lesson = open_lesson(
                teacher, school_class, plan, data["no_phones"], data["pupils"] or 0
            )
            # The lesson opens even if it cannot have its questions, and its page says why.
            if exit_set := data["exit_set"] or plan.exit_set_json:
                with refusal_shown(request):
                    set_questions(lesson, Step.EXIT, exit_set)
            if data["warm_up"]:
                with refusal_shown(request):
                    add_warm_up(lesson)
            return redirect("lesson", lesson.pk)
    context = {"form": form, "classes": form.classes.select_related("teacher")}
    return render(request, "home/new_lesson.html", context)
