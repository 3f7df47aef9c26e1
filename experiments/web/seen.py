"""The guard of every editing form: a page that is older than what it edits overwrites nothing.

The form carries a hidden `seen`, with a fingerprint of each part that the page had shown.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _

from experiments.errors import RefusedError

Parts = Mapping[str, Any]  # JSON values by name; None for what is not there


def fingerprint(value: object) -> str:
    """A short text that changes whenever the JSON value does. Empty for None."""
    text = json.dumps(value, sort_keys=True)
    return "" if value is None else hashlib.sha256(text.encode()).hexdigest()[:16]


class Seen:
    """What a form's page had shown.

    Ask it under the lock of what is edited. Once it has refused, it stands for the newer parts, so
    the form that is sent again with it replaces them.
    """

    def __init__(self, shown: Parts, request: HttpRequest | None = None) -> None:
        self.parts = {name: fingerprint(value) for name, value in shown.items()}
        if request and "seen" in request.POST:
            self.parts = dict(parse_qsl(request.POST["seen"]))
        self.newer: dict[str, str] = {}

    def __str__(self) -> str:
        return urlencode({name: mark for name, mark in self.parts.items() if mark})

    def field(self) -> str:
        return format_html('<input type="hidden" name="seen" value="{}">', self)

    def changes(self, now: Parts, entered: Parts, refusal: object) -> dict[str, Any]:
        """The parts to store: those that were changed on the page. The rest stay as they are."""
        changes = {
            name: value
            for name, value in entered.items()
            if fingerprint(value) not in (self.parts.get(name, ""), fingerprint(now.get(name)))
        }
        self.check({name: now.get(name) for name in changes}, refusal)
        return changes

    def check(self, now: Parts, refusal: object) -> None:
        """Raises RefusedError if any of these parts is not as the page had shown it."""
        marks = {name: fingerprint(value) for name, value in now.items()}
        self.newer = {
            name: mark for name, mark in marks.items() if mark != self.parts.get(name, "")
        }
        if self.newer:
            self.parts |= self.newer
            raise RefusedError(str(refusal))


def changed_to(now: object) -> str:
    """The usual refusal."""
    message = _(
        "Nothing is saved: this was changed after you opened the page. It is now “%(now)s”. "
        "Save again to replace it with yours."
    )
    return message % {"now": str(now).rstrip(".")}
