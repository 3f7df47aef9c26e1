from django.urls import path

from experiments.views import learn

urlpatterns = [
    path("learn/", learn.index, name="learn"),
    path("learn/compare/", learn.compare, name="learn-compare"),
    path("learn/mistakes/", learn.mistakes, name="learn-mistakes"),
    path("learn/<slug:method>/", learn.method, name="learn-method"),
]
