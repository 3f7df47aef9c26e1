"""Saves who has been heard from, in one write every few seconds."""

import asyncio
from collections.abc import Sequence

from experiments.live.workers import Batch, screen_worker
from experiments.models import Attendance
from experiments.play.services import presence

SAVE_EVERY_SECONDS = 5


class Heartbeats:
    def __init__(self) -> None:
        self._heard: set[str] = set()

    def note(self, attendance: Attendance) -> None:
        if not self._heard:
            asyncio.get_running_loop().call_later(SAVE_EVERY_SECONDS, self._save)
        self._heard.add(attendance.token)

    def stop(self, attendance: Attendance) -> None:
        self._heard.discard(attendance.token)
        _offline.submit(attendance)

    def _save(self) -> None:
        tokens, self._heard = self._heard, set()
        if tokens:
            _online.submit(tokens)


def _mark_offline(attendances: Sequence[Attendance]) -> list[None]:
    presence.mark_offline(attendances)
    return [None] * len(attendances)


def _mark_online(tokens: Sequence[set[str]]) -> list[None]:
    presence.mark_online(set().union(*tokens))
    return [None] * len(tokens)


_online, _offline = Batch(screen_worker, _mark_online), Batch(screen_worker, _mark_offline)
heartbeats = Heartbeats()
