from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from experiments.web.access import DEVICE_COOKIE


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "has_joined": DEVICE_COOKIE in request.COOKIES,
        "author": lambda: _author(request),
        "release": settings.RELEASE,
    }


def _author(request: HttpRequest) -> str:
    """Names whoever is at the device, so that the next person does not get their drafts."""
    who = f"{request.user.pk} {request.COOKIES.get(DEVICE_COOKIE)!a}"
    return salted_hmac(__name__, who, algorithm="sha256").hexdigest()[:16]
