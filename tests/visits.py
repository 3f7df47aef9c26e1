"""Requests to an ASGI application, with no network."""

import asyncio
from types import SimpleNamespace

from tests.threads import PATIENCE_SECONDS


async def request(application, address, method="GET", parts=None, raw_headers=(), **headers):
    """The answer, or None if there was none. `parts` are the messages that the visitor sends."""
    path, _mark, query = address.partition("?")
    lines = [
        (name.replace("_", "-").encode(), value.encode())
        for name, value in {"host": "testserver", **headers}.items()
    ]
    scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
    scope |= {"query_string": query.encode(), "headers": [*lines, *raw_headers]}
    incoming, sent = asyncio.Queue(), []
    for part in parts or [{"type": "http.request"}]:
        incoming.put_nowait(part)

    async def send(message):
        sent.append(message)

    await asyncio.wait_for(application(scope, incoming.get, send), PATIENCE_SECONDS)
    if not sent:
        return None
    return SimpleNamespace(
        status=sent[0]["status"],
        headers={name.decode().lower(): value.decode() for name, value in sent[0]["headers"]},
        body=b"".join(message.get("body", b"") for message in sent[1:]),
    )


def visit(*arguments, **headers):
    return asyncio.run(request(*arguments, **headers))
