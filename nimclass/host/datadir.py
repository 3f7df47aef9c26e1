"""The folder that holds everything one installation stores."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from nimclass.errors import NimclassError
from nimclass.host import places
from nimclass.i18n import gettext as _
from nimclass.reasons import reason

DATA_DIR_VARIABLE = "NIMCLASS_DATA_DIR"
BACKUP_SUFFIXES = (".zip", ".sqlite3")
BACKUP_TIME = "%Y-%m-%d-%H%M%S-%f"
BACKUP_NAME = re.compile(r"(?P<time>[\d-]{24})-(?P<occasion>[a-z-]+)\.(zip|sqlite3)")
OLD_SCRATCH_FILES = (places.DATABASE, "backup.zip", ".nimclass-")


class AlreadyRunningError(NimclassError):
    """Another server holds the data folder."""


@dataclass(frozen=True)
class KeptBackup:
    path: Path
    made_at: datetime
    # Empty for a file that somebody has copied in.
    occasion: str

    @classmethod
    def at(cls, path: Path) -> "KeptBackup":
        if name := BACKUP_NAME.fullmatch(path.name):
            with suppress(ValueError):
                return cls(path, datetime.strptime(name["time"], BACKUP_TIME), name["occasion"])
        return cls(path, datetime.fromtimestamp(path.stat().st_mtime), "")

    def delete(self) -> None:
        # A damaged database was set aside with its log.
        for file in _with_log(self.path):
            file.unlink(missing_ok=True)


def _with_log(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")]


@dataclass(frozen=True)
class DataDir:
    path: Path

    @classmethod
    def current(cls) -> "DataDir":
        chosen = os.environ.get(DATA_DIR_VARIABLE)
        path = Path(chosen).expanduser() if chosen else places.default_folder()
        return cls(path.absolute())

    @property
    def database(self) -> Path:
        return self.path / places.DATABASE

    @property
    def backups_folder(self) -> Path:
        return self.path / "backups"

    @property
    def _secret_file(self) -> Path:
        return self.path / "secret-key"

    def owns(self, file: Path) -> bool:
        return file.resolve() in [
            own.resolve() for own in (self._secret_file, *_with_log(self.database))
        ]

    def secret_key(self) -> str:
        """The stored key, or an empty string until the folder has been prepared."""
        try:
            return self._secret_file.read_text(encoding="ascii").strip()
        except (OSError, UnicodeError):
            return ""

    def prepare(self) -> None:
        """Make the folder, its secret key and its database, readable by their owner alone."""
        with self.plain_errors():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.secret_key():
                self._secret_file.touch(mode=0o600)
                self._secret_file.write_text(secrets.token_urlsafe(50), encoding="ascii")
            if not self.database.exists() and not os.environ.get("DATABASE_URL"):
                self.database.touch(mode=0o600)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other servers out. The system frees the lock even if this process is killed."""
        from filelock import FileLock, Timeout  # slow to import, and most commands need no lock

        lock = FileLock(self.path / "server.lock", blocking=False)
        with self.plain_errors():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout as error:
                raise AlreadyRunningError(
                    _("nimclass is already running with the data in %(path)s. Stop it first.")
                    % {"path": self.path}
                ) from error
        try:
            self._clear_leftovers()
            yield
        finally:
            lock.release()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty folder for copies of the store. What a kill leaves goes at the next start."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / "scratch").mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=self.path / "scratch") as folder:
            yield Path(folder)

    def _clear_leftovers(self) -> None:
        left = [self.path / "scratch", *self.backups_folder.glob(".nimclass-*")]
        for folder in Path(gettempdir()).glob("nimclass-????????"):  # of releases up to 1.2.0
            with suppress(OSError):
                is_ours = all(each.name.startswith(OLD_SCRATCH_FILES) for each in folder.iterdir())
                # A newer one may be in use by another nimclass.
                if is_ours and folder.stat().st_mtime < time.time() - 24 * 60 * 60:
                    left.append(folder)
        for each in left:
            with suppress(OSError):
                shutil.rmtree(each) if each.is_dir() else each.unlink()

    def note_address(self, url: str) -> None:
        with suppress(OSError):
            (self.path / "server.address").write_text(url, encoding="utf-8")

    def last_address(self) -> str:
        """Where the server that holds the folder is found, or an empty string."""
        try:
            return (self.path / "server.address").read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            return ""

    def backups(self) -> list[KeptBackup]:
        """The ZIP files and databases in the backups' folder, newest first."""
        files = self.backups_folder.glob("*")
        found = [KeptBackup.at(each) for each in files if each.suffix in BACKUP_SUFFIXES]
        return sorted(found, key=lambda backup: backup.made_at, reverse=True)

    def new_backup_path(self, occasion: str, suffix: str) -> Path:
        folder = self.backups_folder
        with self.plain_errors():
            folder.mkdir(mode=0o700, exist_ok=True)
        return folder / f"{datetime.now():{BACKUP_TIME}}-{occasion}{suffix}"

    def set_database_aside(self) -> Path:
        """Keep a database that is too damaged to back up, and start an empty one."""
        kept = self.new_backup_path("damaged", ".sqlite3")
        with self.plain_errors():
            for file in filter(Path.exists, _with_log(self.database)):
                file.rename(kept.with_suffix(file.suffix))
        self.prepare()
        return kept

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NimclassError(
                _("Cannot keep data in %(path)s (%(reason)s). Choose a folder with --data-dir.")
                % {"path": self.path, "reason": reason(error)}
            ) from error
