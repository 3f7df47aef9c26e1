"""The real settings, with a throw-away database and quick password hashing."""

import os
import tempfile
from pathlib import Path

from nimclass.host.datadir import DataDir
from nimclass.settings import *  # noqa: F403
from nimclass.settings import DATABASES

DATA_DIR = DataDir(Path(tempfile.gettempdir()) / "nimclass-tests")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The listener's connection would keep the test database from being dropped.
LISTEN_TO_OTHER_WORKERS = False

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because browser tests serve from other threads; and never the developer's own store.
    name = str(Path(tempfile.gettempdir()) / f"nimclass-test-{os.getpid()}.sqlite3")
    DATABASES["default"] |= {"NAME": name, "TEST": {"NAME": name}}
