"""What a teacher or a visitor may do while a class plays, done over HTTP as a browser does it.

A disturbance takes a `Browser`, prepares whatever it needs, and returns the function to measure.
"""

import re
import secrets
from dataclasses import replace
from functools import cache
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.installation import PATIENCE_SECONDS
from nimclass.plans import ready_plans, simulate_class
from nimclass.records import records_csv, records_xlsx
from nimclass.records.limits import SMALL
from nimclass.rules import builtin_cards

GAMES = ("twin-heaps", "take-five", "nim", "misere-nim")
MOST_GAMES = SMALL.rows - 1  # the header is a row too
DISTURBANCES = {}


class Browser:
    """Signed in with the session in `cookie`, or else a visitor's."""

    def __init__(self, url, cookie="", installation=None):
        self.cookie, self.installation = cookie, installation
        self.url, self._token = url, secrets.token_hex(16)
        self._cookies = f"csrftoken={self._token}; {cookie}"
        self.path = ""  # where the last request ended

    def get(self, path):
        return self.send(path)

    def post(self, path, file=None, **fields):
        """`file` is (name, content). Follows the redirect, and returns the page."""
        boundary = secrets.token_hex(16)
        parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
        parts += [(f'name="file"; filename="{file[0]}"', file[1])] if file else []
        head = "--{}\r\nContent-Disposition: form-data; {}\r\n\r\n"
        body = b"".join(head.format(boundary, key).encode() + data + b"\r\n" for key, data in parts)
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self.send(path, body + f"--{boundary}--\r\n".encode(), kind)

    def send(self, path, body=None, headers=()):
        headers = {"Cookie": self._cookies, "X-CSRFToken": self._token, **dict(headers)}
        request = Request(self.url + path, body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as response:
            self.path = response.url.removeprefix(self.url)
            return response.read().decode(errors="replace")


def disturbance(function):
    DISTURBANCES[function.__name__.replace("_", "-")] = function
    return function


@cache
def simulated_games(count, pupils=30):
    """In 40 rounds, and without the label “simulated”, which a real class would refuse."""
    cards = [builtin_cards()[slug] for slug in GAMES]
    played = [simulate_class(card, pupils, count // len(cards) + 1, 0.4, seed=1) for card in cards]
    records = [record for records in played for record in records][:count]
    return [replace(record, round=record.round[-1], simulated=False) for record in records]


def new_lesson(browser, school_class=None):
    """Returns its address. It is in a new class, unless one is named."""
    name = school_class or secrets.token_hex(4)
    browser.post("/lessons/new/", school_class=name, plan="game", game="nim")
    return browser.path


def send_file(browser, lesson, content, **fields):
    """Returns the id of the lesson's upload."""
    page = browser.post(lesson + "paper/upload/", ("simulated-games", content), **fields)
    return re.search(r'name="upload" value="(\d+)"', page)[1]


def filled_lesson(browser, games=MOST_GAMES, pupils=30):
    lesson = new_lesson(browser)
    return lesson, send_file(browser, lesson, records_csv(simulated_games(games, pupils)))


def class_of(browser, lesson):
    return re.search(r"/classes/\d+/", browser.get(lesson))[0]


def pupils_of(browser, lesson):
    page = browser.get(class_of(browser, lesson) + "pupils/")
    return list(dict.fromkeys(re.findall(r"/classes/\d+/pupils/\d+/", page)))


def posting(browser, path, **fields):
    """Sends a form that must be taken, and so lead to another page."""

    def send():
        browser.post(path, **fields)
        if browser.path == path:
            raise RuntimeError(f"{path} refused the form.")

    return send


@disturbance
def nothing(browser):
    return lambda: None


@disturbance
def upload(browser):
    lesson, content = new_lesson(browser), records_csv(simulated_games(MOST_GAMES))
    return lambda: send_file(browser, lesson, content)


@disturbance
def upload_workbook(browser):
    """With as many new pupils as a class can hold."""
    lesson, content = new_lesson(browser), records_xlsx(simulated_games(MOST_GAMES, pupils=500))
    return lambda: send_file(browser, lesson, content)


@disturbance
def upload_again(browser):
    """A copy of the file, with one new game."""
    (lesson, _upload), games = filled_lesson(browser), simulated_games(MOST_GAMES)
    content = records_csv([*games[1:], replace(games[0], first="Newcomer", id="")])
    return lambda: send_file(browser, lesson, content)


@disturbance
def undo_upload(browser):
    lesson, earlier = filled_lesson(browser)
    return posting(browser, lesson + "paper/undo/", upload=earlier)


@disturbance
def delete_lesson(browser):
    return posting(browser, filled_lesson(browser)[0] + "delete/")


@disturbance
def delete_class(browser):
    """A year's 30 lessons, of 240 games each."""
    name, games = secrets.token_hex(4), simulated_games(30 * 240)
    for number in range(30):
        lesson = new_lesson(browser, name)
        send_file(browser, lesson, records_csv(games[number::30]))
    return posting(browser, class_of(browser, lesson) + "delete/")


@disturbance
def delete_pupil(browser):
    """One who played about half of 5,000 games."""
    lesson, _upload = filled_lesson(browser, pupils=4)
    return posting(browser, pupils_of(browser, lesson)[0], action="delete")


@disturbance
def merge_pupils(browser):
    lesson, _upload = filled_lesson(browser, pupils=4)
    kept, double, *_others = pupils_of(browser, lesson)
    return posting(browser, kept, action="merge", double=double.split("/")[-2], drop_mutual_games=1)


@disturbance
def export_moves(browser):
    lesson, _upload = filled_lesson(browser)
    return lambda: browser.get(lesson + "results/export/?file=moves.xlsx")


@disturbance
def demo(browser):
    return posting(browser, "/demo/")


@disturbance
def rehearsal(browser):
    """It takes the place of an earlier one, and goes through every step."""
    start = posting(browser, f"/plans/{next(iter(ready_plans()))}/rehearse/", model="typical")
    start()

    def rehearse():
        start()
        lesson = browser.path
        for step in dict.fromkeys(re.findall(r'name="step" value="([^"/]+)', browser.get(lesson))):
            browser.post(lesson + "command/", step=step)

    return rehearse


@disturbance
def backup(browser):
    """The daily backup is made in the same way."""
    filled_lesson(browser)
    return lambda: browser.get("/backups/download/")
