"""The order of a class, which its pages, sheets and workbook follow."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from experiments.classes.selectors import ClassNames
from experiments.models import Pupil, SchoolClass
from experiments.models.locking import lock_class
from nimclass.records.names import sort_key


@transaction.atomic
def follow_list(school_class: SchoolClass, lines: Sequence[str]) -> bool:
    """Puts the class in the order of an imported list. Returns whether that moved anyone.

    A list of a part of the class, or of another group, moves nobody: its newcomers go to the end.
    """
    lock_class(school_class)
    names = ClassNames(school_class)
    listed = names.in_order_of(lines)
    others = [pupil for pupil in names.pupils if pupil not in listed]
    self_named = [pupil for pupil in others if pupil.self_named and not pupil.place]
    others = [pupil for pupil in others if pupil not in self_named]
    ordered, kept_in_order = (sum(bool(p.place) for p in each) for each in (listed, others))
    if len(listed) > len(others) and ordered >= 3 * kept_in_order:
        order = [*listed, *others]
    else:
        order = [pupil for pupil in names.pupils if pupil.place or pupil in others]
        order += [pupil for pupil in listed if not pupil.place]
    _store(order)
    return order + self_named != names.pupils


@transaction.atomic
def sort_by_surname(school_class: SchoolClass, surname_is_first: bool) -> None:
    def key(pupil: Pupil) -> tuple[str, str, int]:
        surname = pupil.name.split()[0 if surname_is_first else -1]
        return sort_key(surname), pupil.sort_key, pupil.namesake

    lock_class(school_class)
    _store(sorted(school_class.pupils.all(), key=key))


def _store(order: Iterable[Pupil]) -> None:
    pupils = [Pupil(pk=pupil.pk, place=place) for place, pupil in enumerate(order, start=1)]
    Pupil.objects.bulk_update(pupils, ["place"])
