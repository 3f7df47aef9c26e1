"""Talks to the real ASGI application's sockets, with no network."""

import json
from contextlib import asynccontextmanager

from asgiref.testing import ApplicationCommunicator
from django.conf import settings

from nimclass.asgi import application

PATIENCE_SECONDS = 30


def as_sent(message):
    """Its text, from a page of this release."""
    is_whole = isinstance(message, dict)
    return json.dumps({"release": settings.RELEASE, **message} if is_whole else message)


class Line:
    def __init__(self, communicator, accepted):
        self.communicator, self.accepted = communicator, accepted

    async def ask(self, message):
        """The answer to this message; what is pushed meanwhile is passed over."""
        text = message if isinstance(message, str) else as_sent(message)
        await self.communicator.send_input({"type": "websocket.receive", "text": text})
        return await self.hear("ack", "screen", "pong", "refused", "gone")

    async def hear(self, *types):
        while True:
            message = json.loads((await self.communicator.receive_output(PATIENCE_SECONDS))["text"])
            if message["type"] in types:
                return message


@asynccontextmanager
async def open_line(client, path="/socket/play/"):
    """With the cookies of a test client."""
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    headers = {"host": "testserver", "origin": "http://testserver", "cookie": cookies}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    line = ApplicationCommunicator(
        application, {"type": "websocket", "path": path, "headers": encoded}
    )
    await line.send_input({"type": "websocket.connect"})
    answer = await line.receive_output(PATIENCE_SECONDS)
    try:
        yield Line(line, accepted=answer["type"] == "websocket.accept")
    finally:
        await line.send_input({"type": "websocket.disconnect", "code": 1000})
        await line.wait(PATIENCE_SECONDS)
