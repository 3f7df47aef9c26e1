"""Looks after SQLite's write-ahead log, since the server's threads never close their connections.

In versions with the WAL-reset race (sqlite.org/wal.html#walresetbug), a commit that lands just as
another connection begins a checkpoint can lose committed rows. There no connection checkpoints by
itself; one thread does it, with the writers held off.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

LOG_BYTES = 4 * 1024 * 1024
LOOK_EVERY_SECONDS = 0.25
RETRY_SECONDS = 30
IDLE_SECONDS = 3
WAIT_FOR_READERS_SECONDS = 0.25


def has_race(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    backported = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    return version < (3, 51, 3) and not backported


def pragmas() -> str:
    """What every connection must run. The limit makes the log's size tell when one is due."""
    return f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}" * has_race()


def start(database: Path) -> None:
    threading.Thread(target=_work, args=[database], name="checkpoints", daemon=True).start()


def _work(database: Path) -> None:
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            with suppress(FileNotFoundError):
                log = Path(f"{database}-wal").stat()
                if log.st_size and time.time() - log.st_mtime > IDLE_SECONDS:
                    empty_log(database)
                elif has_race() and log.st_size > LOG_BYTES:
                    checkpoint(database)
        except (OSError, sqlite3.Error) as error:
            logger.error("The checkpoint failed: %s", error)
            time.sleep(RETRY_SECONDS)


def empty_log(database: Path) -> None:
    """For when the store is idle, or the server stops.

    Until then the database's file lacks the last rows, and either file may hold a deleted name.
    """
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(database, timeout=WAIT_FOR_READERS_SECONDS)) as copier,
    ):
        copier.execute("PRAGMA checkpoint_fullfsync=ON")
        copier.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def checkpoint(database: Path) -> None:
    """Copy the write-ahead log into the database, while a second connection holds the write lock.

    A FULL checkpoint would take that lock itself, but would keep it while it waits for readers.
    """
    with (
        closing(sqlite3.connect(database, timeout=30)) as lock,
        closing(sqlite3.connect(database, timeout=30)) as copier,
    ):
        lock.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA checkpoint_fullfsync=ON")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")
