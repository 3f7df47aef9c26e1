"""A throw-away nimclass in processes of its own, on loopback, for benchmarks and tests."""

import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil

from nimclass.resources import release

ROOT = Path(__file__).resolve().parent.parent
RELEASE = release()
PATIENCE_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def ask_postgres(statement, *values):
    """Runs on the database that DATABASE_URL names."""
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


class Installation:
    """A data folder and, with `postgres`, a new database beside the one in DATABASE_URL."""

    def __init__(self, folder, *, postgres=False, **variables):
        self.folder = Path(folder)
        self.database = f"nimclass_{secrets.token_hex(6)}" if postgres else None
        self._servers = []
        ignored = ("NIMCLASS_", "DATABASE_URL", "DJANGO_")
        self.variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ignored)},
            "NIMCLASS_DATA_DIR": str(self.folder),
            "PYTHONPATH": str(ROOT),
            "LANGUAGE": "en",
            **variables,
        }
        if postgres:
            ask_postgres(f"CREATE DATABASE {self.database}")
            url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{self.database}")
            self.variables["DATABASE_URL"] = url.geturl()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for server in self._servers:
            server.kill()
        if self.database:
            ask_postgres(f"DROP DATABASE {self.database} WITH (FORCE)")

    def python(self, *arguments):
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=self.variables,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def run(self, *arguments):
        return self.python("-m", "nimclass", *arguments)

    def start(self, *options, command="serve", port=None):
        self._servers.append(Server(self, command, port or free_port(), options))
        return self._servers[-1]

    def serve(self, *options, **named):
        """Returns once the server is ready."""
        server = self.start(*options, **named)
        server.wait_until_ready()
        return server


class Server:
    def __init__(self, installation, command, port, options):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self._log = Path(f"{installation.folder}-{secrets.token_hex(4)}.log")
        place = ["--host", "127.0.0.1", "--port", str(port), "--no-browser"]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "nimclass", command, *place, *options],
                env=installation.variables,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def link(self, route):
        """The path of a link that the server has printed."""
        return re.search(rf"/{route}/\S+", self.output)[0]

    def wait_until_ready(self):
        direct = build_opener(ProxyHandler({}))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), direct.open(f"{self.url}/healthz", timeout=PATIENCE_SECONDS):
                return
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def processes(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children()]

    def kill(self):
        """With no chance to tidy up, as `kill -9` does."""
        self.process.kill()
        self.process.wait()
