"""What a pupil's page may send, and the answers. The socket and plain HTTP both come here."""

import json
import time
from asyncio import shield, wrap_future
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from experiments.live.workers import Batch, screen_worker
from experiments.models import Prediction
from experiments.play.actions import ACTIONS, GONE, VOTES, Message, Received, answer_actions
from experiments.play.replies import move_batch, play_and_reply
from experiments.play.services.moves import MoveOutcome, MoveRequest
from nimclass.rules import Seat

MAX_MESSAGE_LENGTH = 8_192
MESSAGES_PER_SECOND = 50

MOVES = ("move", "roll")
MESSAGE_TYPES = frozenset({"ping", *MOVES, *VOTES, *ACTIONS})
PONG = {"type": "pong"}

_action_batch = Batch(screen_worker, answer_actions)


def _is_number(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53


_FIELDS: dict[str, Callable[[Any], bool]] = {
    "match": _is_number,
    "version": _is_number,
    "heaps": lambda heaps: isinstance(heaps, list) and all(map(_is_number, heaps)),
    "choice": lambda choice: choice in Prediction.Choice.values,
    "seat": lambda seat: seat in list(Seat),
}
_REQUIRED = {
    "move": ("match", "version", "heaps"),
    "roll": ("match", "version"),
    "challenge": ("seat",),
    "undo": ("match", "version"),
    "give_up": ("match",),
    "vote": ("choice",),
    "guest_vote": ("choice",),
}


@dataclass
class Allowance:
    """How many messages a device may still send in this second."""

    left: float = MESSAGES_PER_SECOND
    counted_at: float = field(default_factory=time.monotonic)

    def spend(self) -> bool:
        now = time.monotonic()
        earned = (now - self.counted_at) * MESSAGES_PER_SECOND
        self.left, self.counted_at = min(self.left + earned, MESSAGES_PER_SECOND), now
        if self.left < 1:
            return False
        self.left -= 1
        return True


class UnreadError(Exception):
    """The message is not acted on, and gets this answer."""

    def __init__(self, answer: Message) -> None:
        self.answer = answer


def refusal(reason: str) -> Message:
    return {"type": "refused", "reason": reason}


def read(text: str | bytes, allowance: Allowance) -> Message:
    """The message in this text. Raises UnreadError."""
    if len(text) > MAX_MESSAGE_LENGTH:
        raise UnreadError(refusal("too_long"))
    if not allowance.spend():
        raise UnreadError(refusal("too_fast"))
    if (message := _parse(text)) is None:
        raise UnreadError(refusal("malformed"))
    if is_action(message) and message.get("release") != settings.RELEASE:
        raise UnreadError(GONE)  # The page goes to join again, which loads it afresh.
    return message


def is_action(message: Message) -> bool:
    return message["type"] in ACTIONS or message["type"] in VOTES


def answer_now(received: Received) -> Message:
    """The answer, worked out in this thread. Nothing is answered before it has been committed."""
    if received.message["type"] == "ping":
        return PONG
    if received.message["type"] in MOVES:
        return _ack(received.message, *play_and_reply([_move_request(received)]))
    while isinstance(answer := answer_actions([received])[0], Future):
        answer.result()
    return answer


async def answer_together(received: Received) -> Message:
    """The same, worked out along with the messages of other sockets."""
    if received.message["type"] == "ping":
        return PONG
    if received.message["type"] in MOVES:
        outcome = await wrap_future(move_batch.submit(_move_request(received)))
        return _ack(received.message, outcome)
    while isinstance(answer := await wrap_future(_action_batch.submit(received)), Future):
        await shield(wrap_future(answer))
    return answer


def _move_request(received: Received) -> MoveRequest:
    attendance, message, socket = received
    heaps = message["heaps"] if message["type"] == "move" else None
    operation = message.get("operation") or ""
    return MoveRequest(attendance, message["match"], message["version"], heaps, socket, operation)


def _ack(move: Message, outcome: MoveOutcome) -> Message:
    named = {"match": move["match"], "version": move["version"]}
    return {"type": "ack", **named, "result": outcome.result, "board": outcome.board}


def _parse(text: str | bytes) -> Message | None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    kind = message.get("type") if isinstance(message, dict) else None
    if not isinstance(kind, str) or kind not in MESSAGE_TYPES:
        return None
    if not _is_number(message.get("round")):
        message["round"] = None
    well_formed = all(_FIELDS[name](message.get(name)) for name in _REQUIRED.get(kind, ()))
    return message if well_formed and isinstance(message.get("operation") or "", str) else None
