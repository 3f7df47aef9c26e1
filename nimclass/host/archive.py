"""The backup file: a ZIP archive of one SQLite database, whichever database it was taken from.

SQLite lets a later version migrate an old backup; the ZIP's checksum shows any damage.
"""

import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from nimclass.errors import NimclassError
from nimclass.host.copying import replace_rows, sqlite_file
from nimclass.host.schema import Schema
from nimclass.i18n import gettext as _

MEMBER = "nimclass.sqlite3"
# zipfile raises RuntimeError and its subclasses for a header that claims encryption or the like.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
    DatabaseError,
)


def save(path: Path) -> None:
    """Back up the store as it is at one moment. A failure leaves an earlier file as it was."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".nimclass-") as scratch:
            snapshot, packed = Path(scratch, MEMBER), Path(scratch, "backup.zip")
            _take_snapshot(snapshot)
            packed.touch(mode=0o600)
            with packed.open("wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    archive.write(snapshot, MEMBER)
                file.flush()
                os.fsync(file.fileno())
            packed.replace(path)
    except OSError as error:
        raise NimclassError(
            _("Cannot write the backup %(path)s (%(reason)s).")
            % {"path": path, "reason": error.strerror}
        ) from error


def _take_snapshot(path: Path) -> None:
    store = connections["default"]
    if store.vendor == "sqlite":
        # Copying the file would miss the rows that are still in its write-ahead log.
        store.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            store.connection.backup(copy)
        return
    with sqlite_file(path) as snapshot:
        models = Schema(store).recreate_in(snapshot)
        with transaction.atomic(), store.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            replace_rows(models, store, snapshot)


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch copy of the backup's database: checked, and migrated to this version."""
    with ExitStack() as stack:
        copy = Path(stack.enter_context(TemporaryDirectory(prefix="nimclass-")), MEMBER)
        try:
            _unpack(path, copy)
            backup = stack.enter_context(sqlite_file(copy))
            _check_and_upgrade(backup)
        except OSError as error:
            raise NimclassError(
                _("Cannot read the backup %(path)s (%(reason)s). Nothing was changed.")
                % {"path": path, "reason": error.strerror or error}
            ) from error
        except DAMAGE as error:
            raise NimclassError(
                _("%(path)s is damaged, or is not a nimclass backup. Nothing was changed.")
                % {"path": path}
            ) from error
        yield backup


def _unpack(path: Path, copy: Path) -> None:
    with zipfile.ZipFile(path) as archive, archive.open(MEMBER) as packed, copy.open("wb") as file:
        shutil.copyfileobj(packed, file)


def _check_and_upgrade(backup: BaseDatabaseWrapper) -> None:
    with backup.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check")
        sound = cursor.fetchall() == [("ok",)]
    schema = Schema(backup)
    if not sound or schema.is_empty:
        raise DatabaseError("not a whole nimclass store")
    schema.refuse_if_newer()
    backup.check_constraints()
    schema.upgrade()
