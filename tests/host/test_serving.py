"""The real `nimclass serve`, in a process of its own."""

import os
import re
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from benchmarks.installation import Installation

PASSWORD = "three heaps of stones"
ANY_PORT = ("--host", "127.0.0.1", "--port", "0", "--no-browser")


class Visitor:
    def __init__(self, server):
        self.url = server.url
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def get(self, path, form=None):
        with self._browser.open(self.url + path, form, timeout=60) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))[1]
        return self.get(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())


def assert_refused(result, message):
    assert result.returncode == 2
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_from_an_empty_folder_to_a_teacher_who_outlasts_a_crash(installation):
    server = installation.serve("--language", "ru")
    assert f"Для вас: {server.url}" in server.output
    if os.name == "posix":
        private = (".", "secret-key", "nimclass.sqlite3")
        assert [(installation.folder / name).stat().st_mode & 0o077 for name in private] == [0] * 3

    teacher = Visitor(server)
    # The terminal's language must not leak into pages, not even into the core's sentences.
    assert not re.search("[а-я]{9}", teacher.get("/games/"))
    teacher.submit(
        server.link("welcome"), username="Учитель", password1=PASSWORD, password2=PASSWORD
    )
    assert_refused(installation.run(*ANY_PORT), "already running")

    server.kill()
    server = installation.serve(port=server.port)
    assert "/welcome/" not in server.output
    assert "<h1>Учитель</h1>" in teacher.get("/account/")

    password = re.search("password: (.+)", installation.run("reset-password").stdout)[1]
    assert "<h1>Учитель</h1>" not in teacher.get("/account/")
    teacher.submit("/sign-in/", username="Учитель", password=password)
    assert "<h1>Учитель</h1>" in teacher.get("/account/")


def test_a_busy_port(installation):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = installation.run("--host", "127.0.0.1", "--port", port)
    assert_refused(result, f"Another program is using port {port}")


def test_a_data_folder_that_cannot_be_made(installation, tmp_path):
    (tmp_path / "file").touch()
    result = installation.run(*ANY_PORT, "--data-dir", tmp_path / "file" / "data")
    assert_refused(result, "Cannot keep data in")


def test_a_store_from_a_newer_version_is_left_alone(installation):
    installation.folder.mkdir()
    with closing(sqlite3.connect(installation.folder / "nimclass.sqlite3")) as store:
        store.executescript(
            "CREATE TABLE django_migrations (id INTEGER PRIMARY KEY, app, name, applied DATETIME);"
            "INSERT INTO django_migrations VALUES (1, 'experiments', '9999_later', '2030-01-01');"
        )
        assert_refused(installation.run(*ANY_PORT), "newer version")
        assert store.execute("SELECT name FROM sqlite_master").fetchall() == [
            ("django_migrations",)
        ]


@pytest.mark.parametrize(
    ("variables", "options", "message"),
    [
        ({}, ["--workers", "2"], "--workers needs PostgreSQL"),
        ({"DATABASE_URL": "mysql://localhost/nim"}, [], "DATABASE_URL must look like"),
        ({"NIMCLASS_PUBLIC_URL": "nim.school.example"}, [], "NIMCLASS_PUBLIC_URL must look like"),
    ],
)
def test_a_set_up_that_cannot_work(tmp_path, variables, options, message):
    assert_refused(Installation(tmp_path, **variables).run(*ANY_PORT, *options), message)


@pytest.mark.postgres
def test_a_database_that_is_down(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://nim:secret@127.0.0.1:{silent.getsockname()[1]}/nim"
        result = Installation(tmp_path, DATABASE_URL=url).run(*ANY_PORT)
    assert_refused(result, "Cannot use the database: connection failed")
    assert "secret" not in result.stderr


def test_importing_the_settings_writes_nothing(installation):
    result = installation.python("-c", "import nimclass.settings as s; print(s.DEBUG)")
    assert result.stdout == "False\n"
    assert not installation.folder.exists()
