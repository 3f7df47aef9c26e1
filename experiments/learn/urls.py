from django.urls import path

from experiments.learn import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/compare/", views.compare, name="learn-compare"),
    path("learn/mistakes/", views.mistakes, name="learn-mistakes"),
    path("learn/luck/", views.luck, name="learn-luck"),
    path("learn/program/", views.program, name="learn-program"),
    path("learn/<slug:method>/", views.method, name="learn-method"),
]
