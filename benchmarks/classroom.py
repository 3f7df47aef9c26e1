"""A running lesson for a throw-away installation, and its simulated pupils' sockets.

The functions that touch the database run in a process of that installation, through `inside`.
"""

import asyncio
import json
import sys

from websockets.asyncio.client import connect

from benchmarks.installation import PATIENCE_SECONDS, RELEASE

CLASS_SIZE = 30


def inside(installation, function, *arguments):
    result = installation.python("-m", __name__, function.__name__, json.dumps(arguments))
    if result.returncode:
        raise RuntimeError(result.stderr)
    return json.loads(result.stdout)


def start_lesson(pupils):
    """Pairs play long games of "take one to five". Returns their devices' tokens."""
    return _start_playing(_open_lesson(), pupils)


def start_school(pupils):
    """Classes of 30. The first has a lesson's worth of games behind it, for its results page."""
    sizes = [min(CLASS_SIZE, pupils - first) for first in range(0, pupils, CLASS_SIZE)]
    lessons = [_open_lesson() for _size in sizes]
    _log_earlier_games(lessons[0])
    tokens = [token for each in zip(lessons, sizes, strict=True) for token in _start_playing(*each)]
    return {
        "cookie": "=".join(_session_cookie(lessons[0].school_class.teacher)),
        "lessons": [lesson.pk for lesson in lessons],
        "tokens": tokens,
    }


def open_school(classes):
    """Each class's teacher has signed in, and opened the first ready plan. Nobody has joined."""
    from django.contrib.auth.models import User

    from experiments.home.services import open_lesson
    from experiments.lessons.selectors.agenda import agenda_of
    from experiments.models import Round, Step
    from experiments.plans.selectors.plans import plans_for

    def described(item):
        kind = item.round.kind if item.step == Step.PLAY else None
        in_pairs = kind not in (None, Round.Kind.CHALLENGE)
        return {"key": item.key, "name": item.name, "kind": kind, "in_pairs": in_pairs}

    lessons = []
    for number in range(classes):
        teacher = User.objects.create(username=f"Simulated {number}")
        lesson = open_lesson(teacher, "Simulated", next(iter(plans_for(teacher))))
        steps = [described(item) for item in agenda_of(lesson.rounds.all())]
        cookies = dict([_session_cookie(teacher)])
        lessons.append({"id": lesson.pk, "code": lesson.code, "steps": steps, "cookies": cookies})
    return lessons


def _session_cookie(teacher):
    from django.conf import settings
    from django.test import Client

    browser = Client()
    browser.force_login(teacher)
    return settings.SESSION_COOKIE_NAME, browser.cookies[settings.SESSION_COOKIE_NAME].value


def _open_lesson():
    from django.contrib.auth.models import User

    from experiments.lessons.services import lessons
    from experiments.models import SchoolClass

    teacher, _is_new = User.objects.get_or_create(username="teacher")
    return lessons.create_lesson(SchoolClass.objects.create(teacher=teacher, name="Load"), "Load")


def _start_playing(lesson, pupils):
    from experiments.joining import services as joining
    from experiments.lessons.services import lessons, steps
    from experiments.models import Step
    from nimclass.rules import Card

    card = Card.from_json({"heaps": [1000], "moves": [{"take": {"max": 5}}]})
    round_ = lessons.add_round(lesson, card, games_per_pair=1000)
    tokens = [joining.join(lesson, f"Simulated {number}").token for number in range(pupils)]
    steps.go_to(lesson, Step.PLAY, round_)
    return tokens


def _log_earlier_games(lesson):
    from experiments.classes.services.roster import pupils_called
    from experiments.lessons.services import lessons
    from experiments.models import Match, Round
    from experiments.play.services import moves as play
    from nimclass.plans import simulate_class
    from nimclass.rules import builtin_cards

    for slug in ("twin-heaps", "twenty-one", "take-five"):
        round_ = lessons.add_round(lesson, builtin_cards()[slug], state=Round.State.ENDED)
        games = []
        for record in simulate_class(round_.card, CLASS_SIZE, games=60, skill=0.3, seed=1):
            pupils = pupils_called(lesson.school_class, [record.first, record.second])
            first, second = pupils[record.first], pupils[record.second]
            match = Match(round=round_, first=first, second=second)
            games.append((match, record.positions, record.winner))
        play.log_games(games)


def count_moves():
    from experiments.models import Move

    return Move.objects.count()


def pause_lesson():
    from experiments.lessons.services import steps
    from experiments.models import Lesson

    steps.set_paused(Lesson.objects.get(), True)


def read_log():
    """Every match with its board, and every move as [match, version, heaps]."""
    from experiments.models import Match, Move

    return {
        "matches": list(Match.objects.values_list("pk", "ply", "heaps")),
        "moves": list(Move.objects.order_by("pk").values_list("match", "version", "heaps")),
    }


class Phone:
    """One pupil's socket. `board` is the newest that the server has shown."""

    def __init__(self, token):
        self.token = token
        self.socket = self.board = self.seat = None

    async def open(self, server):
        self.socket = await connect(
            f"ws://127.0.0.1:{server.port}/socket/play/",
            origin=server.url,
            additional_headers={"Cookie": f"nimclass_device={self.token}"},
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
        )
        self.board = None
        await self.ask("screen", type="sync")
        return self

    @property
    def has_turn(self):
        return self.board["status"] == "playing" and self.board["turn"] == self.seat

    def move_taking(self, stones):
        board = self.board
        heaps = [max(board["heaps"][0] - stones, 0)]
        return {"type": "move", "match": board["id"], "version": board["version"], "heaps": heaps}

    async def ask(self, answer, /, **message):
        await self.socket.send(json.dumps({**message, "release": RELEASE}))
        return await self.hear(answer, "refused")

    async def hear(self, *types):
        while True:
            message = json.loads(await asyncio.wait_for(self.socket.recv(), PATIENCE_SECONDS))
            if match := message.get("match") if message["type"] == "screen" else None:
                self.seat = match["seats"][0]
                self._show(match["board"])
            elif message.get("board") and self.board and message["board"]["id"] == self.board["id"]:
                self._show(message["board"])
            if message["type"] in types:
                return message

    def _show(self, board):
        boards = filter(None, (self.board, board))
        self.board = max(boards, key=lambda shown: (shown["id"], shown["version"]))


if __name__ == "__main__":
    from nimclass.host import store

    store.start_django()
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
