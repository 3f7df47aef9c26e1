"""The backup file: a ZIP archive of one SQLite database, whichever database it was taken from.

SQLite lets a later version migrate an old backup; the ZIP's checksum shows any damage.
"""

import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.db import DatabaseError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from nimclass.errors import NimclassError
from nimclass.host.copying import replace_rows, sqlite_file
from nimclass.host.datadir import BACKUP_SUFFIXES
from nimclass.host.schema import Schema
from nimclass.i18n import gettext as _
from nimclass.reasons import reason

MEMBER = "nimclass.sqlite3"
MOST_WRAPPINGS = 4
# Their rows would sign in whoever reads the backup, and no restore needs them.
LEFT_EMPTY = ("django_session", "experiments_receipt")
# zipfile raises RuntimeError and its subclasses for a header that claims encryption or the like.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    ValueError,
    RuntimeError,
    DatabaseError,
)


class DamagedStoreError(sqlite3.DatabaseError):
    sqlite_errorname = "SQLITE_CORRUPT"


def is_backup(path: Path) -> bool:
    """Whether the file has the shape of a backup. `opened` checks its contents."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist() == [MEMBER]
    except (OSError, *DAMAGE):
        return False


def made_at(path: Path) -> datetime | None:
    """When a sound backup was taken, by its computer's clock. An unzipped one does not say."""
    if not _is_zipped(path):
        return None
    with zipfile.ZipFile(path) as archive, suppress(ValueError):
        return datetime(*_member(archive).date_time)
    return None


def save(path: Path, *, even_if_damaged: bool = False) -> None:
    """Back up the store as it is at one moment. A failure leaves an earlier file as it was."""
    try:
        with settings.DATA_DIR.scratch() as scratch:
            snapshot, packed = scratch / MEMBER, scratch / "backup.zip"
            _take_snapshot(snapshot)
            try:
                _check_snapshot(snapshot)
            except sqlite3.DatabaseError:
                # A damaged copy stays as it is: rewriting it could lose what can still be saved.
                if not even_if_damaged:
                    raise
            else:
                _forget_sign_ins(snapshot)
            packed.touch(mode=0o600)
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(snapshot, MEMBER)
            _put_in_place(packed, path)
    except OSError as error:
        raise NimclassError(
            _("Cannot write the backup %(path)s (%(reason)s).")
            % {"path": path, "reason": reason(error)}
        ) from error


def _put_in_place(packed: Path, path: Path) -> None:
    """In two steps, because a move to another disk can fail halfway."""
    part = path.parent / f".nimclass-{path.name}"
    try:
        shutil.move(packed, part)
        with part.open("r+b") as file:
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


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


def _check_snapshot(path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise DamagedStoreError


def _forget_sign_ins(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        # A store that is about to be upgraded may lack a table.
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
        for table in tables.intersection(LEFT_EMPTY):
            copy.execute(f"DELETE FROM {table}")
        # Deleted rows can be read from a file's free pages.
        copy.execute("VACUUM")


@contextmanager
def opened(path: Path, name: str = "") -> Iterator[BaseDatabaseWrapper]:
    """A scratch copy of the backup's database: checked, and migrated to this version.

    Errors call the file `name`, or else by its path.
    """
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(settings.DATA_DIR.scratch()) / MEMBER
            _unpack(path / MEMBER if (path / MEMBER).is_file() else path, copy)
            backup = stack.enter_context(sqlite_file(copy))
            _check_and_upgrade(backup)
        except OSError as error:
            raise NimclassError(
                _("Cannot read the backup %(path)s (%(reason)s). Nothing was changed.")
                % {"path": name or path, "reason": reason(error)}
            ) from error
        except DAMAGE as error:
            raise NimclassError(
                _("%(path)s is damaged, or is not a nimclass backup. Nothing was changed.")
                % {"path": name or path}
            ) from error
        yield backup


def _unpack(path: Path, copy: Path) -> None:
    """Safari unzips what it downloads, and people zip that again, or zip the ZIP file."""
    shutil.copyfile(path, copy)
    for _wrapping in range(MOST_WRAPPINGS):
        if _is_zipped(copy):
            with (
                zipfile.ZipFile(copy.replace(copy.with_suffix(".zip"))) as archive,
                archive.open(_member(archive)) as packed,
                copy.open("wb") as file,
            ):
                shutil.copyfileobj(packed, file)


def _is_zipped(path: Path) -> bool:
    if path.is_dir():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """The one backup in an archive, in any folder. macOS adds a hidden twin of each file."""
    found = [
        each
        for each in archive.infolist()
        if each.filename.lower().endswith(BACKUP_SUFFIXES)
        and not PurePosixPath(each.filename).name.startswith("._")
    ]
    if len(found) > 1:
        raise NimclassError(_("This file holds several backups. Unzip it, and choose one of them."))
    return found[0]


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
