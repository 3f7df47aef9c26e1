from django.urls import path

from experiments.homework import views

urlpatterns = [
    path("problems/<slug:set_key>/homework/", views.download, name="homework"),
    path(
        "lessons/<int:lesson_id>/rounds/<int:round_id>/page/",
        views.download_round,
        name="round-page",
    ),
]
