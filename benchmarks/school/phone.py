"""The page of play, as static/js/play/play.js runs it. It draws nothing."""

import asyncio
import json
import random
import re
import time
from contextlib import suppress

from benchmarks.installation import RELEASE
from benchmarks.school.browser import FAILURES, TIMING, csrf_token
from benchmarks.school.link import Link

NO_SCREEN_FOLLOWS = ("move", "roll", "ping")


class Phone:
    def __init__(self, browser, html, tasks, log):
        """`html` is the page as it was loaded. `log` hears of answered moves and shown boards."""
        self.browser, self.log, self._tasks = browser, log, tasks
        self.screen = json.loads(re.search(r'id="first-screen"[^>]*>(.*?)</script>', html)[1])
        self.html, self.shown_key = html, self.screen["key"]
        self.outbox = {}
        self.moved_at = self.saved_at = self.screen_heard_at = 0
        self.observers = []
        self._sent_at, self._ask_for_reply = 0, None
        self._out_of_date = self._sync_is_due = self._fetching = False
        self.link = Link(browser, csrf_token(html), tasks, self._receive, self._catch_up)
        tasks.create_task(self.link.socket.keep_open())
        tasks.create_task(self._tick())

    @property
    def match(self):
        return self.screen["match"]

    @property
    def board(self):
        return self.match["board"] if self.match else {}

    @property
    def is_drawn(self):
        return self.shown_key == self.screen["key"]

    @property
    def has_turn(self):
        return self.board.get("status") == "playing" and self.board["turn"] in self.match["seats"]

    async def until(self, condition):
        """Returns the moment at which `condition()` first holds."""
        moment = asyncio.get_running_loop().create_future()

        def look():
            if not moment.done() and condition():
                moment.set_result(time.perf_counter())

        self.observers.append(look)
        try:
            look()
            return await moment
        finally:
            self.observers.remove(look)

    def put(self, slot, message):
        """Sends a move or a vote, and again until it is answered."""
        self.outbox[slot] = message
        if slot == "move":
            self.moved_at = time.perf_counter()
        self.send(message)

    def send(self, message):
        self._sent_at = time.perf_counter()
        if message["type"] not in NO_SCREEN_FOLLOWS:
            self._out_of_date, self._sync_is_due = True, False
            message = {**message, "shown": self.shown_key, "language": "en", "release": RELEASE}
        self.link.send(message)

    def _sync(self):
        if self.link.is_waiting:
            self._sync_is_due = True
        else:
            self.send({"type": "sync"})

    def _catch_up(self):
        for message in [*self.outbox.values(), {"type": "sync"}]:
            self.send(message)

    def _receive(self, message):
        if "voted" in message:
            self.outbox.pop("vote", None)
        match message["type"]:
            case "screen":
                self._take_screen(message)
            case "board":
                self._take_board(message["board"])
            case "ack":
                self._take_ack(message)
            case "gone":
                raise RuntimeError("The server has forgotten a pupil.")
        if message["type"] == "changed" or self._sync_is_due:
            self._sync()
        if self._ask_for_reply:
            self._ask_for_reply.cancel()
        waits = self.board.get("status") == "playing" and self.match["level"] and not self.has_turn
        if self.link.polling and message["type"] != "refused" and waits:
            loop = asyncio.get_running_loop()
            self._ask_for_reply = loop.call_later(TIMING.ASK_FOR_REPLY, self._sync)
        self._tell_observers()

    def _take_ack(self, ack):
        move = self.outbox.get("move")
        is_saved = ack["result"] in ("saved", "repeated")
        if move and (move["match"], move["version"]) == (ack["match"], ack["version"]):
            del self.outbox["move"]
            if is_saved:
                self.saved_at = time.perf_counter()
                self.log.move_answered(move, ack["board"], self.moved_at)
        if not is_saved:
            self._sync()
        if ack["board"]:
            self._take_board(ack["board"])

    def _take_board(self, board):
        self.log.board_shown(board)
        if board["id"] != self.board.get("id"):
            self._sync()
        elif board["version"] > self.board["version"]:
            match = self.match
            match["board"] = board
            is_last = match["challenge"] or match["number"] >= match["of"]
            if board["status"] != "playing" and is_last:
                self._sync()

    def _take_screen(self, screen):
        earlier, self.screen, self._out_of_date = self.board, screen, False
        if not self.link.polling:
            self.screen_heard_at = time.perf_counter()
        if self.match and earlier.get("id") == self.board["id"]:
            self.match["board"] = max(earlier, self.board, key=lambda board: board["version"])
        move = self.outbox.get("move")
        if move and (
            move["match"] != self.board.get("id") or move["version"] < self.board["version"]
        ):
            del self.outbox["move"]
        if not self.is_drawn and screen.get("html"):
            self._show(screen["html"])
        elif not self.is_drawn:
            self._tasks.create_task(self._fetch_screen())

    def _show(self, html):
        self.html, self.shown_key = html, re.search(r'data-key="(\d+)"', html)[1]

    async def _fetch_screen(self):
        if self._fetching:
            return
        self._fetching = True
        with suppress(*FAILURES):
            self._show(await self.browser.text_once("/play/screen/"))
            self._out_of_date |= not self.is_drawn
        self._fetching = False
        self._tell_observers()

    def _tell_observers(self):
        for look in self.observers:
            look()

    async def _tick(self):
        await asyncio.sleep(TIMING.TICK * random.random() / 10)
        while True:
            await asyncio.sleep(TIMING.TICK)
            if self.link.is_free:
                self._keep_asking(quiet=time.perf_counter() - self._sent_at)

    def _keep_asking(self, quiet):
        if not self.is_drawn:
            self._tasks.create_task(self._fetch_screen())
        is_looking = self.screen["waiting"] and quiet >= TIMING.ASK_WHILE_WAITING
        if self.outbox:
            for message in list(self.outbox.values()):
                self.send(message)
        elif self.link.polling or self._out_of_date or is_looking:
            self.send({"type": "sync"})
        elif quiet >= TIMING.HEARTBEAT:
            waits_for_partner = self.board.get("status") == "playing" and not self.has_turn
            self.send({"type": "sync" if waits_for_partner else "ping"})
