"""The disturbances that make the solver work. They print how long those who asked had to wait.

Their games are stored by another process, so the server meets them as it would after a restart.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.disturbances import Browser, disturbance
from benchmarks.installation import RELEASE

VISITORS = 10
HARD_CHALLENGE = {"heaps": [52], "moves": [{"split": "unequal"}], "last_move": "loses"}


def stored_by(function, installation, *arguments):
    result = installation.python("-m", __name__, function.__name__, json.dumps(arguments))
    result.check_returncode()
    return json.loads(result.stdout)


def _teacher():
    from django.contrib.auth.models import User

    return User.objects.get(username="teacher")


def begin_challenge():
    """Returns the token of a pupil who is to move, and the match's id."""
    from experiments.classes.services.classes import class_called
    from experiments.joining.services import join
    from experiments.lessons.services import lessons, steps
    from experiments.models import Round, Step
    from experiments.play.services.challenges import take_challenge
    from nimclass.rules import Card, Seat

    lesson = lessons.create_lesson(class_called(_teacher(), "Hard"), "Hard")
    round_ = lessons.add_round(lesson, Card.from_json(HARD_CHALLENGE), kind=Round.Kind.CHALLENGE)
    pupil = join(lesson, "Simulated 1")
    steps.go_to(lesson, Step.PLAY, round_)
    take_challenge(pupil, Seat.FIRST)
    return pupil.token, round_.matches.get().pk


def share_games(totals):
    """“Add 1 or double” up to each total, saved with an easy start. Returns the links' keys."""
    from experiments.games.services import save_game, set_shared
    from nimclass.rules import Card

    keys, moves = [], [{"add": [1]}, {"multiply": [2]}]
    for total in totals:
        card = {"name": f"To {total}", "heaps": [total - 9, 1], "end": f"total >= {total}"}
        game = save_game(_teacher(), Card.from_json({**card, "moves": moves}))
        set_shared(game, True)
        keys.append(game.share_key)
    return keys


@disturbance
def computer_solves(browser):
    """A pupil moves in misère Grundy's game. It lasts until the computer has replied."""
    token, match = stored_by(begin_challenge, browser.installation)
    phone = Browser(browser.url, f"nimclass_device={token}")

    def say(**message):
        return json.loads(
            phone.send("/play/message/", json.dumps({**message, "release": RELEASE}).encode())
        )

    def play():
        board = say(type="move", match=match, version=0, heaps=[51, 1])["board"]
        while board["version"] < 2:
            time.sleep(0.2)
            board = say(type="sync")["match"]["board"]

    return play


def visiting(browser, totals):
    """A visitor for each total opens its game, and gets the perfect computer's first move.

    They come with the teacher's cookie, as the running lesson closes that level to others.
    """
    different = sorted(set(totals))
    keys = dict(
        zip(different, stored_by(share_games, browser.installation, different), strict=True)
    )

    def visit(total):
        began, visitor = time.perf_counter(), Browser(browser.url, browser.cookie)
        path = f"/shared/{keys[total]}/practice/?heaps=1,1&level=perfect&seat=second&play"
        visitor.get(path)
        if len(json.loads(visitor.post(path, moves="[]"))["boards"]) != 2:
            raise RuntimeError("The computer did not move.")
        return time.perf_counter() - began

    def visit_together():
        with ThreadPoolExecutor(len(totals)) as pool:
            waits = sorted(pool.map(visit, totals))
        print("  the visitors waited, s:", *(f"{wait:.1f}" for wait in waits))

    return visit_together


@disturbance
def ten_hard_games(browser):
    return visiting(browser, range(440, 440 + VISITORS))


@disturbance
def one_hard_game(browser):
    """Ten visitors open the same one."""
    return visiting(browser, [450] * VISITORS)


@disturbance
def widest_game(browser):
    """A start with a million moves, which is refused in the end."""
    return lambda: browser.get("/game/euclid/?heaps=1000000,1")


if __name__ == "__main__":
    from nimclass.host import store

    store.start_django()
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
