from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from experiments.accounts.services import keeps_backups
from experiments.backups import selectors, services
from experiments.backups.forms import UploadForm
from experiments.web.access import teacher_of
from experiments.web.downloads import attachment
from experiments.web.refusals import refusal_shown
from nimclass.host import retention
from nimclass.host.guards import MAX_REQUEST_MEGABYTES


def _require_first_teacher(request: HttpRequest) -> None:
    if not keeps_backups(teacher_of(request)):
        raise PermissionDenied


@never_cache
def backups(request: HttpRequest) -> HttpResponse:
    _require_first_teacher(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with refusal_shown(form, "file"):
            file = form.cleaned_data["file"]
            return redirect("backup-restore", services.receive(file.name, file.chunks()).name)
    context = {
        "form": form,
        "kept": settings.DATA_DIR.backups(),
        "folder": settings.DATA_DIR.backups_folder,
        "days": retention.KEPT_FOR.days,
        "megabytes": MAX_REQUEST_MEGABYTES,
    }
    return render(request, "backups/backups.html", context)


@require_GET
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    _require_first_teacher(request)
    with refusal_shown(request):
        return attachment(services.new_backup(), f"nimclass-{timezone.localdate()}.zip")
    return redirect("backups")


@never_cache
def restore(request: HttpRequest, name: str) -> HttpResponse:
    _require_first_teacher(request)
    path = next((each.path for each in settings.DATA_DIR.backups() if each.path.name == name), None)
    if path is None:
        raise Http404
    with refusal_shown(request):
        if request.method != "POST":
            return render(request, "backups/restore.html", {"preview": selectors.preview(path)})
        services.restore_while_serving(path)
        messages.success(request, _("The backup is restored."))
        return redirect("home")
    return redirect("backups")
