"""A phone's messages other than moves. Each is answered with the screen."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from experiments.live import bus
from experiments.models import Attendance
from experiments.play.fragment import html_for
from experiments.play.replies import reply_if_owed
from experiments.play.selectors.devices import guest_of
from experiments.play.selectors.screens import Screen, screens_for
from experiments.play.services import challenges, moves, pairing, presence, votes
from experiments.play.solving import solving_of
from experiments.web.access import attendances_for
from nimclass.rules import Seat

Message = dict[str, Any]

# One that comes twice, or too late, changes nothing.
ACTIONS: dict[str, Callable[[Attendance, Message], object]] = {
    "sync": lambda attendance, message: pairing.catch_up(attendance),
    "next": lambda attendance, message: pairing.next_game(attendance),
    "computer": lambda attendance, message: pairing.play_computer(attendance, "hints" in message),
    "challenge": lambda attendance, message: challenges.take_challenge(
        attendance, Seat(message["seat"])
    ),
    "give_up": lambda attendance, message: pairing.give_up(attendance, message["match"]),
    "new_partner": lambda attendance, message: pairing.replace_absent_partner(attendance),
    "undo": lambda attendance, message: moves.undo(
        attendance, message["match"], message["version"]
    ),
}
VOTES = ("vote", "guest_vote")
GONE = {"type": "gone"}


class Received(NamedTuple):
    attendance: Attendance
    message: Message
    socket: str = ""  # its name, unless the message came by plain HTTP


def answer_actions(received: Sequence[Received]) -> list[Message | Future[object]]:
    """For each, its answer, or else the solving after which it is to be tried again.

    Most only ask what to show, and then nothing is written or read twice.
    """
    tokens = {each.attendance.token for each in received}
    screens = screens_for(attendances_for(tokens))
    is_outdated = presence.seen([screen.attendance for screen in screens.values()])
    extras: list[Message | Future[object]] = []
    for attendance, message, socket in received:
        screen = screens.get(attendance.token)
        if screen and screen.round and not (solving := solving_of(screen.round)).done():
            extras.append(solving)  # An action deals starts within its transaction.
        elif screen and _has_work(message, screen):
            with bus.done_by(socket):
                extras.append(_act(screen.attendance, message))
            is_outdated = True
        else:
            extras.append({})
    if is_outdated:
        screens = screens_for(attendances_for(tokens))
    return [
        extra if isinstance(extra, Future) else _answer(each, screens, extra)
        for each, extra in zip(received, extras, strict=True)
    ]


def _has_work(message: Message, screen: Screen) -> bool:
    return message["type"] != "sync" or pairing.needs_catching_up(screen.attendance, screen.match)


def _act(attendance: Attendance, message: Message) -> Message:
    """Returns what the answer says besides the screen."""
    kind = message["type"]
    if kind not in VOTES:
        ACTIONS[kind](attendance, message)
        return {}
    voter, choice = attendance if kind == "vote" else guest_of(attendance), message["choice"]
    counted = voter is not None and votes.vote(voter, choice, message.get("round"))
    return {"voted": {"type": kind, "choice": choice, "counted": counted}}


def _answer(received: Received, screens: dict[str, Screen], extra: Message) -> Message:
    attendance, message, _socket = received
    if (screen := screens.get(attendance.token)) is None:
        return GONE
    reply_if_owed(screen.match)  # in a new game, or after a restart or a pause
    answer = {"type": "screen", **extra, **screen.to_json()}
    if message.get("shown") != screen.key and screen.is_quick_to_draw:
        answer["html"] = html_for(screen, message.get("language"))
    return answer
