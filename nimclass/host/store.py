"""Opening, upgrading and replacing the database."""

import gc
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.db import Error, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from nimclass.errors import NimclassError
from nimclass.host import archive, copying, retention
from nimclass.host.datadir import DataDir
from nimclass.host.environment import APPLICATION_NAME
from nimclass.host.schema import Schema
from nimclass.i18n import gettext as _
from nimclass.reasons import reason, sqlite_name

DAMAGED_SQLITE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class DamagedError(NimclassError):
    """The store can only be replaced by a backup."""


def start_django() -> None:
    # Whatever another Django project has left in the environment.
    os.environ["DJANGO_SETTINGS_MODULE"] = "nimclass.settings"
    django.setup()


def is_sqlite() -> bool:
    return connections["default"].vendor == "sqlite"


@contextmanager
def plain_errors() -> Iterator[None]:
    """Report a database that is down, full or damaged in words, with no traceback."""
    try:
        yield
    except (Error, sqlite3.Error) as error:
        if _is_damage(error):
            message = _(
                "The database is damaged (%(reason)s). "
                "Bring back a backup with `nimclass restore FILE`."
            )
            raise DamagedError(message % {"reason": reason(error)}) from error
        message = _("Cannot use the database: %(reason)s")
        raise NimclassError(message % {"reason": reason(error)}) from error


def _is_damage(error: BaseException) -> bool:
    return sqlite_name(error) in DAMAGED_SQLITE


def _has_data(folder: DataDir) -> bool:
    if is_sqlite() and not folder.database.exists():
        return False
    return not Schema(connections["default"]).is_empty


def require_data(folder: DataDir) -> None:
    if not _has_data(folder):
        raise NimclassError(
            _("No data was found for %(path)s. If it is in another folder, add --data-dir.")
            % {"path": folder.path}
        )


def bring_up_to_date(folder: DataDir) -> Path | None:
    """Migrate the store. If it held anything, return the backup that was made first."""
    schema = Schema(connections["default"])
    schema.refuse_if_newer()
    if schema.is_current:
        return None
    if schema.is_empty:
        retention.spare_the_last(folder)
    saved = None if schema.is_empty else _back_up(folder, "before-upgrade")
    schema.upgrade()
    return saved


def replace_with(backup: BaseDatabaseWrapper, folder: DataDir) -> Path | None:
    """Make the store a copy of `backup`, and return where its earlier contents were kept."""
    store = connections["default"]
    saved = _keep_contents(folder)
    if is_sqlite():
        store.ensure_connection()
        backup.connection.backup(store.connection)
    else:
        Schema(store).upgrade()
        copying.replace_rows(apps, backup, store)
    return saved


def _keep_contents(folder: DataDir) -> Path | None:
    try:
        return _back_up(folder, "before-restore") if _has_data(folder) else None
    except (Error, sqlite3.Error) as error:
        if not _is_damage(error):
            raise
    connections["default"].close()
    # Django drops a connection whose first PRAGMA fails without closing it, and Windows cannot
    # rename an open file.
    gc.collect()
    return folder.set_database_aside()


def refuse_if_in_use() -> None:
    """A server with another data folder, or on another machine, holds no lock that we can see."""
    if is_sqlite():
        return
    with connections["default"].cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name LIKE %s AND application_name <> %s",
            ["nimclass %", APPLICATION_NAME],
        )
        if cursor.fetchone():
            raise NimclassError(_("nimclass is running on this database. Stop it first."))


def _back_up(folder: DataDir, occasion: str) -> Path:
    path = folder.new_backup_path(occasion, ".zip")
    archive.save(path, even_if_damaged=True)
    return path
