"""Whom the names of a file mean, now that pupils may have been renamed or merged."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

from django.db.models import Q

from experiments.classes.selectors import ClassNames
from experiments.models import Lesson, Match
from experiments.models.classes import name_digest
from nimclass.records.names import may_be_same, name_key

_MOST_READINGS = 3


def readings_of(lesson: Lesson, names: Iterable[str]) -> dict[str, list[str]]:
    """For each name, the one to store, and then others that this lesson's games may have for it."""
    in_class, games = ClassNames(lesson.school_class), Match.objects.filter(round__lesson=lesson)
    seated = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    # In another lesson, a name that was given up may well be another child's.
    players, once_called = list(lesson.school_class.pupils.filter(seated)), defaultdict(list)
    for pupil in players:
        for digest in pupil.former_names:
            once_called[digest].append(str(pupil))
    found = {name: in_class.find(name) for name in names}
    unnamed = [str(pupil) for pupil in players if pupil not in found.values()]
    return {
        name: [
            *([str(pupil)] if pupil else []),
            *once_called[name_digest(name)],
            *([] if pupil else [name]),
            *(other for other in unnamed if _resembles(name, other)),
        ][:_MOST_READINGS]
        for name, pupil in found.items()
    }


def _resembles(one: str, other: str) -> bool:
    is_slip = one.isalpha() and SequenceMatcher(None, name_key(one), name_key(other)).ratio() >= 0.8
    return is_slip or may_be_same(one, other)
