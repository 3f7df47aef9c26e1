"""Settings that depend on the machine and its environment variables."""

import os
import secrets
import warnings
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import tzlocal

from nimclass.errors import NimclassError
from nimclass.host import checkpoints
from nimclass.host.datadir import DataDir
from nimclass.i18n import gettext as _

# A commit reaches the disk before it returns, a writer waits its turn instead of failing, and a
# deleted pupil's name is overwritten.
SQLITE_OPTIONS = {
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
        f"PRAGMA secure_delete=ON; {checkpoints.pragmas()}"
    ),
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
}
# Tells this process's PostgreSQL connections from those of another nimclass.
APPLICATION_NAME = f"nimclass {secrets.token_hex(4)}"
POSTGRES_OPTIONS = {
    "application_name": APPLICATION_NAME,
    "connect_timeout": 5,
    # Milliseconds after which a server that has gone silent counts as down.
    "tcp_user_timeout": 15_000,
}
# Threads are few and long-lived, so each keeps its connection.
KEPT_OPEN = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def database(folder: DataDir) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder.database,
            "OPTIONS": SQLITE_OPTIONS,
            **KEPT_OPEN,
        }
    try:
        config = dj_database_url.parse(url)
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config.get("NAME"):
        raise NimclassError(
            _("DATABASE_URL must look like postgres://user:password@host/database, or be unset.")
        )
    if not find_spec("psycopg"):
        raise NimclassError(_('PostgreSQL needs its driver: pip install "psycopg[binary]"'))
    options = POSTGRES_OPTIONS | config.get("OPTIONS", {})
    return {**config, "OPTIONS": options, **KEPT_OPEN}


def public_url() -> str:
    """The address under which a proxy publishes the server, or an empty string."""
    url = os.environ.get("NIMCLASS_PUBLIC_URL", "").strip().rstrip("/").lower()
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path:
            return url
    except ValueError:
        pass
    raise NimclassError(
        _("NIMCLASS_PUBLIC_URL must look like https://nim.school.example, with no path.")
    )


def local_time_zone() -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
