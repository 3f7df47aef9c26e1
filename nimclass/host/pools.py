"""Runs Django's pages on a fixed number of threads, so that overload only makes them slow."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from nimclass.host.guards import MAX_REQUEST_BYTES, Application, Receive, Scope, Send


def pool(django: Any, threads: int, executor: ThreadPoolExecutor | None = None) -> Application:
    """The WSGI application `django` on this many threads: its own, or some of `executor`'s.

    A request takes a thread only once it has arrived whole, and only if its visitor is still there.
    """
    pages: Any = WSGIMiddleware(django, workers=threads)
    pages.executor = executor or pages.executor

    @lru_cache(maxsize=1)
    def free_threads(_loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
        return asyncio.Semaphore(threads)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            # A larger one is cut short here, and refused by its length in `middleware`.
            while body.tell() <= MAX_REQUEST_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
                if not message.get("more_body"):
                    break

            async def whole_body() -> Mapping[str, Any]:
                body.seek(0)
                return {"type": "http.request", "body": body.read()}

            leaving = asyncio.create_task(_disconnect(receive))
            try:
                async with free_threads(asyncio.get_running_loop()):
                    if not leaving.done():
                        await pages(_with_length(scope, body.tell()), whole_body, send)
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
