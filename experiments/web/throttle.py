"""Slows down the guessing of passwords and join codes.

A whole school may share one address, so the tight limit is on the browser, and only failures
count. The wide limit on the address is there for a program that throws its cookies away. A refused
attempt is not counted, so no browser can use up the limits that it shares with others.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from experiments.models import FailedAttempt
from nimclass.errors import NimclassError

WINDOW = timedelta(minutes=1)
PER_BROWSER = 8
PER_ACCOUNT = 20
PER_ADDRESS = 300


class ThrottledError(NimclassError):
    pass


@dataclass(frozen=True)
class Throttle:
    """Call `check` before looking at a guess, and `failed` if it was wrong."""

    limits: dict[str, int]

    def check(self) -> None:
        limits = {_digest(source): limit for source, limit in self.limits.items()}
        failed = FailedAttempt.objects.filter(
            source__in=limits, made_at__gt=timezone.now() - WINDOW
        )
        recent = Counter(failed.values_list("source", flat=True))
        for source, limit in limits.items():
            if recent[source] >= limit:
                raise ThrottledError(_("Too many wrong tries. You can try again in a minute."))

    def failed(self) -> None:
        FailedAttempt.objects.filter(made_at__lte=timezone.now() - WINDOW).delete()
        FailedAttempt.objects.bulk_create(
            FailedAttempt(source=_digest(source)) for source in self.limits
        )


def for_join(request: HttpRequest) -> Throttle:
    return Throttle(
        {
            f"join by {browser_secret(request)}": PER_BROWSER,
            f"join at {_address(request)}": PER_ADDRESS,
        }
    )


def for_sign_in(request: HttpRequest, username: str, *, known_browser: bool) -> Throttle:
    """The limits on a sign-in. A browser that has used the account counts only its own."""
    if known_browser:
        return Throttle({f"known browser of {username}": PER_BROWSER})
    return Throttle(
        {
            f"sign-in by {browser_secret(request)}": PER_BROWSER,
            f"sign-in as {username}": PER_ACCOUNT,
            f"sign-in at {_address(request)}": PER_ADDRESS,
        }
    )


def browser_secret(request: HttpRequest) -> str:
    if "CSRF_COOKIE" not in request.META:
        get_token(request)  # The CSRF cookie tells browsers apart; this gives one to a newcomer.
    return str(request.META["CSRF_COOKIE"])


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _digest(source: str) -> str:
    return salted_hmac(__name__, source, algorithm="sha256").hexdigest()
