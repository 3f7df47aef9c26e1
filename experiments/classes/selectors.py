"""The pupils of a class, and how written names relate to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import merge
from typing import NamedTuple

from django.db.models import Q, QuerySet

from experiments.models import Match, Pupil, SchoolClass
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.models.matches import played_by
from nimclass.records.names import look_key, may_be_same, name_key, one_spelling
from nimclass.records.rosters import Roster


class ClassNames:
    """Finds pupils by the names that the app shows and exports: Sasha, Sasha (2)."""

    def __init__(self, school_class: SchoolClass, without: Pupil | None = None) -> None:
        self.pupils = [p for p in Pupil.objects.filter(school_class=school_class) if p != without]
        self._shown = {name_key(str(pupil)): pupil for pupil in self.pupils}
        self._looks = {look_key(str(pupil)): pupil for pupil in self.pupils}

    def find(self, name: str) -> Pupil | None:
        """The one pupil who is shown by this name."""
        return self._shown.get(name_key(name)) or self._looks.get(look_key(name))

    def matching(self, name: str) -> list[Pupil]:
        """Every pupil who answers to this name: all namesakes, or the one who is shown so."""
        key, shown = name_key(name), self.find(name)
        return [pupil for pupil in self.pupils if pupil.key == key or pupil is shown]

    def count(self, name: str) -> int:
        return len(self.matching(name))

    def alike(self, name: str) -> list[Pupil]:
        """The pupils for whom this name may stand: “Moss Ada” or “Ada” for Ada Moss."""
        return [pupil for pupil in self.pupils if may_be_same(name, pupil.name)]

    def resembling(self, name: str) -> Pupil | None:
        """The pupil for whom this name may stand, if there is just one."""
        alike = self.alike(name)
        return alike[0] if len(alike) == 1 else None

    def in_order_of(self, lines: Sequence[str]) -> list[Pupil]:
        """The pupils whom a list names, each once. A name that is only like one counts too."""
        found: dict[Pupil, int] = {}
        unknown = {}
        for line, name in enumerate(lines):
            called = sorted(self.matching(name), key=lambda pupil: pupil.namesake)
            if not called:
                unknown[line] = name
            elif pupil := next((each for each in called if each not in found), None):
                found[pupil] = line
        unlisted = [pupil for pupil in self.pupils if pupil not in found]
        for line, name in unknown.items():
            if len(alike := [each for each in unlisted if may_be_same(name, each.name)]) == 1:
                found.setdefault(alike[0], line)
        return sorted(found, key=found.__getitem__)

    def newcomers(self, names: Iterable[str]) -> list["Newcomer"]:
        spellings = dict.fromkeys(one_spelling(names).values())
        return [Newcomer(name, self.resembling(name)) for name in spellings if not self.find(name)]


class Newcomer(NamedTuple):
    name: str
    resembles: Pupil | None


class ListedName(NamedTuple):
    name: str
    in_class: int  # how many pupils have this name already
    is_namesake: bool
    alike: list[Pupil]


@dataclass
class SortedRoster:
    """Only the new are added unless the teacher says so."""

    new: list[ListedName] = field(default_factory=list)
    unsure: list[ListedName] = field(default_factory=list)  # like a name that the class has
    known: list[ListedName] = field(default_factory=list)
    removed: list[Pupil] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # all that may be names, in the list's order


def sort_roster(school_class: SchoolClass, roster: Roster) -> SortedRoster:
    names, result = ClassNames(school_class), SortedRoster()
    in_roster = {pupil for entry in roster.entries for pupil in names.matching(entry.name)}
    result.removed = [pupil for pupil in names.pupils if pupil.removed and pupil in in_roster]
    rows = [(entry.row, entry.name) for entry in roster.entries]
    others = [(skipped.row, skipped.text) for skipped in roster.skipped if skipped.could_be_name]
    # Not sorted by row: the two halves of a list that stand side by side share their rows.
    result.lines = [name for _row, name in merge(rows, others, key=lambda row: row[0])]
    listed: Counter[str] = Counter()
    for entry in roster.entries:
        key, in_class = name_key(entry.name), names.count(entry.name)
        listed[key] += not entry.is_repeat
        is_new = not entry.is_repeat and listed[key] > in_class
        may_be_known = is_new and not in_class and len(roster.entries) <= MAX_CLASS_SIZE
        alike = [p for p in names.alike(entry.name) if p not in in_roster] if may_be_known else []
        group = result.unsure if alike else result.new if is_new else result.known
        group.append(ListedName(entry.name, in_class, listed[key] > 1, alike))
    return result


def games_of(pupil: Pupil) -> QuerySet[Match]:
    return Match.objects.filter(played_by(pupil))


def games_between(one: Pupil, other: Pupil) -> QuerySet[Match]:
    return games_of(one).filter(Q(first=one, second=other) | Q(first=other, second=one))


def have_played_each_other(one: Pupil, other: Pupil) -> bool:
    return games_between(one, other).exclude(ply=0, winner="").exists()
