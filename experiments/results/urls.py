from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.module_loading import import_string

from experiments.web.repeats import safe_to_repeat


def lazy(name: str) -> Callable[..., HttpResponse]:
    """The view of that name, imported on first use: start-up must not wait for pandas."""

    def view(request: HttpRequest, **arguments: Any) -> Any:
        return import_string(f"experiments.results.views.{name}")(request, **arguments)

    return view


RESULTS = "lessons/<int:lesson_id>/results/"

urlpatterns = [
    path(RESULTS, lazy("questions.question"), name="analytics"),
    path(RESULTS + "report/", lazy("takeaways.report"), name="analytics-report"),
    path(RESULTS + "report/word/", safe_to_repeat(lazy("word.download")), name="analytics-word"),
    path(RESULTS + "report/charts/", lazy("word.charts"), name="analytics-charts"),
    path(RESULTS + "export/", lazy("takeaways.export"), name="analytics-export"),
    path(RESULTS + "pupils/<int:pupil_id>/", lazy("pupils.pupil"), name="analytics-pupil"),
    path(RESULTS + "<slug:key>/", lazy("questions.question"), name="analytics-question"),
    path("compare/", lazy("compare.compare"), name="analytics-compare"),
    path("my-results/", login_not_required(lazy("pupils.my_results")), name="my-results"),
    path("plotly.min.js", login_not_required(lazy("plotly.script")), name="plotly-js"),
]
