"""The folder that holds everything one installation stores."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _

DATA_DIR_VARIABLE = "NIMCLASS_DATA_DIR"


@dataclass(frozen=True)
class DataDir:
    path: Path

    @classmethod
    def current(cls) -> "DataDir":
        chosen = os.environ.get(DATA_DIR_VARIABLE)
        path = Path(chosen).expanduser() if chosen else user_data_path("nimclass", appauthor=False)
        return cls(path.absolute())

    @property
    def database(self) -> Path:
        return self.path / "nimclass.sqlite3"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def _secret_file(self) -> Path:
        return self.path / "secret-key"

    def secret_key(self) -> str:
        """The stored key, or an empty string until the folder has been prepared."""
        try:
            return self._secret_file.read_text(encoding="ascii").strip()
        except (OSError, UnicodeError):
            return ""

    def prepare(self) -> None:
        """Make the folder and its secret key, readable by their owner alone."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.secret_key():
                self._secret_file.touch(mode=0o600)
                self._secret_file.write_text(secrets.token_urlsafe(50), encoding="ascii")
        except OSError as error:
            raise NimclassError(
                _("Cannot keep data in %(path)s (%(reason)s). Choose a folder with --data-dir.")
                % {"path": self.path, "reason": error.strerror}
            ) from error
