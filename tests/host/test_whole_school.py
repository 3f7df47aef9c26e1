"""A short run of the school benchmark. It asserts recovery, and never time."""

import asyncio

import pytest

from benchmarks.installation import Installation
from benchmarks.school.lesson import School

THINK_SECONDS = 0.1


async def live_through(school):
    """Everybody joins at once, and plays without a pause. Each wait fails if anybody is stuck."""
    async with school.open():
        await school.join(seconds=0)
        for number in range(1, school.quick_games + 1):
            await school.go_to(number, seconds=0)
        await school.everybody_plays()
        await school.restart(seconds=0)
        await school.everybody_plays()
        if school.installation.database:
            await school.lose_database(seconds=0)
            await school.everybody_plays()


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.postgres)])
def test_a_school_recovers_from_a_kill_and_loses_no_move(tmp_path, workers):
    with Installation(tmp_path / "data", postgres=workers > 1) as installation:
        school = School(installation, 90, THINK_SECONDS, workers)
        asyncio.run(live_through(school))
        school.server.kill()
        faults = school.faults()
    assert len(school.log.acknowledged) >= 2 * school.size
    assert not any(faults.values()), faults


@pytest.mark.linux
def test_a_server_makes_room_for_a_schools_connections(installation):
    import resource

    own, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))
    try:
        server = installation.serve()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (own, most))
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] == min(65_536, most)
