"""What a teacher's laptop needs beyond a web server. .ci/portable tries it on Windows' Python."""

import asyncio
import selectors
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from nimclass.host import awake, windows


def test_more_sockets_than_windows_takes_at_once_are_all_heard(monkeypatch):
    real = windows.select

    def select_at_most_three(readers, writers, failed, wait):
        assert max(len(readers), len(writers)) <= 3
        return real(readers, writers, failed, wait)

    monkeypatch.setattr(windows, "SOCKETS_AT_A_TIME", 3)
    monkeypatch.setattr(windows, "select", select_at_most_three)
    with ExitStack() as stack, windows.BatchSelector() as selector:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _pair in range(8)]
        for number, (ours, _theirs) in enumerate(pairs):
            selector.register(ours, selectors.EVENT_READ, number)
        assert selector.select() == []

        for number in (1, 3, 7):
            pairs[number][1].send(b"move")
        selector.modify(pairs[5][0], selectors.EVENT_READ | selectors.EVENT_WRITE, 5)
        heard = {key.data: events for key, events in selector.select()}
    assert heard == {5: selectors.EVENT_WRITE} | dict.fromkeys((1, 3, 7), selectors.EVENT_READ)


def test_the_laptop_stays_awake_until_the_last_screen_has_gone(monkeypatch):
    monkeypatch.setattr(awake, "LINGER_SECONDS", 0)

    class Lock:
        is_held = False

        def hold(self):
            self.is_held = True

        def release(self):
            self.is_held = False

    async def consumer(scope, receive, send):
        await send({"type": scope["answer"]})
        await receive()

    async def lesson():
        async def step(action):
            result = action()
            for _turn in range(5):
                await asyncio.sleep(0)
            states.append(lock.is_held)
            return result

        def connect(answer):
            inbox = asyncio.Queue()
            scope = {"type": "websocket", "answer": answer}
            tasks.append(asyncio.create_task(application(scope, inbox.get, asyncio.Queue().put)))
            return lambda: inbox.put_nowait({})

        await step(lambda: connect("websocket.close"))
        close_projector = await step(lambda: connect("websocket.accept"))
        close_phone = await step(lambda: connect("websocket.accept"))
        await step(close_phone)
        await step(close_projector)

    lock, states, tasks = Lock(), [], []
    application = awake.while_sockets_are_open(consumer, lock)
    # The browser tests leave a loop running in this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, lesson()).result()
    assert states == [False, True, True, True, False]
