"""Pages for what went wrong. Their template reads no database, which may be the cause."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from experiments.web.access import OwnerOnlyError
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key


def _page(status: int, title: str, advice: str) -> HttpResponse:
    html = render_to_string("web/error.html", {"title": title, "advice": advice})
    return HttpResponse(html, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig) and request.content_type == "multipart/form-data":
        return _page(413, _("Too large"), str(SMALL.too_large(int(request.META["CONTENT_LENGTH"]))))
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _page(
            413, _("Too large"), _("Nothing was saved. Go back and send a smaller file or text.")
        )
    return _page(400, _("This request makes no sense here"), _("Check the address, and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, OwnerOnlyError):
        return _page(
            403,
            _("Only the owner of the class can do this"),
            _("Nothing was changed. Ask the teacher who shared the class with you."),
        )
    return _page(
        403, _("This page is closed"), _("It belongs to someone else, or is not open yet.")
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Signing in outdates every form, its own too, so a repeat of it ends up here.
    signed_in_as = name_key(request.user.get_username())
    if signed_in_as and signed_in_as == name_key(request.POST.get("username", "")):
        return redirect("home")
    return _page(
        403,
        _("That page was out of date"),
        _("Nothing was changed. Go back, reload the page and try again. Cookies must be allowed."),
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(
        404,
        _("There is no such page"),
        _("The address may have a typo, or the page was deleted or is no longer shared with you."),
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        reading = request.method in ("GET", "HEAD")
        return _page(
            503,
            _("The data is out of reach for now") if reading else _("Not saved, try again"),
            _("The disk may be full, or the database may be down. What was saved before is safe."),
        )
    return _page(
        500,
        _("Something went wrong"),
        _("The fault is in nimclass. The window in which it was started shows the details."),
    )


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("database unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
