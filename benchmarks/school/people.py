"""Simulated pupils and teachers."""

import asyncio
import random
import re
import time
from contextlib import suppress

from benchmarks.installation import RELEASE
from benchmarks.school.browser import FAILURES, TIMING, Socket, csrf_token
from benchmarks.school.phone import Phone

# In thinking times: typing a name, reading a result, choosing a seat.
TYPING, READING, CHOOSING = 1, 1.5, 2.5


class Pupil:
    """Never stops playing: one who has finished the round's games plays on."""

    def __init__(self, browser, name, think):
        self.browser, self.name, self._think = browser, name, think
        self.phone = None
        self.is_listening = False  # to the teacher, who has pressed Next

    async def join(self, code, tasks, log):
        """From the QR code to an open socket, with an empty cache. Returns how long it waited."""
        began, path = time.perf_counter(), f"/join/{code}/"
        page = await self.browser.open(path)
        waited = time.perf_counter() - began
        await self._pause(TYPING)
        began = time.perf_counter()
        form = {"csrfmiddlewaretoken": csrf_token(page), "name": self.name}
        self.phone = phone = Phone(self.browser, await self.browser.open(path, form), tasks, log)
        tasks.create_task(self._take_part())
        return waited + await phone.until(lambda: phone.screen_heard_at) - began

    async def _take_part(self):
        while True:
            await self.phone.until(self._wish)
            wish = self._wish()
            if wish:
                await self._pause(wish[0])
                if self._wish() == wish and not self.is_listening:
                    wish[1]()

    def _wish(self):
        """How long to think, what to do then, and on which board. None with nothing to do."""
        phone = self.phone
        on = phone.board.get("id"), phone.board.get("version")
        if phone.outbox or not phone.is_drawn:
            return None
        if phone.has_turn:
            return 1, self._move, on
        if phone.screen["challenge"]:
            return CHOOSING, self._take_challenge, on
        if phone.match and phone.board["status"] != "playing":
            return READING, self._play_on, on
        is_voting = 'data-send="vote"' in phone.html and 'aria-pressed="true"' not in phone.html
        return (READING, self._vote, on) if is_voting else None

    def _move(self):
        board = self.phone.board
        move = {"type": "roll", "match": board["id"], "version": board["version"]}
        if not self.phone.match["dice"]:
            least, most = board["offers"][0]["amounts"][0][0]
            move |= {"type": "move", "heaps": [board["heaps"][0] - random.randint(least, most)]}
        self.phone.put("move", move)

    def _take_challenge(self):
        self._press({"type": "challenge", "seat": random.choice(["first", "second"])})

    def _play_on(self):
        self._press({"type": "next"})

    def _press(self, message):
        if not self.phone.link.is_waiting:
            self.phone.send(message)

    def _vote(self):
        round_id = int(re.search(r'data-round="(\d+)"', self.phone.html)[1])
        choice = random.choice(["first", "second", "luck"])
        self.phone.put("vote", {"type": "vote", "choice": choice, "round": round_id})

    async def _pause(self, thinking_times):
        await asyncio.sleep(self._think * thinking_times * random.uniform(0.5, 1.5))


class Teacher:
    def __init__(self, browser, lesson, log):
        self.browser, self.lesson, self.log = browser, lesson, log
        self._path = f"/lessons/{lesson['id']}/"

    async def open_pages(self, tasks):
        for path in (self._path, self._path + "projector/"):
            self._csrf = csrf_token(await self.browser.open(path))
            WatchedPage(self.browser, path, self.log).open(f"/socket{self._path}", tasks)

    async def go_to(self, number):
        step = self.lesson["steps"][number]["key"]
        form = {"csrfmiddlewaretoken": self._csrf, "step": step}
        await self.browser.text(self._path + "command/", form)


class WatchedPage:
    """The live page or the projector, as static/js/watch.js runs it."""

    def __init__(self, browser, path, log):
        self._browser, self._path, self._log = browser, path, log
        self._has_changed = asyncio.Event()

    def open(self, socket_path, tasks):
        socket = Socket(self._browser, socket_path, self._changed, self._changed)
        tasks.create_task(socket.keep_open())
        tasks.create_task(self._keep_current(socket))

    def _changed(self, *_message):
        self._has_changed.set()

    async def _keep_current(self, socket):
        while True:
            every = TIMING.REFRESH if socket.is_open else TIMING.REFRESH_WITHOUT_SOCKET
            with suppress(TimeoutError):
                async with asyncio.timeout(every):
                    await self._has_changed.wait()
            self._has_changed.clear()
            began = time.perf_counter()
            with suppress(*FAILURES):
                await self._browser.text_once(f"{self._path}?refresh={RELEASE}")
                self._log.refreshes.append(time.perf_counter() - began)
            rest = TIMING.REFRESH_REST_PER_WAIT * (time.perf_counter() - began)
            rest = min(max(rest, TIMING.REFRESH_REST_AT_LEAST), TIMING.REFRESH_REST_AT_MOST)
            await asyncio.sleep(rest)
