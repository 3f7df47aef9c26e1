import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from benchmarks.classroom import inside, start_lesson
from benchmarks.installation import ROOT, Installation
from nimclass.errors import NimclassError
from nimclass.host import archive
from nimclass.host.datadir import DataDir

ADD_A_TEACHER = "User.objects.create_user('later', password='pebble-jar-9')"


def manage(installation, *arguments):
    result = installation.python(ROOT / "manage.py", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def contents(installation):
    """Without invitations, which a restore does not bring back."""
    return json.loads(manage(installation, "dumpdata", "--exclude=experiments.invitation"))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup taken in mid-lesson from a running server, and what it must hold."""
    folder = tmp_path_factory.mktemp("original")
    with Installation(folder / "data") as installation:
        installation.serve()
        # An open connection keeps the newest rows in the write-ahead log, as a busy server does.
        with closing(sqlite3.connect(installation.folder / "nimclass.sqlite3")) as reader:
            reader.execute("SELECT * FROM auth_user").fetchall()
            inside(installation, start_lesson, 4)
            manage(installation, "backup", folder / "backup.zip")
        refusal = installation.run("restore", folder / "backup.zip")
        assert (refusal.returncode, "already running" in refusal.stderr) == (2, True)
        rows = contents(installation)
    assert sum(row["model"] == "experiments.match" for row in rows) == 2
    return folder / "backup.zip", rows


def test_a_restore_brings_everything_back_and_keeps_what_it_replaces(installation, original):
    backup, rows = original
    manage(installation, "restore", backup)
    manage(installation, "shell", "-c", ADD_A_TEACHER)

    said = manage(installation, "restore", backup)

    assert contents(installation) == rows
    [kept] = (installation.folder / "backups").iterdir()
    assert str(kept) in said
    with zipfile.ZipFile(kept) as packed:
        assert b"later" in packed.read(archive.MEMBER)
    if os.name == "posix":
        assert backup.stat().st_mode & 0o077 == 0


def test_a_damaged_store_is_named_set_aside_and_restored(installation, original):
    backup, rows = original
    installation.folder.mkdir()
    (installation.folder / "nimclass.sqlite3").write_bytes(b"no database " * 1000)
    refusal = installation.run("--host", "127.0.0.1", "--port", "0", "--no-browser")
    assert (refusal.returncode, "nimclass restore" in refusal.stderr) == (2, True)

    manage(installation, "restore", backup)

    assert contents(installation) == rows
    [kept] = (installation.folder / "backups").iterdir()
    assert kept.read_bytes().startswith(b"no database")


def test_a_damaged_backup_changes_nothing(installation, original, tmp_path):
    (tmp_path / "half.zip").write_bytes(original[0].read_bytes()[:3000])
    refusal = installation.run("restore", tmp_path / "half.zip")
    assert (refusal.returncode, "is damaged" in refusal.stderr) == (2, True)
    assert not list(installation.folder.rglob("*.sqlite3"))


def test_a_backup_that_safari_unzipped_restores(installation, original, tmp_path):
    backup, rows = original
    with zipfile.ZipFile(backup) as packed:
        database = packed.extract(archive.MEMBER, tmp_path / "unzipped")
    for path in (database, tmp_path / "unzipped"):
        manage(installation, "restore", path)
        assert contents(installation) == rows


KILLED_WHILE_SAVING = """
import os, sys, zipfile
from nimclass import cli
zipfile.ZipFile.write = lambda *arguments: os._exit(9)
cli.main(sys.argv[1:])
"""


def test_no_copy_of_the_store_outlasts_a_kill_and_a_start(original, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with Installation(tmp_path / "data", TMPDIR=str(temporary)) as installation:
        backups = installation.folder / "backups"
        manage(installation, "restore", original[0])
        assert (
            installation.python("-c", KILLED_WHILE_SAVING, "restore", original[0]).returncode == 9
        )
        assert [*temporary.iterdir(), *backups.iterdir()] == []
        # What release 1.2.0 left, and somebody's data folder with a name like that.
        bystander = temporary / "nimclass-13572468"
        for left in (temporary / "nimclass-a1b2c3d4", backups / ".nimclass-a1b2c3d4", bystander):
            left.mkdir()
            (left / archive.MEMBER).touch()
        (bystander / "secret-key").touch()
        for old in temporary.iterdir():
            os.utime(old, (0, 0))
        before = set(tmp_path.rglob(archive.MEMBER))
        installation.serve()
    kept = {installation.folder / archive.MEMBER, bystander / archive.MEMBER}
    assert (len(before), {each for each in before if each.exists()}) == (6, kept)


def test_the_last_backup_of_a_store_that_is_gone_does_not_expire_at_once(installation, original):
    (backups := installation.folder / "backups").mkdir(parents=True)
    (backups / "2020-06-01-080000-000000-daily.zip").write_bytes(original[0].read_bytes())
    installation.serve()
    [kept] = DataDir(installation.folder).backups()
    assert (kept.occasion, kept.made_at.year > 2020) == ("found", True)


def test_a_backup_with_any_byte_changed_is_refused_or_still_whole(
    original, tmp_path, django_db_blocker
):
    whole = original[0].read_bytes()
    file = tmp_path / "changed.zip"

    def dump(data):
        file.write_bytes(data)
        try:
            with django_db_blocker.unblock(), archive.opened(file) as backup:
                return list(backup.connection.iterdump())
        except NimclassError:
            return None

    expected = dump(whole)
    headers = [*range(0, 46, 3), *range(len(whole) - 84, len(whole), 3)]
    places = headers + random.Random(1).sample(range(len(whole)), 40)
    found = [dump(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]) for at in places]
    assert expected
    assert found.count(None) >= 40
    assert all(rows in (None, expected) for rows in found)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "INSERT INTO django_migrations VALUES (999, 'experiments', '9999_x', '2030-01-01')",
            "newer",
        ),
        ("DROP TABLE django_migrations", "not a nimclass backup"),
        ("DELETE FROM auth_user", "is damaged"),
    ],
)
def test_a_sound_file_with_the_wrong_contents(
    original, tmp_path, django_db_blocker, change, message
):
    with zipfile.ZipFile(original[0]) as packed:
        database = packed.extract(archive.MEMBER, tmp_path)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(change)
    with zipfile.ZipFile(tmp_path / "changed.zip", "w") as packed:
        packed.write(database, archive.MEMBER)
    with (
        django_db_blocker.unblock(),
        pytest.raises(NimclassError, match=message),
        archive.opened(tmp_path / "changed.zip"),
    ):
        pass


@pytest.mark.parametrize(
    ("name", "message"), [("backup.zip", "No data was found"), ("secret-key", "itself uses")]
)
def test_a_backup_that_would_mislead_or_destroy(installation, name, message):
    refusal = installation.run("backup", installation.folder / name)
    assert (refusal.returncode, message in refusal.stderr) == (2, True)


def test_only_a_backup_is_replaced_unasked(installation, original, tmp_path):
    manage(installation, "restore", original[0])
    notes, earlier = tmp_path / "notes.docx", tmp_path / "earlier.zip"
    with zipfile.ZipFile(notes, "w") as document:
        document.writestr("word/document.xml", "My notes")
    before = notes.read_bytes()
    with zipfile.ZipFile(earlier, "w") as backup:
        backup.writestr(archive.MEMBER, "")

    refusal = installation.run("backup", notes)
    assert (refusal.returncode, "is not a nimclass backup" in refusal.stderr) == (2, True)
    assert notes.read_bytes() == before
    assert installation.run("backup", earlier).returncode == 0
    assert earlier.stat().st_size > 1000


@pytest.mark.linux
def test_a_teacher_at_the_window_is_offered_the_newest_sound_backup(installation, original):
    (installation.folder / "backups").mkdir(parents=True)
    (installation.folder / "nimclass.sqlite3").write_bytes(b"no database " * 1000)
    for day, data in ((1, original[0].read_bytes()), (2, b"damaged too")):
        (installation.folder / f"backups/2026-01-0{day}-080000-000000-daily.zip").write_bytes(data)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"yes\n")
    command = [sys.executable, "-m", "nimclass", "--host=127.0.0.1", "--port=0", "--no-browser"]
    streams = {"stdin": terminal, "stderr": terminal, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=installation.variables, **streams) as server:
        started = any(b"is running" in line for line in server.stdout)
        server.kill()
    os.close(keyboard)
    os.close(terminal)
    assert started
    assert contents(installation) == original[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ("restore", "нет.zip"),
        ("restore", "."),
        ("analyse", "."),
        ("roster", "."),
        ("serve", "--port", "0", "--data-dir", f"{os.devnull}/данные"),
    ],
)
def test_the_systems_reason_is_given_in_russian(installation, arguments):
    refusal = installation.run(*arguments, "--language", "ru")
    assert refusal.returncode == 2
    assert re.search("нет\\)|папка, а не файл|лежит файл", refusal.stderr), refusal.stderr


@pytest.mark.parametrize("postgres", [False, pytest.param(True, marks=pytest.mark.postgres)])
def test_the_server_backs_up_before_it_migrates(tmp_path, postgres):
    with Installation(tmp_path / "data", postgres=postgres) as installation:
        manage(installation, "migrate", "experiments")  # which leaves the sessions' table out
        server = installation.serve()
        [saved] = (installation.folder / "backups").iterdir()
        assert str(saved) in server.output
        manage(installation, "migrate", "--check")
    with zipfile.ZipFile(saved) as packed:
        tables = packed.read(archive.MEMBER)
    assert b"experiments_move" in tables
    assert b"django_session" not in tables


@pytest.mark.postgres
def test_a_laptops_data_moves_to_postgresql_and_back(installation, original, tmp_path):
    backup, rows = original
    with Installation(tmp_path / "school", postgres=True) as school:
        manage(school, "restore", backup)
        assert contents(school) == rows
        manage(school, "shell", "-c", ADD_A_TEACHER)  # A new row must not be given a used id.

        school.serve("--data-dir", str(tmp_path / "elsewhere"))
        assert "running on this database" in school.run("restore", backup).stderr
        manage(school, "backup", tmp_path / "school.zip")
        manage(installation, "restore", tmp_path / "school.zip")
        assert contents(installation) == contents(school) != rows
