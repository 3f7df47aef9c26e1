"""Runs Django's pages on a fixed number of threads, so that overload only makes them slow."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache  # noqa: TID251
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from nimclass.host.guards import MAX_REQUEST_BYTES, Application, Receive, Scope, Send

READ_BYTES = 1024 * 1024
MaySendMore = Callable[[Scope], Awaitable[bool]]


def pool(
    django: Any,
    threads: int,
    executor: ThreadPoolExecutor | None = None,
    may_send_more: MaySendMore | None = None,
) -> Application:
    """The WSGI application `django` on this many threads: its own, or some of `executor`'s.

    A request takes a thread only once it has arrived whole, and only if its visitor is still there.
    The body of one that is too large is dropped, unless its visitor `may_send_more`.
    """
    pages: Any = WSGIMiddleware(django, workers=threads)
    pages.executor = executor or pages.executor

    @lru_cache(maxsize=1)
    def free_threads(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
        return asyncio.Semaphore(threads)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            size, limit, more = 0, MAX_REQUEST_BYTES, True
            # A browser hears no answer before it has sent what it announced.
            is_announced = b"content-length" in dict(scope["headers"])
            while more and (size <= limit or is_announced):
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                part, more = message.get("body", b""), message.get("more_body", False)
                if (
                    size <= limit < size + len(part)
                    and may_send_more
                    and await may_send_more(scope)
                ):
                    limit = sys.maxsize
                if (size := size + len(part)) <= limit:
                    body.write(part)
            body.truncate(kept := size if size <= limit else 0)
            body.seek(0)

            async def next_part() -> Mapping[str, Any]:
                part = body.read(READ_BYTES)
                return {"type": "http.request", "body": part, "more_body": body.tell() < kept}

            leaving = asyncio.create_task(_disconnect(receive))
            try:
                async with free_threads(asyncio.get_running_loop()):
                    if not leaving.done():
                        await pages(_with_length(scope, size), next_part, send)
            finally:
                leaving.cancel()

    return serve


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _with_length(scope: Scope, size: int) -> Scope:
    # WSGI would take a name with underscores for the proxy's header with hyphens.
    kept = [(k, v) for k, v in scope["headers"] if k != b"content-length" and b"_" not in k]
    return {**scope, "headers": [*kept, (b"content-length", b"%d" % size)]}
