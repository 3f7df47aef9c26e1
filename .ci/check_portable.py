"""Hold a lesson with an unpacked portable folder: check_portable.py windows|linux FOLDER."""

import asyncio
import csv
import io
import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from visitor import PASSWORD, PATIENCE_SECONDS, USERNAME, Lesson, Visitor, first_teacher, wait_for
from websockets.asyncio.client import connect

from nimclass.host.windows import MOST_PUPILS, SOCKETS_AT_A_TIME

SYSTEM, WORK = sys.argv[1], Path(sys.argv[2])
IS_WINDOWS = SYSTEM == "windows"
PUPILS = MOST_PUPILS if IS_WINDOWS else 6
BY_FORM = 2
# Anything else is pushed unasked, such as the word that a slow server is still at work.
ANSWERS = ("ack", "screen", "refused", "gone")
WINE = ["wine"] if IS_WINDOWS else []
LOG = WORK / "server.log"
OPENED = WORK / "opened.txt"
IGNORED = ("NIMCLASS_", "DATABASE_URL")
# The data folder is left to its default, which for wine is inside its prefix.
VARIABLES = {
    **{name: value for name, value in os.environ.items() if not name.startswith(IGNORED)},
    "XDG_DATA_HOME": str(WORK / "Данные учителя"),
    "LANGUAGE": "en",
}


def launcher(*arguments):
    [file] = WORK.glob("*/nimclass/Start nimclass.*")
    return [*(["wine", "cmd", "/c", "call"] if IS_WINDOWS else []), on_system(file), *arguments]


def on_system(path):
    return "Z:" + str(path).replace("/", "\\") if IS_WINDOWS else str(path)


def python():
    return next(WORK.glob("*/nimclass/python/" + ("python.exe" if WINE else "bin/python3.*")))


def run(*arguments):
    return finish(launcher(*arguments))


def finish(command):
    result = subprocess.run(command, env=VARIABLES, input=b"", capture_output=True, timeout=600)
    assert result.returncode == 0, result
    return result.stdout.decode()


@contextmanager
def serving(port=0):
    """Gives the address that the server opens in the browser, and ends with a crash."""
    OPENED.unlink(missing_ok=True)
    browser = WORK / "browser.py"
    browser.write_text("import sys; open(sys.argv[1], 'w').write(sys.argv[2])")
    command = " ".join(f"'{on_system(each)}'" for each in (python(), browser, OPENED)) + " %s"
    # Under wine, Python's standard streams can be pipes but not files.
    server = subprocess.Popen(
        launcher("--host", "127.0.0.1", "--port", str(port)),
        env={**VARIABLES, "BROWSER": command},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    with LOG.open("wb") as log:
        copier = subprocess.Popen(["cat"], stdin=server.stdout, stdout=log)

    def opened():
        assert server.poll() is None, "the server has stopped"
        return OPENED.exists() and OPENED.read_text()

    try:
        yield wait_for(opened, "the browser to be opened")
        assert "Traceback" not in LOG.read_text(), "the server has logged a fault"
    except BaseException:
        print(LOG.read_text(), file=sys.stderr)
        raise
    finally:
        if IS_WINDOWS:
            subprocess.run(["wineserver", "-k"], check=False)
            subprocess.run(["wineserver", "-w"], check=False)
        else:
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        copier.wait()


def reset_connections(address):
    for _each in range(50):
        with socket.create_connection(address) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def join(lesson, name):
    return Visitor(lesson.teacher.origin).submit(lesson.join_path, name=name)


def fill_class(lesson):
    """Returns every pupil's token. Forms are slow under wine, so only a few join by them."""
    for number in range(BY_FORM):
        join(lesson, f"Виртуальный {number}")
    script = on_system(Path(__file__).resolve().with_name("fill_class.py"))
    command = [*WINE, on_system(python()), "-I", script, str(PUPILS)]
    return json.loads(finish(command))


class Phone:
    @classmethod
    async def open(cls, origin, token, release):
        phone = cls()
        phone.release = release
        phone.socket = await connect(
            origin.replace("http", "ws") + "/socket/play/",
            origin=origin,
            additional_headers={"Cookie": f"nimclass_device={token}"},
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            max_queue=None,
        )
        return phone

    async def ask(self, **message):
        await self.socket.send(json.dumps({**message, "release": self.release}))
        while True:
            answer = json.loads(await asyncio.wait_for(self.socket.recv(), PATIENCE_SECONDS))
            if answer["type"] in ANSWERS:
                return answer


async def play_a_game(board, seats):
    """Each move takes a whole heap."""
    while board["status"] == "playing":
        heaps = list(board["heaps"])
        heaps[heaps.index(max(heaps))] = 0
        move = {"match": board["id"], "version": board["version"], "heaps": heaps}
        answer = await seats[board["turn"]].ask(type="move", **move)
        assert answer.get("result") == "saved", answer
        board = answer["board"]


async def hold_lesson(lesson, tokens, address):
    origin = lesson.teacher.origin
    release = re.search(r'data-release="(.+?)"', lesson.teacher.get(lesson.url))[1]
    phones = await asyncio.gather(*(Phone.open(origin, each, release) for each in tokens))
    await asyncio.to_thread(lesson.start_playing)
    screens = await asyncio.gather(*(phone.ask(type="sync") for phone in phones))
    games = {}
    for phone, screen in zip(phones, screens, strict=True):
        match = screen["match"]
        _board, seats = games.setdefault(match["board"]["id"], (match["board"], {}))
        seats[match["seats"][0]] = phone
    reset_connections(address)
    with ExitStack() as idle:
        # With the pupils', more sockets than Windows' select() takes.
        for _each in range(SOCKETS_AT_A_TIME - PUPILS + 50 if IS_WINDOWS else 0):
            idle.enter_context(socket.create_connection(address))
        await asyncio.to_thread(lesson.teacher.get, "/healthz")
        await asyncio.gather(*(play_a_game(*game) for game in games.values()))
    await asyncio.gather(*(phone.socket.close() for phone in phones))


def finished_games(lesson):
    rows = csv.DictReader(io.StringIO(lesson.export("records.csv").decode("utf-8-sig")))
    return [row for row in rows if row["winner"]]


def data_folder():
    shown = re.search("Data folder: (.+)", LOG.read_text())[1].strip()
    if IS_WINDOWS:
        return Path(os.environ["WINEPREFIX"], "drive_c", shown[3:].replace("\\", "/"))
    return Path(shown)


began = time.monotonic()
with serving() as link:
    port = urlsplit(link).port
    reset_connections(("127.0.0.1", port))
    teacher = first_teacher(link)
    lesson = Lesson(teacher, "three-two-one")
    tokens = fill_class(lesson)
    if IS_WINDOWS:
        assert f"it holds {PUPILS} pupils" in join(lesson, "One too many")
    asyncio.run(hold_lesson(lesson, tokens, ("127.0.0.1", port)))
    games = finished_games(lesson)
    assert len(games) == PUPILS // 2, len(games)
    assert 'class="chart"' in teacher.get(lesson.url + "results/report/")
    workbook, backup = WORK / "Партии 7Б.xlsx", WORK / "Копия 7Б.zip"
    workbook.write_bytes(lesson.export("records.xlsx"))

    saved = teacher.fetch("/backups/download/")
    teacher.submit(lesson.url + "delete/", "/account/")
    teacher.upload("/backups/", saved)
    assert "The backup is restored" in teacher.submit(teacher.url)
    assert finished_games(lesson) == games
    run("backup", on_system(backup))

assert json.loads(run("analyse", on_system(workbook), "--json"))
for file in data_folder().glob("nimclass.sqlite3*"):
    file.write_bytes(b"no database " * 1000)
run("restore", on_system(backup))

# As after an upgrade, the program is now somewhere else.
(WORK / "Флешка учителя").rename(WORK / "Новая версия")
try:
    with serving(port):
        teacher.submit("/sign-in/", username=USERNAME, password=PASSWORD)
        assert finished_games(lesson) == games
        wait_for(lambda: any(data_folder().glob("backups/*-daily.zip")), "a daily backup")
finally:
    (WORK / "Новая версия").rename(WORK / "Флешка учителя")
print(f"{SYSTEM}: {PUPILS} pupils played, and nothing was lost ({time.monotonic() - began:.0f} s).")
