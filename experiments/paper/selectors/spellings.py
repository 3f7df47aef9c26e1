"""Whom the names of a file mean, now that pupils may have been renamed or merged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from django.db.models import Q

from experiments.classes.selectors import ClassNames
from experiments.matches.selectors import match_records
from experiments.models import Lesson, Match
from experiments.models.classes import UNKNOWN_NAME, name_digest
from experiments.paper.likeness import seat_names
from nimclass.records import Record
from nimclass.records.names import may_be_same, name_key

_MOST_READINGS = 4


def readings_of(lesson: Lesson, records: Sequence[Record]) -> dict[str, list[str]]:
    """For each name, the one to store, and then others that this lesson's games may have for it."""
    in_class, games = ClassNames(lesson.school_class), Match.objects.filter(round__lesson=lesson)
    seated = Q(pk__in=games.values("first")) | Q(pk__in=games.values("second"))
    # In another lesson, a name that was given up may well be another child's.
    players, once_called = list(lesson.school_class.pupils.filter(seated)), defaultdict(list)
    for pupil in players:
        for digest in pupil.former_names:
            once_called[digest].append(str(pupil))
    written = _games_by_name(records)
    found = {name: in_class.find(name) for name in written}
    unnamed = [pupil for pupil in players if pupil not in found.values()]
    # Two names that are both on the class list are two pupils, however alike.
    brought = set(lesson.uploads.values_list("new_pupils", flat=True))
    may_be_renamed = once_called[UNKNOWN_NAME] if None in found.values() else []
    saved = _games_by_name(match_records(games.exclude(upload=None)) if may_be_renamed else [])

    def guesses(name: str, is_known: bool) -> list[str]:
        alike = [
            str(p)
            for p in unnamed
            if (p.pk in brought or not is_known) and _resembles(name, p.name)
        ]
        shared = Counter(
            {each: len(saved[each] & written[name]) for each in may_be_renamed if not is_known}
        )
        return alike + [each for each, _games in (+shared).most_common()]

    return {
        name: [
            *([str(pupil)] if pupil else []),
            *once_called[name_digest(name)],
            *([] if pupil else [name]),
            *guesses(name, is_known=bool(pupil)),
        ][:_MOST_READINGS]
        for name, pupil in found.items()
    }


def _games_by_name(records: Iterable[Record]) -> dict[str, set[object]]:
    """What each pupil played, whoever the partner was."""
    games: dict[str, set[object]] = defaultdict(set)
    for record in records:
        for seat, name in enumerate(seat_names(record)):
            if name:
                games[name].add((seat, record.positions, record.winner))
    return games


def _resembles(one: str, other: str) -> bool:
    is_slip = one.isalpha() and SequenceMatcher(None, name_key(one), name_key(other)).ratio() >= 0.8
    return is_slip or may_be_same(one, other)
