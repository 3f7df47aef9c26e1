"""What restoring a backup would change."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from experiments.accounts.services import teachers
from experiments.models import Attendance, Lesson, Match, Pupil, SchoolClass, Share
from nimclass.host import archive

AccountKey = tuple[str, datetime]


@dataclass(frozen=True)
class RowChanges:
    label: str
    lost: int
    returning: int


@dataclass(frozen=True)
class Preview:
    made_at: datetime
    changes: list[RowChanges]
    teachers: list[str]
    lost_teachers: list[str]
    pupils_online: int


def accounts_in(database: str) -> dict[AccountKey, User]:
    """The teachers, each under a key that is the same in a store and in its backups."""
    return {_key(each): each for each in teachers().using(database)}


def shares_in(database: str) -> dict[int, tuple[AccountKey, int, datetime]]:
    """Each share by its id, as an account and a class that a store and its backups agree on."""
    shares = Share.objects.using(database).select_related("assistant", "school_class")
    return {
        each.pk: (_key(each.assistant), each.school_class_id, each.school_class.created_at)
        for each in shares
    }


def _key(account: User) -> AccountKey:
    return account.username, account.date_joined


def preview(path: Path) -> Preview:
    """Compares a backup with the store. Raises NimclassError if it cannot be restored."""
    with archive.opened(path, path.name) as backup:
        now, then = accounts_in(DEFAULT_DB_ALIAS), accounts_in(backup.alias)
        # Another computer's backup has other rows under the same ids, made at other times.
        kinds: list[tuple[str, QuerySet[Any, Any]]] = [
            (_("Classes"), SchoolClass.objects.values_list("pk", "created_at")),
            (_("Pupils"), Pupil.objects.values_list("pk", "school_class__created_at")),
            (_("Lessons"), Lesson.objects.values_list("pk", "created_at")),
            (_("Games played"), Match.objects.values_list("pk", "created_at")),
        ]
        changes = []
        for label, rows in kinds:
            ours, theirs = set(rows), set(rows.using(backup.alias))
            changes.append(RowChanges(label, len(ours - theirs), len(theirs - ours)))
    return Preview(
        made_at=archive.made_at(path),
        changes=changes,
        teachers=[each.username for each in then.values()],
        lost_teachers=[each.username for key, each in now.items() if key not in then],
        pupils_online=Attendance.objects.filter(online_until__gt=timezone.now()).count(),
    )
