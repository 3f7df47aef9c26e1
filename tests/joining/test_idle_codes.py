from datetime import timedelta

import pytest
from django.conf import settings
from django.db.models import F
from django.test import Client
from django.urls import reverse

from experiments.errors import RefusedError
from experiments.joining.services import join
from experiments.models import Lesson
from tests.classroom import add_pupil, join_all, match_of, pupil_client
from tests.questions.asked import ask, reply

LISTED = "Vera Orlova"


@pytest.fixture(autouse=True)
def class_list(lesson):
    add_pupil(lesson.school_class, LISTED)


def wait(hours):
    Lesson.objects.update(active_at=F("active_at") - timedelta(hours=hours))


def admits(lesson):
    return LISTED in Client().get(reverse("join"), {"code": lesson.code}, follow=True).text


def test_an_idle_lesson_shows_no_names_and_admits_nobody_by_any_route(client, lesson):
    phone = pupil_client(*join_all(lesson, "Anna"))
    wait(11.9)
    assert admits(lesson)
    wait(0.2)
    routes = {client: reverse("join-lesson", args=[lesson.code]), phone: reverse("play-share")}
    for browser, url in routes.items():
        for page in (browser.get(url), *(browser.post(url, {"name": n}) for n in ("Vera", "Dina"))):
            assert (page.status_code, "for 12 hours" in page.text) == (410, True)
            assert LISTED not in page.text
    with pytest.raises(RefusedError, match="12 hours"):
        join(lesson, LISTED)
    assert LISTED not in phone.post(reverse("play-leave"), follow=True).text
    assert lesson.attendances.count() == 1


@pytest.mark.parametrize("route", ["lesson", "projector"])
def test_the_teacher_wakes_it_but_a_tab_that_was_left_open_does_not(desk, lesson, route):
    wait(13)
    url = reverse(route, args=[lesson.pk])
    assert "Let pupils join again" in desk.get(url, {"refresh": settings.RELEASE}).text
    assert not admits(lesson)
    assert "Let pupils join again" not in desk.get(url).text
    assert admits(lesson)


@pytest.mark.parametrize(("kind", "counts"), [("move", True), ("sync", False), ("ping", False)])
def test_a_move_keeps_it_awake_but_a_phone_that_was_left_open_does_not(lesson, pair, kind, counts):
    match = match_of(pair[0])
    message = {"type": kind, "match": match.pk, "version": match.version, "heaps": [3, 2, 0]}
    wait(7)
    pupil_client(pair[0]).post(reverse("play-message"), message, "application/json")
    wait(7)
    assert admits(lesson) == counts


def test_an_answer_keeps_it_awake(lesson):
    ask(lesson)
    phone = pupil_client(*join_all(lesson, "Anna"))
    wait(7)
    reply(phone, "first", "1 2 3")
    wait(7)
    assert admits(lesson)


def test_a_pupil_who_joined_long_ago_neither_wakes_it_nor_sees_the_names(lesson, pair):
    phone, match = pupil_client(pair[0]), match_of(pair[0])
    assert LISTED in phone.get(reverse("enter-game")).text
    wait(13)
    message = {"type": "move", "match": match.pk, "version": match.version, "heaps": [3, 2, 0]}
    phone.post(reverse("play-message"), message, "application/json")
    assert LISTED not in phone.get(reverse("enter-game")).text
    assert not admits(lesson)
