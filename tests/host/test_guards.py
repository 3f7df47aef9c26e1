import asyncio

import pytest

from nimclass.host import guards


def exchange(application, scope, messages):
    waiting, sent = list(messages), []

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    asyncio.run(application(scope, receive, send))
    return sent


@pytest.mark.parametrize(
    ("origin", "host", "answer"),
    [
        ("http://192.168.1.5:8000", "192.168.1.5:8000", "accept"),
        ("http://laptop.local:8000", "Laptop.local:8000", "accept"),
        ("https://nim.school.example", "nim.school.example", "accept"),
        ("http://other.example:8000", "192.168.1.5:8000", "close"),
        ("http://192.168.1.5:9000", "192.168.1.5:8000", "close"),
        ("http://[", "192.168.1.5:8000", "close"),
        ("null", "192.168.1.5:8000", "close"),
        ("", "", "close"),
    ],
)
def test_a_socket_opens_only_from_the_sites_own_pages(origin, host, answer):
    async def accept(scope, receive, send):
        await send({"type": "websocket.accept"})

    scope = {"headers": [(b"origin", origin.encode()), (b"host", host.encode())]}
    sent = exchange(guards.same_origin_only(accept), scope, [{"type": "websocket.connect"}])
    assert sent == [{"type": f"websocket.{answer}"}]
