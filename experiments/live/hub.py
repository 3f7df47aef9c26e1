"""This process's open sockets, by lesson."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

CHANGED = json.dumps({"type": "changed"})
# The teacher and the projector hear of changes at most this often, in seconds.
WATCHERS_DELAY = 0.5
# With more busy lessons than this they hear later, or their refreshes would crowd out the pupils.
FEW_LESSONS = 8


class Event(NamedTuple):
    lesson_id: int
    # The pupils to tell; None means all of them. Watchers are always told.
    pupil_ids: Sequence[int] | None
    # Pushed as it is. Without one, the pupils ask what to show.
    board: dict[str, Any] | None = None
    # The socket that caused it. Its answer tells it as much.
    origin: str = ""
    # What these sockets know has ceased to be true, so they are closed.
    dismiss: bool = False


class Listener(Protocol):
    name: str

    def push(self, text: str) -> None: ...

    def dismiss(self) -> None: ...


class Hub:
    """Only `deliver` and `resync` may be called from another thread than the event loop's."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        # Lesson → pupil → sockets. Watchers stand under the pupil None.
        self._lessons: dict[int, dict[int | None, set[Listener]]] = defaultdict(dict)
        self._due: set[int] = set()

    def add(self, listener: Listener, lesson_id: int, pupil_id: int | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self._lessons[lesson_id].setdefault(pupil_id, set()).add(listener)

    def remove(self, listener: Listener, lesson_id: int, pupil_id: int | None = None) -> bool:
        """Forgets a socket. Returns whether it was the pupil's last."""
        sockets = self._lessons[lesson_id]
        sockets[pupil_id].discard(listener)
        if sockets[pupil_id]:
            return False
        del sockets[pupil_id]
        if not sockets:
            del self._lessons[lesson_id]
            self._due.discard(lesson_id)
        return True

    def deliver(self, events: Sequence[Event]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._fan_out, events)

    def resync(self) -> None:
        """Has every screen ask what to show, after events may have been missed."""
        self.deliver([Event(lesson_id, None) for lesson_id in list(self._lessons)])

    def _fan_out(self, events: Sequence[Event]) -> None:
        for lesson_id, pupil_ids, board, origin, dismiss in events:
            sockets = self._lessons.get(lesson_id, {})
            if dismiss:
                whose = sockets.keys() if pupil_ids is None else [None, *pupil_ids]
                for listener in chain.from_iterable(sockets.get(each, ()) for each in whose):
                    listener.dismiss()
                continue
            text = json.dumps({"type": "board", "board": board}) if board else CHANGED
            for pupil_id in sockets.keys() - {None} if pupil_ids is None else pupil_ids:
                for listener in sockets.get(pupil_id, ()):
                    if listener.name != origin:
                        listener.push(text)
            if None in sockets and lesson_id not in self._due:
                self._due.add(lesson_id)
                delay = WATCHERS_DELAY * max(1, len(self._due) / FEW_LESSONS) ** 2
                asyncio.get_running_loop().call_later(delay, self._nudge, lesson_id)

    def _nudge(self, lesson_id: int) -> None:
        self._due.discard(lesson_id)
        for listener in self._lessons.get(lesson_id, {}).get(None, ()):
            listener.push(CHANGED)


hub = Hub()
