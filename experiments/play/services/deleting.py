"""Deleting games that may be in play. Their locks keep a move from arriving midway."""

from django.db import transaction
from django.db.models import QuerySet

from experiments.live import bus
from experiments.models import Lesson, Match
from experiments.models.locking import lock_rows


@transaction.atomic
def delete_games(matches: QuerySet[Match]) -> int:
    """Returns how many there were."""
    count = len(lock_rows(matches))
    matches.only("pk").delete()
    return count


@transaction.atomic
def delete_lessons(lessons: QuerySet[Lesson]) -> None:
    for lesson_id in lock_rows(lessons):
        bus.screens_changed(lesson_id)
    delete_games(Match.objects.filter(round__lesson__in=lessons))
    lessons.delete()
