"""Uploading a records file: its preview, the teacher's choice, and undoing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from experiments.paper.forms.upload import RecordsFileForm
from experiments.paper.selectors.uploads import plan_import, same_file, uploads_of
from experiments.paper.services import uploads
from experiments.web.access import own_lesson, require_owner, teacher_of
from experiments.web.repeats import safe_to_repeat
from nimclass.errors import NimclassError


def upload(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """A file that comes with no preview's ticks has its new rows added."""
    lesson = own_lesson(request, lesson_id)
    context = {"lesson": lesson, "form": RecordsFileForm(), "uploads": uploads_of(lesson)}
    if request.method == "POST":
        try:
            data, name = RecordsFileForm(request.POST, request.FILES).content_and_name()
            imported = uploads.import_file(
                lesson, data, name, _ticks(request.POST), teacher_of(request)
            )
        except NimclassError as error:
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
        plan = plan_import(lesson, data, teacher)
    except NimclassError as error:
        return render(request, "web/_refusal.html", {"error": error})
    context = {"lesson": lesson, "plan": plan, "same": same_file(lesson, data, teacher)}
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
    add, correct = (
        [int(row[:9]) for row in data.getlist(field) if row.isdecimal()]
        for field in ("add", "correct")
    )
    return uploads.Ticks(str(data["seen"]), add, correct) if "seen" in data else None


def _said(imported: uploads.Imported) -> str:
    added, corrected, left_out = imported
    texts = [ngettext("%(n)d game was added.", "%(n)d games were added.", added) % {"n": added}]
    if corrected:
        texts = texts if added else []
        texts.append(_("Games corrected: %(n)d.") % {"n": corrected})
    if left_out:
        texts.append(_("Rows left out: %(n)d.") % {"n": left_out})
    return " ".join(texts)
