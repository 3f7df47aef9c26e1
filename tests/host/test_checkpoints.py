import sqlite3
import time
from contextlib import closing

import pytest

from benchmarks.installation import PATIENCE_SECONDS
from nimclass.host import checkpoints, environment


@pytest.mark.parametrize(
    ("version", "has_race"),
    [
        ((3, 40, 1), True),
        ((3, 44, 6), False),
        ((3, 45, 1), True),
        ((3, 50, 4), True),
        ((3, 50, 7), False),
        ((3, 51, 2), True),
        ((3, 51, 3), False),
    ],
)
def test_which_versions_have_the_race(version, has_race):
    assert checkpoints.has_race(version) == has_race


def test_only_the_guard_checkpoints_and_nobody_writes_meanwhile(tmp_path, monkeypatch):
    path, connect, refusals = tmp_path / "store.sqlite3", sqlite3.connect, []

    def write_during_checkpoint(statement):
        if "wal_checkpoint" in statement:
            try:
                store.execute("INSERT INTO moves VALUES (1)")
            except sqlite3.OperationalError as error:
                refusals.append(error.sqlite_errorname)

    def traced(*arguments, **options):
        opened = connect(*arguments, **options)
        opened.set_trace_callback(write_during_checkpoint)
        return opened

    with closing(connect(path, timeout=0, isolation_level=None)) as store:
        store.executescript(environment.SQLITE_OPTIONS["init_command"])
        store.execute("CREATE TABLE moves AS SELECT zeroblob(?)", [checkpoints.LOG_BYTES * 2])
        assert (path.stat().st_size < checkpoints.LOG_BYTES) == checkpoints.has_race()

        monkeypatch.setattr(sqlite3, "connect", traced)
        checkpoints.checkpoint(path)

        assert refusals == ["SQLITE_BUSY"]
        assert path.stat().st_size > checkpoints.LOG_BYTES
        if checkpoints.has_race():
            store.execute("INSERT INTO moves VALUES (2)")
            assert path.with_suffix(".sqlite3-wal").stat().st_size == checkpoints.LOG_BYTES


def test_a_stopped_server_leaves_a_deleted_name_in_no_file(tmp_path):
    path = tmp_path / "store.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as still_open:
        still_open.executescript(environment.SQLITE_OPTIONS["init_command"])
        still_open.executescript("CREATE TABLE pupils AS SELECT 'Zinaida' name; DELETE FROM pupils")
        log = path.with_suffix(".sqlite3-wal")
        assert b"Zinaida" in log.read_bytes()
        checkpoints.empty_log(path)
        assert log.stat().st_size == 0
    assert b"Zinaida" not in path.read_bytes()


def test_a_running_server_forgets_a_deleted_name_once_it_is_idle(installation):
    installation.serve()
    path = installation.folder / "nimclass.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as still_open:
        still_open.executescript(environment.SQLITE_OPTIONS["init_command"])
        still_open.executescript("CREATE TABLE names AS SELECT 'Zinaida' name; DELETE FROM names")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while path.with_suffix(".sqlite3-wal").stat().st_size:
            assert time.monotonic() < deadline
            time.sleep(0.1)
    assert b"Zinaida" not in path.read_bytes()
