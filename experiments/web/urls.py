from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.i18n import set_language

from experiments.web import error_pages, waiting
from experiments.web.repeats import safe_to_repeat

urlpatterns = [
    path("language/", login_not_required(safe_to_repeat(set_language)), name="set_language"),
    path("progress/", waiting.progress, name="progress"),
    path("healthz", error_pages.healthz, name="healthz"),
]
