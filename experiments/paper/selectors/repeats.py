"""Which games of a file a lesson has already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto

from django.db.models import QuerySet

from experiments.matches.selectors import match_records
from experiments.models import Lesson, Match
from experiments.paper.likeness import content, seating
from experiments.paper.selectors.entries import StoredGame, entries
from experiments.paper.selectors.placing import is_exported, label_key
from nimclass.records import Record


class Novelty(Enum):
    NEW = auto()
    LOOKALIKE = auto()  # a game of the lesson says the same, but no id ties them
    MENDED = auto()  # it differs from an uploaded game only in one name, or in the winner
    CLASH = auto()  # a stored game has its id, and says something else
    REPEAT = auto()  # a stored game has its id, and says the same


class Comparison:
    """Compares a file's records with the class's games, each of which answers for one row."""

    def __init__(self, lesson: Lesson, records: list[Record], in_class: QuerySet[Match]) -> None:
        self.novelty = [Novelty.NEW] * len(records)
        self._records = records
        self._stored = entries(in_class.filter(round__lesson=lesson))
        self._twins: dict[int, Match] = {}  # by the record's index
        self._by_id(in_class.exclude(round__lesson=lesson))
        self._by_content(Novelty.LOOKALIKE, lambda record: [content(record)], self._stored)
        uploaded = [entry for entry in self._stored if entry.match.upload_id]
        self._by_content(Novelty.MENDED, _all_but_one_cell, uploaded)

        sizes = Counter(entry.match.upload_id for entry in uploaded)
        found = Counter(twin.upload_id for twin in self._twins.values() if twin.upload_id)
        # The upload of which this file is a later version: it has half of its games, or more.
        self.earlier_id = next((pk for pk, n in found.most_common() if 2 * n >= sizes[pk]), None)
        for index, twin in self._twins.items():
            if self.novelty[index] is Novelty.MENDED and twin.upload_id != self.earlier_id:
                self.novelty[index] = Novelty.NEW

    def _by_id(self, in_other_lessons: QuerySet[Match]) -> None:
        here = {entry.record.id: entry for entry in self._stored}
        ids = {record.id for record in self._records}
        elsewhere = defaultdict(list)
        for stored in match_records(in_other_lessons.filter(uid__in=ids)):
            elsewhere[stored.id].append(stored)
        for index, record in enumerate(self._records):
            # Any file may number its rows 1, 2, 3. Only an export speaks of other lessons.
            known = [
                stored
                for stored in elsewhere[record.id]
                if is_exported(record) or stored.lesson == record.lesson
            ]
            if entry := here.get(record.id):
                self._twins[index] = entry.match
                known.append(entry.record)
            if content(record) in map(content, known):
                self.novelty[index] = Novelty.REPEAT
            elif entry or (known and is_exported(record)):
                self.novelty[index] = Novelty.CLASH

    def _by_content(
        self,
        novelty: Novelty,
        keys_of: Callable[[Record], Iterable[object]],
        among: list[StoredGame],
    ) -> None:
        taken = set(self._twins.values())
        by_key = defaultdict(list)
        for entry in among:
            for key in keys_of(entry.record):
                for label in ("", label_key(entry.record.round)):
                    by_key[key, label, entry.record.excluded].append(entry.match)
        for index, record in enumerate(self._records):
            for key in keys_of(record):
                twins = by_key[key, label_key(record.round), record.excluded]
                while twins and self.novelty[index] is Novelty.NEW:
                    if (twin := twins.pop()) not in taken:
                        taken.add(twin)
                        self._twins[index], self.novelty[index] = twin, novelty


def _all_but_one_cell(record: Record) -> list[object]:
    (first, second), play = seating(record), (record.card.rules, record.positions)
    return [
        (play, "first", second, record.winner),
        (play, "second", first, record.winner),
        (play, "winner", first, second),
    ]
