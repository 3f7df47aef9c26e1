from django.urls import path

from experiments.views import class_list, enter_game, paper

urlpatterns = [
    path("classes/<int:class_id>/pupils/", class_list.pupils, name="class-pupils"),
    path("classes/<int:class_id>/pupils/preview/", class_list.preview, name="class-list-preview"),
    path("classes/<int:class_id>/pupils/add/", class_list.add, name="class-list-add"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/", class_list.pupil, name="class-pupil"),
    path("lessons/<int:lesson_id>/paper/", paper.grid, name="lesson-paper"),
    path("lessons/<int:lesson_id>/paper/rows/", paper.rows, name="paper-rows"),
    path("lessons/<int:lesson_id>/paper/sheet/", paper.sheet, name="paper-sheet"),
    path("lessons/<int:lesson_id>/paper/upload/", paper.upload, name="paper-upload"),
    path("lessons/<int:lesson_id>/paper/preview/", paper.preview, name="paper-preview"),
    path("enter/", enter_game.page, name="enter-game"),
    path("enter/check/", enter_game.check, name="enter-game-check"),
]
