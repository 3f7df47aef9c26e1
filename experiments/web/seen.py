"""The guard of every editing form: a page that is older than what it edits overwrites nothing.

The form carries a hidden `seen`, with a fingerprint of each part that the page had shown.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.forms import BaseForm, BoundField, Select
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.text import Truncator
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

    def __init__(
        self, shown: Parts, request: HttpRequest | None = None, forms: Iterable[BaseForm] = ()
    ) -> None:
        """`forms` are the page's, unbound. In `data`, a field that was left alone is as in them."""
        self._fields = [field for form in forms for field in form]
        self._now = _grouped({field.html_name: _as_sent(field) for field in self._fields})
        self.parts = _marks({**shown, **self._now})
        self.data = request.POST.copy() if request and request.POST else None
        self.newer: dict[str, str] = {}
        if self.data and "seen" in self.data:
            self.parts = dict(parse_qsl(str(self.data["seen"])))
            self._catch_up(self.data)

    def __str__(self) -> str:
        return urlencode({name: mark for name, mark in self.parts.items() if mark})

    def field(self) -> str:
        return format_html('<input type="hidden" name="seen" value="{}">', self)

    def changes(self, now: Parts, entered: Parts, refusal: object = "") -> dict[str, Any]:
        """The parts to store: those that were changed on the page. The rest stay as they are."""
        changes = {
            name: value
            for name, value in entered.items()
            if fingerprint(value) not in (self.parts.get(name, ""), fingerprint(now.get(name)))
        }
        self.check({name: now.get(name) for name in changes}, refusal)
        return changes

    def check(self, now: Parts, refusal: object = "") -> None:
        """Raises RefusedError if any of these parts is not as the page had shown it."""
        self.newer = self._newer(now)
        if self.newer:
            changed = self._newer(self._now)
            news = [_in_words(each) for each in self._fields if f"_{each.html_name}" in changed]
            self.parts |= self.newer | changed
            raise RefusedError(str(refusal or changed_to("; ".join(news))))

    def _newer(self, now: Parts) -> dict[str, str]:
        return {
            name: mark for name, mark in _marks(now).items() if mark != self.parts.get(name, "")
        }

    def _catch_up(self, data: QueryDict) -> None:
        typed = _grouped(data.dict())
        for group in self._newer(self._now):
            if fingerprint(typed.get(group)) == self.parts.get(group, ""):
                emptied = dict.fromkeys(typed.get(group) or (), "")
                for name, value in (emptied | (self._now[group] or {})).items():
                    data[name] = value


def changed_to(now: object) -> str:
    """The usual refusal."""
    message = _(
        "Nothing is saved: this was changed after you opened the page. It is now “%(now)s”. "
        "Check the form, and save again."
    )
    return message % {"now": str(now).rstrip(".") or "…"}


def _marks(parts: Parts) -> dict[str, str]:
    return {name: fingerprint(value) for name, value in parts.items()}


def _grouped(values: Mapping[str, object]) -> dict[str, dict[str, str] | None]:
    """A part for each field, None if it is empty. A formset's rows can shift, so they are one."""
    groups: dict[str, dict[str, str]] = {}
    for name, value in values.items():
        group = groups.setdefault("_" + re.sub(r"-[0-9A-Z].*", "", name), {})
        if text := str(value).replace("\r\n", "\n").strip():
            group[name] = text
    return {name: group or None for name, group in groups.items()}


def _as_sent(field: BoundField) -> object:
    """What a browser sends for a field that is left alone."""
    value, widget = field.value(), field.field.widget
    if value is None and isinstance(widget, Select):
        return next(iter(widget.choices))[0]
    return "on" if value is True else "" if value is None or value is False else value


def _in_words(field: BoundField) -> str:
    labels = {"on": "✓", **{str(key): label for key, label in getattr(field.field, "choices", ())}}
    value = str(_as_sent(field))
    return f"{field.label}: {Truncator(labels.get(value, value)).chars(300) or '—'}"
