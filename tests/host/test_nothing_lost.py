"""Real servers that are killed, run out of disk or lose their database in mid-game."""

import asyncio
import socket
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from benchmarks import kill
from benchmarks.classroom import Phone, inside, pause_lesson, read_log, start_lesson
from benchmarks.installation import PATIENCE_SECONDS, Installation, ask_postgres

NOT_SAVED = {"type": "refused", "reason": "not_saved"}


@pytest.fixture
def school(tmp_path):
    with Installation(tmp_path / "data", postgres=True) as installation:
        yield installation


async def seat_a_pair(installation, server, other_server):
    """The player to move, and then the other."""
    one, two = inside(installation, start_lesson, 2)
    phones = [await Phone(one).open(server), await Phone(two).open(other_server)]
    return sorted(phones, key=lambda phone: not phone.has_turn)


def cut_connections(school, last_query="%"):
    ask_postgres(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = %s AND query LIKE %s",
        school.database,
        last_query,
    )


def admit_connections(school, allowed):
    ask_postgres(f"ALTER DATABASE {school.database} ALLOW_CONNECTIONS {allowed}")


async def send_until_answered(phone, move):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (answer := await phone.ask("ack", **move)) == NOT_SAVED:
            await asyncio.sleep(0.2)
    return answer["result"]


def test_killing_the_server_under_load_loses_no_move(installation):
    tally, faults = asyncio.run(kill.run(installation, kills=3, pupils=10))
    assert len(tally.acknowledged) >= 30
    assert not any(faults.values()), faults


def test_the_kill_check_notices_each_kind_of_loss():
    tally = kill.Tally(acknowledged=[(1, 0, 9), (1, 1, 8)], shown={(1, 1, 8)})
    log = {"matches": [[1, 2, [8]]], "moves": [[1, 0, [9]], [1, 0, [9]]]}
    assert list(kill.faults(tally, log).values()) == [1, 1, 1, 1]


@pytest.mark.linux
def test_a_full_disk_acknowledges_nothing_and_play_goes_on_afterwards(installation):
    import resource

    server = installation.serve()

    def allow_files_of(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async def scenario():
        mover, _other = await seat_a_pair(installation, server, server)
        move = mover.move_taking(4)
        allow_files_of(0)
        assert await mover.ask("ack", **move) == NOT_SAVED
        assert inside(installation, read_log)["moves"] == []
        allow_files_of(resource.RLIM_INFINITY)
        assert await send_until_answered(mover, move) == "saved"

    asyncio.run(scenario())
    assert [heaps for *_key, heaps in inside(installation, read_log)["moves"]] == [[996]]


@pytest.mark.postgres
def test_a_database_that_is_down_acknowledges_nothing_and_play_goes_on_afterwards(school):
    server = school.serve()

    async def scenario():
        mover, _other = await seat_a_pair(school, server, server)
        move = mover.move_taking(4)
        admit_connections(school, False)
        cut_connections(school)
        assert await mover.ask("ack", **move) == NOT_SAVED
        admit_connections(school, True)
        assert await send_until_answered(mover, move) == "saved"

    asyncio.run(scenario())
    assert [heaps for *_key, heaps in inside(school, read_log)["moves"]] == [[996]]


@pytest.mark.postgres
def test_two_players_on_different_workers(school, tmp_path):
    # Two servers on one database are two workers, and a test can tell them apart by their ports.
    servers = school.serve(), school.serve("--data-dir", str(tmp_path / "second"))

    async def scenario():
        first, second = await seat_a_pair(school, *servers)
        for mover, other, left in ((first, second, 997), (second, first, 994)):
            assert (await mover.ask("ack", **mover.move_taking(3)))["result"] == "saved"
            assert (await other.hear("board"))["board"]["heaps"] == [left]

        # A move while no worker can listen: the opponent is told to look again once theirs can.
        admit_connections(school, False)
        cut_connections(school, "%LISTEN%")
        cut_connections(school, "SELECT 1")
        assert await send_until_answered(first, first.move_taking(3)) == "saved"
        admit_connections(school, True)
        assert (await second.hear("changed", "board"))["type"] == "changed"
        await first.hear("changed")
        for phone in (first, second):
            await phone.ask("screen", type="sync")
        assert second.board["heaps"] == [991]

        inside(school, pause_lesson)
        for phone in (first, second):
            await phone.hear("changed")
            assert (await phone.ask("screen", type="sync"))["paused"]

    asyncio.run(scenario())


@pytest.mark.postgres
def test_workers_serve_and_end_with_their_killed_parent(school):
    server = school.serve("--workers", "2")
    with build_opener(ProxyHandler({})).open(server.url + server.link("welcome")) as page:
        assert "Make my account" in page.read().decode()
    server.kill()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", server.port)):
                break
        assert time.monotonic() < deadline, "a worker still holds the port"
        time.sleep(0.1)
