"""How far long work has come, for whoever waits for it."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from nimclass.i18n import gettext as _

T = TypeVar("T")
SLOW_SECONDS = 1


class Progress:
    def __init__(self) -> None:
        self.done, self.total, self._began = 0, 0, time.monotonic()

    @property
    def text(self) -> str:
        """Empty until the work has proved slow."""
        if time.monotonic() < self._began + SLOW_SECONDS:
            return ""
        counts = {"done": self.done, "total": self.total}
        return _("Working: %(done)d of %(total)d") % counts if counts["total"] else _("Working…")


_watched: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def watched() -> Iterator[Progress]:
    token = _watched.set(progress := Progress())
    try:
        yield progress
    finally:
        _watched.reset(token)


def counted(items: Iterable[T], total: int = 0) -> Iterator[T]:
    """The items, which count as progress unless an outer loop does. An iterator needs `total`."""
    progress = _watched.get()
    if progress is None or progress.total:
        progress = Progress()
    progress.total = total or len(items := list(items))
    try:
        for progress.done, item in enumerate(items):
            yield item
    finally:
        progress.total = 0
