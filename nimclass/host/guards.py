"""Checks on a connection before the application sees it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
# Django and Channels each give the three arguments narrower types of their own.
Application = Callable[[Any, Any, Any], Awaitable[None]]

MAX_REQUEST_MEGABYTES = 20
MAX_REQUEST_BYTES = MAX_REQUEST_MEGABYTES * 1024 * 1024


def same_origin_only(application: Application) -> Application:
    """Refuse a WebSocket that a page of another site opens with a visitor's cookies."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        if _is_same_origin(headers.get(b"origin", ""), headers.get(b"host", "")):
            await application(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    return guarded


def _is_same_origin(origin: str, host: str) -> bool:
    try:
        return bool(host) and urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
