"""The groups that a class's pupils are in."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from experiments.models import Pupil, SchoolClass
from experiments.models.locking import locked
from experiments.web.seen import Seen
from nimclass.records.rows import own_text


def group_fields(pupils: Iterable[Pupil]) -> dict[str, str]:
    """Each pupil's group, by the name of its field in the form."""
    return {f"group-{pupil.pk}": pupil.group for pupil in pupils}


def set_groups(school_class: SchoolClass, typed: Mapping[str, str], seen: Seen) -> None:
    """Stores the fields that were changed on the page, or none."""
    refusal = _(
        "Nothing is saved: some of these groups were changed after you opened the page. "
        "Save again to replace them with yours."
    )
    with locked(school_class):
        pupils = list(school_class.pupils.all())
        now = group_fields(pupils)
        changes = seen.changes(now, {k: own_text(typed[k]) for k in now if k in typed}, refusal)
        for pupil, group in zip(pupils, (now | changes).values(), strict=True):
            pupil.group = group
        Pupil.objects.bulk_update(pupils, ["group"])
