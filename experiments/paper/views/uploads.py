"""Uploading a records file: its preview, the teacher's choice, and undoing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from experiments.models import Lesson
from experiments.paper.forms.upload import RecordsFileForm
from experiments.paper.selectors.uploads import plan_import, same_file, uploads_of
from experiments.paper.services import uploads
from experiments.web.access import own_lesson, require_owner, teacher_of
from experiments.web.repeats import safe_to_repeat
from nimclass.errors import NimclassError


def upload(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """A file that comes with no preview's ticks has its new rows added."""
    lesson = own_lesson(request, lesson_id)
    form = RecordsFileForm(initial={"text": request.POST.get("text")})
    context = {"lesson": lesson, "form": form, "uploads": uploads_of(lesson)}
    if request.method == "POST":
        try:
            data, name = RecordsFileForm(request.POST, request.FILES).content_and_name()
            imported = uploads.import_file(
                lesson,
                data,
                name,
                _ticks(request.POST),
                teacher_of(request),
                _choices(request.POST),
            )
        except NimclassError as error:
            if request.POST.get("text"):  # its preview takes the error's place at once
                messages.error(request, str(error))
            return render(request, "paper/upload.html", {**context, "error": error})
        messages.success(request, _said(imported))
        return redirect("paper-upload", lesson_id)
    return render(request, "paper/upload.html", context)


@safe_to_repeat
@require_POST
def preview(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson, teacher = own_lesson(request, lesson_id), teacher_of(request)
    try:
        data, _name = RecordsFileForm(request.POST, request.FILES).content_and_name()
        plan = plan_import(lesson, data, teacher, _choices(request.POST))
    except NimclassError as error:
        return render(request, "web/_refusal.html", {"error": error})
    context = {"lesson": lesson, "plan": plan, "same": same_file(lesson, plan.digest, teacher)}
    if plan.home:
        context["made_for"] = Lesson.objects.open_to(teacher).filter(pk__in=plan.home.other_lessons)
    return render(request, "paper/_file_preview.html", context)


@require_POST
def undo(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    require_owner(request, lesson.school_class)
    for upload in lesson.uploads.all():
        if str(upload.pk) == request.POST.get("upload"):
            uploads.undo_upload(upload)
    messages.success(request, _("The upload is undone."))
    return redirect("paper-upload", lesson_id)


def _ticks(data: QueryDict) -> uploads.Ticks | None:
    ticked = (
        [int(row[:9]) for row in data.getlist(field) if row.isdecimal()]
        for field in ("add", "correct", "answers")
    )
    return uploads.Ticks(str(data["seen"]), *ticked) if "seen" in data else None


def _choices(data: QueryDict) -> dict[str, str]:
    """The lists in the preview of texts from home."""
    return {key.removeprefix("home-"): str(data[key]) for key in data if key.startswith("home-")}


def _said(imported: uploads.Imported) -> str:
    added, corrected, left_out, answers, labelled, refused = imported
    others = {
        _("Games corrected: %(n)d."): corrected,
        _("Answers added: %(n)d."): answers,
        _("Saved games that got the file's own columns: %(n)d."): labelled,
        _("Refused, as the preview said: %(n)d."): refused,
    }
    texts = [text % {"n": n} for text, n in others.items() if n]
    if added or not texts:
        texts.insert(
            0, ngettext("%(n)d game was added.", "%(n)d games were added.", added) % {"n": added}
        )
    if left_out:
        texts.append(_("Rows left out: %(n)d.") % {"n": left_out})
    return " ".join(texts)
