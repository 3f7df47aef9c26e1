"""Sends whoever is not signed in to sign in, and afterwards to a page that can be opened."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from experiments.web.access import is_limited, theory_closed, theory_is_open


class SignInRequired(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        if _would_tell_a_pupil(request, view_func):
            return theory_closed(request)
        return super().process_view(request, view_func, view_args, view_kwargs)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        """A page that a browser kept would outlast signing out, with the names that are on it."""
        is_signed_in = request.session.accessed and SESSION_KEY in request.session
        if is_signed_in and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> HttpResponseRedirect:
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        # A button's address takes only POST, so the way back is the page that had the button.
        page = urlsplit(request.headers.get("Referer", ""))._replace(scheme="", netloc="")
        messages.warning(request, _("You were signed out, so nothing was changed."))
        return redirect_to_login(page.geturl() or "/")


def _would_tell_a_pupil(request: HttpRequest, view: Any) -> bool:
    """Teachers' pages are full of answers, and a limited account with no class is a pupil again."""
    return (
        getattr(view, "login_required", True)
        and is_limited(request.user)
        and request.path != reverse("account")
        and not theory_is_open(request)
    )
