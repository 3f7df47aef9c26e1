from django.contrib.auth.decorators import login_not_required
from django.urls import path

from experiments.results.views import compare, plotly, pupils, results, takeaways, word
from experiments.web.repeats import safe_to_repeat

RESULTS = "lessons/<int:lesson_id>/results/"

urlpatterns = [
    path(RESULTS, results.results, name="analytics"),
    path(RESULTS + "report/", takeaways.report, name="analytics-report"),
    path(RESULTS + "report/word/", safe_to_repeat(word.download), name="analytics-word"),
    path(RESULTS + "report/charts/", word.charts, name="analytics-charts"),
    path(RESULTS + "export/", takeaways.export, name="analytics-export"),
    path(RESULTS + "pupils/<int:pupil_id>/", pupils.pupil, name="analytics-pupil"),
    path(RESULTS + "<slug:key>/", results.part, name="analytics-question"),
    path("compare/", compare.compare, name="analytics-compare"),
    path("my-results/", login_not_required(pupils.my_results), name="my-results"),
    path("plotly.min.js", login_not_required(plotly.script), name="plotly-js"),
]
