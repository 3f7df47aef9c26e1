"""What every HTTP response passes through."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from nimclass.host.guards import MAX_REQUEST_BYTES

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = [
    "default-src 'self'",
    # plotly.js styles its charts inline, and makes downloadable pictures from data and blob URLs.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
]


def security_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Older phones do not count a WebSocket to the same host as 'self'.
        socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        policy = [*CONTENT_SECURITY_POLICY, f"connect-src 'self' {socket}"]
        response.headers.setdefault("Content-Security-Policy", "; ".join(policy))
        response.headers.setdefault(
            "Permissions-Policy", "camera=(), microphone=(), geolocation=()"
        )
        return response

    return middleware


def refuse_large_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # The pool has dropped a large body for the Backups page, unless it was its keeper's.
        is_large = int(request.META.get("CONTENT_LENGTH") or 0) > MAX_REQUEST_BYTES
        if is_large and request.path != reverse("backups"):
            raise RequestDataTooBig("The request is larger than MAX_REQUEST_MEGABYTES.")
        return get_response(request)

    return middleware


def reload_outdated_pages(get_response: View) -> View:
    """A page that refreshes itself names its release. Redirected, it loads itself afresh."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.GET.get("refresh", settings.RELEASE) != settings.RELEASE:
            return redirect("home")
        return get_response(request)

    return middleware
