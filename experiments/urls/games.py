from django.urls import path

from experiments.views import explorer, games

urlpatterns = [
    path("games/", games.library, name="games"),
    path("games/new/", games.new, name="game-new"),
    path("games/preview/", games.preview, name="game-preview"),
    path("games/import/", games.import_file, name="games-import"),
    path("games/export/", games.export_all, name="games-export"),
    path("game/<str:slug>/", explorer.game, name="game"),
    path("game/<str:slug>/copy/", games.copy, name="game-copy"),
    path("game/<str:slug>/edit/", games.edit, name="game-edit"),
    path("game/<str:slug>/delete/", games.delete, name="game-delete"),
    path("game/<str:slug>/export/", games.export_one, name="game-export"),
    path("rounds/<int:round_id>/explorer/", explorer.round_game, name="round-explorer"),
]
