"""Making, receiving and restoring backups. A restore never gives back access that has ended."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from experiments.accounts.services import GUEST_USERNAME
from experiments.backups.selectors import accounts_in, shares_in
from experiments.live import bus
from experiments.models import Invitation, Lesson, Receipt, Share
from nimclass.errors import NimclassError
from nimclass.host import archive, store
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _

UPLOADED = "uploaded"

_restoring = threading.Lock()


def new_backup() -> bytes:
    with store.plain_errors(), TemporaryDirectory(prefix="nimclass-") as scratch:
        path = Path(scratch, "backup.zip")
        archive.save(path)
        return path.read_bytes()


def receive(name: str, chunks: Iterable[bytes]) -> Path:
    """Checks an uploaded backup, and keeps it in place of the one that was uploaded before."""
    folder: DataDir = settings.DATA_DIR
    earlier = [each.path for each in folder.backups() if each.occasion == UPLOADED]
    path = folder.new_backup_path(UPLOADED, ".zip")
    try:
        with folder.plain_errors():
            path.touch(mode=0o600)
            with path.open("wb") as file:
                file.writelines(chunks)
        with archive.opened(path, name) as backup:
            _require_a_teacher(backup)
    except NimclassError:
        path.unlink(missing_ok=True)
        raise
    for replaced in earlier:
        replaced.unlink(missing_ok=True)
    return path


def restore(backup: BaseDatabaseWrapper, folder: DataDir) -> Path | None:
    """Replaces the store, even a damaged one. Returns where its earlier contents were kept."""
    invitations: list[str] = []
    sessions: list[Session] = []
    ended_shares: list[int] = []
    # A new, an old or a damaged store cannot vouch for any.
    with suppress(NimclassError), store.plain_errors():
        store.require_data(folder)
        invitations = list(Invitation.objects.values_list("token", flat=True))
        sessions = list(Session.objects.all())
        ended_shares = _ended_shares(backup.alias)
    with transaction.atomic(using=(alias := backup.alias)):
        Share.objects.using(alias).filter(pk__in=ended_shares).delete()
        Invitation.objects.using(alias).exclude(token__in=invitations).delete()
        Session.objects.using(alias).all().delete()  # an older version's backup has some
        # A session names a password, so it cannot open another teacher's account of the same id.
        Session.objects.using(alias).bulk_create(sessions)
        # A guest's link works until the time of the last sign-in changes.
        User.objects.using(alias).filter(username=GUEST_USERNAME).update(last_login=timezone.now())
    return store.replace_with(backup, folder)


def _ended_shares(backup: str) -> list[int]:
    """The backup's shares that the store lacks, though it has the assistant's account."""
    accounts, current = accounts_in(DEFAULT_DB_ALIAS), set(shares_in(DEFAULT_DB_ALIAS).values())
    earlier = shares_in(backup).items()
    return [pk for pk, share in earlier if share[0] in accounts and share not in current]


def restore_while_serving(path: Path) -> None:
    """Also keeps today's passwords, because a teacher with no terminal cannot reset an old one."""
    with _restoring, store.plain_errors(), archive.opened(path, path.name) as backup:
        _require_a_teacher(backup)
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
