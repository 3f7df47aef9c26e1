"""Sockets that the hub pushes to."""

import asyncio
import json
import secrets
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.http import HttpRequest

from experiments.live.hub import hub
from experiments.live.workers import Batch, screen_worker
from experiments.models import Lesson
from experiments.models.classes import Visitor

T = TypeVar("T")


class HubConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A socket that the hub can push to."""

    channel_layer_alias = None

    def __init__(self) -> None:
        super().__init__()
        self.name = secrets.token_hex(6)
        self._sending: set[asyncio.Task[None]] = set()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit a thread to close old connections; the workers do that.
        await getattr(self, get_handler_name(message))(message)

    async def admit(self, visitor: Future[T]) -> T | None:
        """Accepts the socket once its visitor has been found, and otherwise closes it."""
        with suppress(DatabaseError):  # The page tries again.
            if found := await asyncio.wrap_future(visitor):
                await self.accept()
                return found
        await self.close()
        return None

    def push(self, text: str) -> None:
        self._keep(self.send_if_open(text))

    def dismiss(self) -> None:
        self._keep(self._say_gone_and_close())

    async def _say_gone_and_close(self) -> None:
        await self.send_if_open(json.dumps({"type": "gone"}))
        with suppress(OSError, RuntimeError):
            await self.close()

    async def send_if_open(self, text: str) -> None:
        # A phone may vanish at any moment; it catches up when it is back.
        with suppress(OSError, RuntimeError):
            await self.send(text)

    def _keep(self, sending: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(sending)
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)


class WatcherConsumer(HubConsumer):
    """The teacher's live page or the projector. It is only ever told that something changed."""

    lesson_id: int | None = None

    async def connect(self) -> None:
        lesson_id = self.scope["url_route"]["kwargs"]["lesson_id"]
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        if await self.admit(_watchers.submit((session_key, lesson_id))):
            self.lesson_id = lesson_id
            hub.add(self, lesson_id)

    async def disconnect(self, code: int) -> None:
        if self.lesson_id:
            hub.remove(self, self.lesson_id)


def user_of_session(session_key: str | None) -> Visitor:
    browser = HttpRequest()
    browser.session = SessionStore(session_key)
    return get_user(browser)


def _may_watch(session_key: str | None, lesson_id: int) -> bool:
    return Lesson.objects.open_to(user_of_session(session_key)).filter(pk=lesson_id).exists()


_watchers: Batch[tuple[str | None, int], bool] = Batch(
    screen_worker, lambda visitors: [_may_watch(*each) for each in visitors]
)


class UnknownConsumer(HubConsumer):
    async def connect(self) -> None:
        await self.close()
