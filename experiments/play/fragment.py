"""The HTML around the board."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from experiments.models import Prediction
from experiments.play.selectors.screens import Screen

TEMPLATE = "play/_screen.html"


def context_of(screen: Screen) -> dict[str, Any]:
    return {
        "attendance": screen.attendance,
        "lesson": screen.attendance.lesson,
        "round": screen.attendance.lesson.round,
        "screen": screen,
        "choices": Prediction.Choice.choices,
    }


def html_for(screen: Screen, language: object) -> str | None:
    """With no request: the page fills in its forms' tokens. None for an unknown language."""
    if not any(language == code for code, _name in settings.LANGUAGES):
        return None
    with translation.override(str(language)):
        return render_to_string(TEMPLATE, {**context_of(screen), "csrf_token": "unfilled"})
