"""Tells a teacher's page how far the server is with the next one. site.js asks."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from nimclass.progress import Progress, watched

View = Callable[[HttpRequest], HttpResponse]
_sessions: dict[Progress, str | None] = {}


def watch_progress(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with watched() as work:
            _sessions[work] = request.session.session_key
            try:
                return get_response(request)
            finally:
                del _sessions[work]

    return middleware


def progress(request: HttpRequest) -> HttpResponse:
    """The session's oldest work, which is this request itself if there is no other."""
    work = next(each for each, key in [*_sessions.items()] if key == request.session.session_key)
    return JsonResponse({"text": work.text, "done": work.done, "total": work.total})
