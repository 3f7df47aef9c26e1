from django.urls import path
from django.views.generic import TemplateView

from experiments.views import learn

urlpatterns = [
    path("guide/", TemplateView.as_view(template_name="guide/guide.html"), name="guide"),
    path("learn/", learn.index, name="learn"),
    path("learn/compare/", learn.compare, name="learn-compare"),
    path("learn/mistakes/", learn.mistakes, name="learn-mistakes"),
    path("learn/<slug:method>/", learn.method, name="learn-method"),
]
