"""Entering games from paper as a teacher and a pupil do."""

from django.urls import reverse

from experiments.models.matches import new_uid
from experiments.wall.services import count_wins
from nimclass.records import format_positions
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
    """One pair, whose first player has won."""
    count_wins(round_, 1, 1, 1)
