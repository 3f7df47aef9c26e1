"""The address that pupils type or scan, and which device is the server's own."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from experiments.models import Lesson
from nimclass.caching import TEXTS
from nimclass.host.addresses import listening_on, served_addresses

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


@dataclass(frozen=True)
class JoinAddress:
    origin: str
    choices: list[str]
    code: str

    @property
    def to_type(self) -> str:
        return self.origin.partition("://")[2]

    @property
    def is_this_computer_only(self) -> bool:
        return _is_loopback(split_domain_port(self.to_type)[0])

    @property
    def is_closed_to_others(self) -> bool:
        """Whether --host is why, so that no network would help."""
        return self.is_this_computer_only and listening_on().is_loopback

    @property
    def link(self) -> str:
        return self.origin + reverse("join-lesson", args=[self.code])

    @property
    def qr_code(self) -> str:
        return _lessons_qr_code(self.link)


def qr_code_of(link: str) -> str:
    """A picture as a data URL, always black on white: not every camera reads the reverse."""
    return segno.make_qr(link).svg_data_uri(border=2, light="#fff", omitsize=True)


# Drawing it takes longer than the rest of a live page, which asks at every refresh.
_lessons_qr_code = TEXTS.remembers(qr_code_of)


def join_address(request: HttpRequest, lesson: Lesson) -> JoinAddress:
    """Where pupils join: the teacher's pick, else where phones last came, else the likeliest."""
    choices, origin = reachable_origins(request), lesson.address
    if origin not in choices:
        reached = Lesson.objects.filter(reached_at__in=choices).order_by("-active_at")
        last = reached.values_list("reached_at", flat=True).first() if choices[1:] else None
        origin = last or choices[0]
    return JoinAddress(origin, choices, lesson.code)


def note_address(request: HttpRequest, lesson: Lesson) -> None:
    """Remembers by which of this computer's addresses another device has come to the lesson."""
    host = split_domain_port(request.get_host())[0]
    origin = f"{request.scheme}://{request.get_host()}"
    if origin != lesson.reached_at and host in served_addresses() and not _is_own(request):
        Lesson.objects.filter(pk=lesson.pk).update(reached_at=origin)


def reachable_origins(request: HttpRequest) -> list[str]:
    """The origins at which other devices may reach this server, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    host, port = split_domain_port(request.get_host())
    opened = f"{request.scheme}://{request.get_host()}"
    on_lan = [f"http://{address}{f':{port}' if port else ''}" for address in served_addresses()]
    # No phone can reach the teacher's "localhost".
    return (on_lan or [opened]) if _is_loopback(host) else list(dict.fromkeys([opened, *on_lan]))


def takes_passwords(request: HttpRequest) -> bool:
    """Others can read plain Wi-Fi, so only this machine does, until it has a public address."""
    is_relayed = any(each in request.headers for each in PROXY_HEADERS)
    return bool(settings.PUBLIC_URL) or (_is_own(request) and not is_relayed)


def _is_own(request: HttpRequest) -> bool:
    # It reaches each of its own addresses from that same one. So does a proxy, on others' behalf.
    return request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1", request.META["SERVER_NAME"])


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")
