from asyncio import wrap_future

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from experiments.accounts.services import keeps_backups
from experiments.backups import selectors, services
from experiments.backups.forms import UploadForm
from experiments.errors import RefusedError
from experiments.live.consumers import user_of_session
from experiments.live.workers import Batch, screen_worker
from experiments.web import backing_up
from experiments.web.access import teacher_of
from experiments.web.downloads import attachment
from experiments.web.refusals import refusal_shown
from experiments.web.repeats import safe_to_repeat
from nimclass.host import retention
from nimclass.host.datadir import KeptBackup
from nimclass.host.guards import Scope

_keepers: Batch[str | None, bool] = Batch(
    screen_worker, lambda keys: [keeps_backups(user_of_session(key)) for key in keys]
)


def _require_first_teacher(request: HttpRequest) -> None:
    if not keeps_backups(teacher_of(request)):
        raise PermissionDenied


async def is_from_keeper(scope: Scope) -> bool:
    """Asked before Django sees a large request, so that nobody else can fill the disk."""
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    key = cookies.get(settings.SESSION_COOKIE_NAME)
    return await wrap_future(_keepers.submit(key))


@safe_to_repeat  # a receipt would read the whole file into memory
def backups(request: HttpRequest) -> HttpResponse:
    _require_first_teacher(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with refusal_shown(form, "file"):
            file = form.cleaned_data["file"]
            return redirect("backup-restore", services.receive(file.name, file.file).name)
    context = {
        "form": form,
        "kept": settings.DATA_DIR.backups(),
        "days": retention.KEPT_FOR.days,
        "is_saving": bool(backing_up.unfinished),
    }
    return render(request, "backups/backups.html", context)


@require_GET
def download(request: HttpRequest) -> HttpResponse:
    _require_first_teacher(request)
    with refusal_shown(request):
        return attachment(services.new_backup(), f"nimclass-{timezone.localdate()}.zip")
    return redirect("backups")


def _kept(name: str) -> KeptBackup:
    if found := [each for each in settings.DATA_DIR.backups() if each.path.name == name]:
        return found[0]
    raise RefusedError(_("That backup is no longer on this computer."))


def restore(request: HttpRequest, name: str) -> HttpResponse:
    _require_first_teacher(request)
    with refusal_shown(request):
        path = _kept(name).path
        if request.method != "POST":
            return render(request, "backups/restore.html", {"preview": selectors.preview(path)})
        services.restore_while_serving(path)
        messages.success(request, _("The backup is restored."))
        return redirect("home")
    return redirect("backups")


@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponse:
    _require_first_teacher(request)
    with refusal_shown(request), settings.DATA_DIR.plain_errors():
        _kept(name).delete()
        messages.success(request, _("The backup is deleted."))
    return redirect("backups")
