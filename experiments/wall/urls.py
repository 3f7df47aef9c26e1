from django.urls import path

from experiments.wall import views

ROUND = "lessons/<int:lesson_id>/rounds/<int:round_id>/"

urlpatterns = [
    path("lessons/<int:lesson_id>/projector/", views.wall, name="projector"),
    path("lessons/<int:lesson_id>/one-more-round/", views.one_more_round, name="one-more-round"),
    path("lessons/<int:lesson_id>/pairs/", views.pairs, name="wall-pairs"),
    path(ROUND + "marks/", views.marks, name="wall-marks"),
    path(ROUND + "wins/", views.wins, name="wall-wins"),
    path(ROUND + "hands/", views.hands, name="wall-hands"),
    path(ROUND + "board/", views.board, name="wall-board"),
]
