"""Leaving a game out of the analysis, and putting it back."""

from experiments.live.bus import lesson_changed
from experiments.models import Match
from experiments.play.services.counts import count_once


def set_excluded(match: Match, excluded: bool) -> None:
    # Only this column, since the game may be in play.
    Match.objects.filter(pk=match.pk).update(excluded=excluded)
    if match.is_from_paper:
        count_once(match.round.lesson_id)
    lesson_changed(match.round.lesson_id)
