from django.urls import path

from experiments.paper.views import own_game, typed, uploads

urlpatterns = [
    path("lessons/<int:lesson_id>/paper/", typed.grid, name="lesson-paper"),
    path("lessons/<int:lesson_id>/paper/rows/", typed.rows, name="paper-rows"),
    path("lessons/<int:lesson_id>/paper/sheet/", typed.sheet, name="paper-sheet"),
    path("lessons/<int:lesson_id>/paper/upload/", uploads.upload, name="paper-upload"),
    path("lessons/<int:lesson_id>/paper/preview/", uploads.preview, name="paper-preview"),
    path("lessons/<int:lesson_id>/paper/undo/", uploads.undo, name="paper-undo"),
    path("paper-games/<int:game_id>/", typed.saved_game, name="paper-game"),
    path("enter/", own_game.page, name="enter-game"),
    path("enter/check/", own_game.check, name="enter-game-check"),
]
