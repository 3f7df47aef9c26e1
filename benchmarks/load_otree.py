"""oTree under load, with its session monitor open."""

import asyncio
import html
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from benchmarks import load
from benchmarks.installation import PATIENCE_SECONDS, free_port

PROJECT = Path(__file__).with_name("otree_project")


class Participant(load.Player):
    def move(self, ply):
        return {"take": 1}

    def ply_in(self, message):
        return message.get("live_method_payload", {}).get("ply", -1)


def fetch(port, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"http://127.0.0.1:{port}{path}", data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as response:
        return response.read().decode()


@contextmanager
def serving(otree, folder):
    port = free_port()
    variables = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    variables |= {"OTREE_PRODUCTION": "1", "PATH": f"{otree.parent}:{os.environ['PATH']}"}
    process = subprocess.Popen(
        [otree, "prodserver", f"127.0.0.1:{port}"],
        cwd=shutil.copytree(PROJECT, folder / "project"),
        env=variables,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                fetch(port, "/api/otree_version")
                break
            time.sleep(0.2)
        yield port, process.pid
    finally:
        # It starts a worker process of its own.
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


async def measure(otree, folder, players, think, seconds):
    """Returns the figures and the server's peak memory."""
    with serving(otree, folder) as (port, pid):

        def open_socket(path):
            url = f"ws://127.0.0.1:{port}{path}"
            return connect(url, proxy=None, max_queue=None, open_timeout=PATIENCE_SECONDS)

        wanted = {"session_config_name": "nim", "num_participants": players}
        code = json.loads(fetch(port, "/api/sessions", wanted))["code"]
        session = json.loads(fetch(port, f"/api/get_session/{code}", {}))
        participants, others = [], [await open_socket(f"/session_monitor/{code}")]
        for participant in session["participants"]:
            path = f"/InitializeParticipant/{participant['code']}"
            page = await asyncio.to_thread(fetch, port, path)
            for path in map(html.unescape, re.findall(r'data-socket-url="([^"]+)"', page)):
                socket = await open_socket(path)
                if path.startswith("/live"):
                    participants.append(Participant(socket))
                else:
                    others.append(socket)
        pairs = list(zip(participants[::2], participants[1::2], strict=True))
        figures = await load.play(pairs, think, seconds)
        await asyncio.gather(*(socket.close() for socket in others))
        return figures, load.peak_memory_mb(pid)
