"""A small lesson with logged games, for the tests of replays and conjectures."""

from types import SimpleNamespace

from django.test import Client

from experiments.access import DEVICE_COOKIE
from experiments.models import Match, SchoolClass
from experiments.selectors.records import positions_of
from experiments.services.joining import join
from experiments.services.lessons import add_round, create_lesson
from experiments.services.play import log_games
from nimclass.rules import Seat, builtin_cards


def log_game(round_, first, second, boards, winner):
    match = Match(round=round_, first=first.pupil, second=second.pupil, start=boards[0])
    log_games([(match, positions_of(round_.card.rules, boards[0], boards[1:]), winner)])
    return match


def played_lesson(teacher, slug="twin-heaps"):
    """Boris could have beaten Anna, and slipped at move 2. Vera has joined but not played."""
    lesson = create_lesson(SchoolClass.objects.create(teacher=teacher, name="7B"), "Is it chance?")
    round_ = add_round(lesson, builtin_cards()[slug])
    anna, boris, vera = (join(lesson, name) for name in ("Anna", "Boris", "Vera"))
    played = SimpleNamespace(lesson=lesson, round=round_, anna=anna, boris=boris, vera=vera)
    if slug == "twin-heaps":
        boards = [[3, 3], [1, 3], [1, 2], [1, 1], [1], []]
        played.match = log_game(round_, anna, boris, boards, Seat.FIRST)
    return played


def client_of(attendance):
    client = Client()
    client.cookies[DEVICE_COOKIE] = attendance.token
    return client
