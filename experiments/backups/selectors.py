"""What restoring a backup would change."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from experiments import models
from experiments.accounts.services import teachers
from nimclass.host import archive

# What the preview counts, and by which fields it compares: by all, if none is named.
# Another computer's backup has other rows under the same ids, made at other times.
COUNTED = {
    models.SchoolClass: (_("Classes"), ""),
    models.Pupil: (_("Pupils"), ""),
    models.Lesson: (_("Lessons"), "pk created_at title"),
    models.Round: (
        _("Rounds"),
        "pk card_json starts_json kind stage games_per_pair hands hands_again marks notes",
    ),
    models.Match: (
        pgettext_lazy("played", "Games"),
        "pk changed_at round first second winner excluded",
    ),
    models.Answer: (_("Marks and answers"), ""),
    models.Prediction: (_("Votes"), ""),
    models.Conjecture: (_("Pupils’ rules"), ""),
    models.Quiz: (_("Lessons’ questions"), ""),
    models.SavedSet: (_("Problem sets"), ""),
    models.Handout: (_("Pages for home"), "key"),
    models.Plan: (_("Lesson plans"), ""),
    models.Game: (_("Teachers’ own games"), ""),
}


@dataclass(frozen=True)
class RowChanges:
    label: str
    lost: int
    returning: int


@dataclass(frozen=True)
class Preview:
    made_at: datetime | None
    changes: list[RowChanges]
    teachers: list[str]
    lost_teachers: list[str]
    pupils_online: int


def accounts_in(database: str) -> dict[tuple[str, datetime], User]:
    """The teachers, each under a key that is the same in a store and in its backups."""
    return {(each.username, each.date_joined): each for each in teachers().using(database)}


def classes_in(database: str) -> dict[tuple[int, datetime], models.SchoolClass]:
    """The same for classes."""
    return {(each.pk, each.created_at): each for each in models.SchoolClass.objects.using(database)}


def _rows(model: type[Model], fields: str, database: str) -> set[int]:
    rows = model._default_manager.using(database).order_by().values_list(*fields.split())
    return {hash(json.dumps(row, sort_keys=True, default=str)) for row in rows.iterator()}


def preview(path: Path) -> Preview:
    """Compares a backup with the store. Raises NimclassError if it cannot be restored."""
    with archive.opened(path, path.name) as backup:
        now, then = accounts_in(DEFAULT_DB_ALIAS), accounts_in(backup.alias)
        changes = []
        for model, (label, fields) in COUNTED.items():
            ours, theirs = (_rows(model, fields, each) for each in (DEFAULT_DB_ALIAS, backup.alias))
            if ours != theirs:
                changes.append(RowChanges(str(label), len(ours - theirs), len(theirs - ours)))
    return Preview(
        made_at=archive.made_at(path),
        changes=changes,
        teachers=[each.username for each in then.values()],
        lost_teachers=[each.username for key, each in now.items() if key not in then],
        pupils_online=models.Attendance.objects.filter(online_until__gt=timezone.now()).count(),
    )
