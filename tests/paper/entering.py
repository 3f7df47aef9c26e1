"""Entering games from paper as a teacher and a pupil do."""

from django.urls import reverse

from experiments.models import Match
from experiments.models.matches import new_uid
from experiments.play.services.moves import log_games
from nimclass.records import format_positions
from nimclass.rules import Position, Seat
from tests.classroom import lesson_records

WHOLE = "3 3 > 1 3 > 1 1 > 1 > 0"


def games(lesson):
    records = lesson_records(lesson)
    return [(r.first, r.second, format_positions(r.positions), r.winner) for r in records]


def grid(desk, round_, *rows, **more):
    data = dict(
        zip(("first", "second", "positions", "winner"), zip(*rows, strict=True), strict=True)
    )
    data |= {"round": [round_.pk] * len(rows), "id": [new_uid() for _row in rows]}
    return desk.post(reverse("paper-rows", args=[round_.lesson_id]), data | more).json()


def enter(device, name, first, positions, winner="", **more):
    data = {"id": new_uid(), "first": first, "positions": positions, "winner": winner}
    data |= {"partner": "other", "partner_name": name}
    return device.post(reverse("enter-game"), data | more, follow=True).text


def count_on_wall(round_):
    match = Match(round=round_, source=Match.Source.WALL)
    log_games([(match, [Position.of(round_.starts[0])], Seat.FIRST)])
