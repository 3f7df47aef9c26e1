"""The pupil's socket."""

import asyncio
import json
import time
from collections.abc import Sequence

from django.db import Error as DatabaseError

from experiments.live.consumers import HubConsumer
from experiments.live.hub import CHANGED, hub
from experiments.live.workers import Batch, screen_worker
from experiments.models import Attendance
from experiments.play import messages
from experiments.play.actions import Message, Received
from experiments.play.heartbeats import heartbeats
from experiments.web.access import DEVICE_COOKIE, claimed_by

# A page that hears nothing takes its socket for dead, and a new one would add to the load.
SAY_BUSY_AFTER_SECONDS = 2
BUSY = json.dumps({"type": "busy"})
MOST_WAITING_ACTIONS = 8
# A shorter outage only delays the answer. No message does harm by being handled twice.
DATABASE_AWAY_SECONDS = 1
TRY_AGAIN_SECONDS = 0.2


class PupilConsumer(HubConsumer):
    """Moves are answered in their order, and actions in theirs. No move waits for an action."""

    attendance: Attendance | None = None
    is_about_to_ask = False

    def push(self, text: str) -> None:
        """A page that is told of two changes would ask for its screen twice."""
        if text != CHANGED or not self.is_about_to_ask:
            super().push(text)
        self.is_about_to_ask |= text == CHANGED

    async def connect(self) -> None:
        token = self.scope["cookies"].get(DEVICE_COOKIE, "")
        attendance = await self.admit(_identify.submit(token))
        if attendance is None:
            return
        self.attendance, self.allowance = attendance, messages.Allowance()
        self.actions: dict[asyncio.Task[None], Message] = {}
        self.in_order = asyncio.Lock()
        hub.add(self, attendance.lesson_id, attendance.pupil_id)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.attendance:
            return
        self.is_about_to_ask = False
        heartbeats.note(self.attendance)
        try:
            message = messages.read(text_data or "", self.allowance)
        except messages.UnreadError as error:
            await self.send_if_open(json.dumps(error.answer))
            return
        received = Received(self.attendance, message, self.name)
        if not messages.is_action(message):
            await self._reply(received)
        elif len(self.actions) >= MOST_WAITING_ACTIONS:
            await self.send_if_open(json.dumps(messages.refusal("too_fast")))
        else:
            action = asyncio.create_task(self._reply_in_order(received))
            self.actions[action] = message
            action.add_done_callback(self.actions.pop)

    async def _reply_in_order(self, received: Received) -> None:
        async with self.in_order:
            await self._reply(received)

    async def _reply(self, received: Received) -> None:
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def say_busy() -> None:
            nonlocal timer
            self.push(BUSY)
            timer = loop.call_later(SAY_BUSY_AFTER_SECONDS, say_busy)

        timer = loop.call_later(SAY_BUSY_AFTER_SECONDS, say_busy)
        try:
            reply = await _answer(received)
        except Exception:  # The worker has logged it.
            reply = messages.refusal("not_saved")
        finally:
            timer.cancel()
        await self.send_if_open(json.dumps(reply))

    async def disconnect(self, code: int) -> None:
        if not (attendance := self.attendance):
            return
        # What the pupil has tapped is still done: a phone may be locked right after its vote.
        for action, message in self.actions.items():
            if message["type"] == "sync":
                action.cancel()
        await asyncio.gather(*self.actions, return_exceptions=True)
        if hub.remove(self, attendance.lesson_id, attendance.pupil_id):
            heartbeats.stop(attendance)


async def _answer(received: Received) -> Message:
    give_up_at = time.monotonic() + DATABASE_AWAY_SECONDS
    while True:
        try:
            return await messages.answer_together(received)
        except DatabaseError:
            if time.monotonic() > give_up_at:
                raise
        await asyncio.sleep(TRY_AGAIN_SECONDS)


def _attendances_of(tokens: Sequence[str]) -> list[Attendance | None]:
    found = {attendance.token: attendance for attendance in claimed_by(tokens)}
    return [found.get(token) for token in tokens]


_identify = Batch(screen_worker, _attendances_of)
