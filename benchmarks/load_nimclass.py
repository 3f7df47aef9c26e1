"""nimclass under load, with teachers' live pages open."""

import asyncio
import time
from collections import defaultdict
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from benchmarks import load
from benchmarks.classroom import Phone, count_moves, inside, start_school
from benchmarks.installation import PATIENCE_SECONDS, Installation

# As in static/js/watch.js.
REST_AT_LEAST, REST_PER_WAIT, REST_AT_MOST = 0.5, 20, 5


class Pupil(load.Player):
    def __init__(self, phone):
        super().__init__(phone.socket)
        self.match = phone.board["id"]

    def move(self, ply):
        heaps = [load.STONES - ply - 1]
        return {"type": "move", "match": self.match, "version": ply, "heaps": heaps}

    def ply_in(self, message):
        if message["type"] == "refused" or message.get("result", "saved") != "saved":
            return -1
        return message["board"]["version"] if "board" in message else None


class Teacher:
    def __init__(self, server, cookie, lesson_id):
        self.server, self.headers, self.lesson_id = server, {"Cookie": cookie}, lesson_id

    async def watch(self):
        url = f"ws://127.0.0.1:{self.server.port}/socket/lessons/{self.lesson_id}/"
        options = {"origin": self.server.url, "additional_headers": self.headers, "proxy": None}
        async with connect(url, max_queue=None, **options) as socket:
            async for _change in socket:
                waited = await self.fetch(f"/lessons/{self.lesson_id}/?refresh")
                await asyncio.sleep(min(max(REST_AT_LEAST, REST_PER_WAIT * waited), REST_AT_MOST))

    async def reload_results(self):
        while True:
            await self.fetch(f"/lessons/{self.lesson_id}/results/")

    async def fetch(self, path):
        def get():
            began = time.perf_counter()
            request = Request(self.server.url + path, headers=self.headers)
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as response:
                response.read()
                if response.url != request.full_url:
                    raise RuntimeError(f"{path} led to {response.url}")
            return time.perf_counter() - began

        return await asyncio.to_thread(get)


async def measure(folder, players, think, seconds, teachers=1, results=False):
    """Returns the figures and the server's peak memory."""
    with Installation(folder / "data") as installation:
        server = installation.serve()
        school = inside(installation, start_school, players)
        staff = [Teacher(server, school["cookie"], lesson) for lesson in school["lessons"]]
        # Also loads pandas, so that the memory figure includes it.
        await staff[0].fetch(f"/lessons/{staff[0].lesson_id}/results/")
        tables = defaultdict(dict)
        for token in school["tokens"]:
            phone = await Phone(token).open(server)
            tables[phone.board["id"]][phone.seat] = Pupil(phone)
        pairs = [(table["first"], table["second"]) for table in tables.values()]
        stored_before = inside(installation, count_moves)
        async with asyncio.TaskGroup() as group:
            pages = [group.create_task(teacher.watch()) for teacher in staff[:teachers]]
            if results:
                pages.append(group.create_task(staff[0].reload_results()))
            figures = await load.play(pairs, think, seconds)
            for page in pages:
                page.cancel()
        memory = load.peak_memory_mb(server.process.pid)
        server.kill()
        if inside(installation, count_moves) - stored_before < len(figures.delays):
            raise RuntimeError("Fewer moves were stored than were counted.")
        return figures, memory
