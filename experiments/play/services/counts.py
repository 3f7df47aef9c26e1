"""A show of hands counts every pair, so a game that is entered in full is among its games."""

from collections import Counter

from experiments.models import Match, Round
from experiments.models.matches import BETWEEN_PUPILS, BY_HANDS


def count_once(lesson_id: int) -> None:
    """Excludes a counted game for each entered one of its round, start and winner, and no other."""
    games = Match.objects.filter(round__lesson=lesson_id)
    if not (counted := list(games.filter(BY_HANDS).values_list("pk", "round", "start", "winner"))):
        return
    rules = {each.pk: each.card.rules for each in Round.objects.filter(lesson=lesson_id)}
    from_paper = games.filter(source__in=[Match.Source.PAPER, Match.Source.FILE], excluded=False)
    rows = from_paper.filter(BETWEEN_PUPILS).values_list("round", "start", "winner")
    entered = Counter((at, rules[at].position(start), winner) for at, start, winner in rows)
    doubles = []
    for pk, at, start, winner in counted:
        if entered[game := (at, rules[at].position(start), winner)] > 0:
            entered[game] -= 1
            doubles.append(pk)
    games.filter(BY_HANDS, excluded=True).update(excluded=False)
    games.filter(pk__in=doubles).update(excluded=True)
