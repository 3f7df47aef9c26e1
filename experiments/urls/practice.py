from django.urls import path

from experiments.views import conjectures, practice, recall, replays

urlpatterns = [
    path("game/<str:slug>/practice/", practice.game, name="practice"),
    path("rounds/<int:round_id>/practice/", practice.round_game, name="round-practice"),
    path("play/recall/", recall.recall, name="play-recall"),
    path("my-games/", replays.my_games, name="my-games"),
    path("lessons/<int:lesson_id>/games/", replays.lesson_games, name="lesson-games"),
    path("matches/<int:match_id>/", replays.replay, name="replay"),
    path("matches/<int:match_id>/exclude/", replays.exclude, name="match-exclude"),
    path("rounds/<int:round_id>/my-rule/", conjectures.write, name="conjecture"),
    path("rounds/<int:round_id>/rules/", conjectures.review, name="round-conjectures"),
]
