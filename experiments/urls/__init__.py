from experiments.urls import (
    accounts,
    analytics,
    games,
    learn,
    lessons,
    plans,
    play,
    practice,
    records,
)

urlpatterns = [
    pattern
    for area in (accounts, lessons, play, games, practice, learn, plans, analytics, records)
    for pattern in area.urlpatterns
]
