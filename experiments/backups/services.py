"""Making, receiving and restoring backups."""

import shutil
import threading
from collections.abc import Mapping
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.utils import timezone

from experiments.accounts.services import GUEST_USERNAME
from experiments.backups.selectors import accounts_in, classes_in
from experiments.live import bus
from experiments.models import Invitation, Lesson, Receipt, Share
from experiments.web import backing_up
from nimclass.errors import NimclassError
from nimclass.host import archive, store
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _

UPLOADED = "uploaded"

_restoring = threading.Lock()


def new_backup() -> bytes:
    folder: DataDir = settings.DATA_DIR
    with store.plain_errors(), folder.plain_errors(), folder.scratch() as scratch:
        archive.save(scratch / "backup.zip")
        return (scratch / "backup.zip").read_bytes()


def receive(name: str, upload: IO[bytes]) -> Path:
    """Checks an uploaded backup, and keeps it in place of the one that was uploaded before."""
    folder: DataDir = settings.DATA_DIR
    earlier = [each for each in folder.backups() if each.occasion == UPLOADED]
    with folder.plain_errors(), folder.scratch() as scratch:
        (received := scratch / "upload").touch(mode=0o600)
        with received.open("wb") as file:
            shutil.copyfileobj(upload, file)
        with archive.opened(received, name) as backup:
            _require_a_teacher(backup)
        path = received.replace(folder.new_backup_path(UPLOADED, ".zip"))
        for replaced in earlier:
            replaced.delete()
    return path


def restore(backup: BaseDatabaseWrapper, folder: DataDir) -> Path | None:
    """Replaces the store, even a damaged one. Returns where its earlier contents were kept."""
    invitations: list[str] = []
    sessions: list[Session] = []
    # A new, an old or a damaged store cannot vouch for any.
    with suppress(NimclassError), store.plain_errors():
        store.require_data(folder)
        invitations = list(Invitation.objects.values_list("token", flat=True))
        sessions = list(Session.objects.all())
        _keep_todays_shares(backup.alias)
    with transaction.atomic(using=(alias := backup.alias)):
        Invitation.objects.using(alias).exclude(token__in=invitations).delete()
        Session.objects.using(alias).all().delete()  # an older version's backup has some
        # A session names a password, so it cannot open another teacher's account of the same id.
        Session.objects.using(alias).bulk_create(sessions)
        # A guest's link works until the time of the last sign-in changes.
        User.objects.using(alias).filter(username=GUEST_USERNAME).update(last_login=timezone.now())
    return store.replace_with(backup, folder)


def _keep_todays_shares(backup: str) -> None:
    """Where both the class and the account exist today, today's access holds, given or ended.

    So no restore ends a share, which the next one would mistake for the owner's decision.
    """
    accounts = _twins(accounts_in(DEFAULT_DB_ALIAS), accounts_in(backup))
    classes = _twins(classes_in(DEFAULT_DB_ALIAS), classes_in(backup))
    todays = [
        Share(
            school_class_id=classes[each.school_class_id], assistant_id=accounts[each.assistant_id]
        )
        for each in Share.objects.filter(school_class__in=classes, assistant__in=accounts)
    ]
    shares = Share.objects.using(backup)
    shares.filter(school_class__in=classes.values(), assistant__in=accounts.values()).delete()
    shares.bulk_create(todays)


def _twins(ours: Mapping[Any, Model], theirs: Mapping[Any, Model]) -> dict[int, int]:
    """The backup's id for each of the store's, of the rows that both have."""
    return {row.pk: theirs[key].pk for key, row in ours.items() if key in theirs}


def restore_while_serving(path: Path) -> None:
    """Also keeps today's passwords, because a teacher with no terminal cannot reset an old one."""
    with _restoring, store.plain_errors(), archive.opened(path, path.name) as backup:
        _require_a_teacher(backup)
        wait(backing_up.unfinished.copy())
        for key, teacher in accounts_in(DEFAULT_DB_ALIAS).items():
            same = User.objects.using(backup.alias).filter(username=key[0], date_joined=key[1])
            same.update(password=teacher.password)
        # Among them is this very form's, which keeps a second click from restoring again.
        Receipt.objects.using(backup.alias).all().delete()
        Receipt.objects.using(backup.alias).bulk_create(Receipt.objects.all())
        lessons = list(Lesson.objects.values_list("pk", flat=True))
        restore(backup, settings.DATA_DIR)
    bus.dismiss(lessons)


def _require_a_teacher(backup: BaseDatabaseWrapper) -> None:
    if not accounts_in(backup.alias):
        raise NimclassError(
            _("This backup has no teacher’s account, so nobody could sign in. Nothing was changed.")
        )
