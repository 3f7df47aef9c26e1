"""The answers to messages other than moves, and what phones get while those wait."""

import asyncio

import pytest
from django.conf import settings
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from experiments.lessons.services import steps
from experiments.live.hub import hub
from experiments.live.workers import screen_worker
from experiments.models import Attendance, Prediction, Step
from experiments.play import consumers, replies
from experiments.play.actions import Received, answer_actions
from experiments.play.solving import solving_of
from tests.classroom import join_all, match_of, open_lesson, pupil_client, start_round
from tests.play.sockets import as_sent, open_line
from tests.threads import PATIENCE_SECONDS, held

pytestmark = pytest.mark.django_db(transaction=True)


def opening(attendance):
    return {"type": "move", "match": match_of(attendance).pk, "version": 0, "heaps": [1, 2, 1]}


async def say(line, message):
    await line.communicator.send_input({"type": "websocket.receive", "text": as_sent(message)})


def screen_for(phone, **fields):
    async def talk():
        async with open_line(phone) as line:
            return await line.ask({"type": "sync", **fields})

    return asyncio.run(talk())


@pytest.fixture
def strict_phone(pair):
    phone = Client(enforce_csrf_checks=True)
    phone.cookies = pupil_client(pair[0]).cookies
    phone.get(reverse("play"))
    return phone


def test_a_move_does_not_wait_behind_an_action_which_says_busy(pair, monkeypatch):
    monkeypatch.setattr(consumers, "SAY_BUSY_AFTER_SECONDS", 0.001)
    move = opening(pair[0])

    async def talk():
        async with open_line(pupil_client(pair[0])) as line:
            with held(screen_worker):
                await say(line, {"type": "sync"})
                assert [await line.hear("busy") for _twice in range(2)] == [{"type": "busy"}] * 2
                assert (await line.ask(move))["result"] == "saved"
            return await line.hear("screen")

    assert asyncio.run(talk())["match"]["board"]["heaps"] == [1, 2, 1]


def test_a_page_is_told_once_of_a_round_that_opens(lesson):
    anna, _boris = join_all(lesson, "Anna", "Boris")

    async def talk():
        async with open_line(pupil_client(anna)) as line:
            heard = []
            for change in (start_round, steps.end_round):
                await asyncio.to_thread(change, lesson)
                heard.append(await line.hear("changed"))
                await say(line, {"type": "ping"})
                heard.append(await line.hear("changed", "pong"))
            return [message["type"] for message in heard]

    assert asyncio.run(talk()) == ["changed", "pong"] * 2


def test_a_socket_has_only_so_many_actions_waiting(pair):
    async def talk():
        async with open_line(pupil_client(pair[0])) as line:
            with held(screen_worker):
                for _action in range(consumers.MOST_WAITING_ACTIONS):
                    await say(line, {"type": "sync"})
                return await line.ask({"type": "sync"})

    assert asyncio.run(talk()) == {"type": "refused", "reason": "too_fast"}


def test_a_vote_counts_though_its_socket_closes_before_its_turn(teacher):
    lesson = open_lesson(teacher, vote=True)
    steps.go_to(lesson, Step.VOTE, lesson.rounds.get())
    (anna,) = join_all(lesson, "Anna")

    async def talk():
        async with open_line(pupil_client(anna)) as line:
            with held(screen_worker):
                await say(line, {"type": "sync"})
                await say(line, {"type": "vote", "choice": "first"})
                await line.ask({"type": "ping"})
                await line.communicator.send_input({"type": "websocket.disconnect", "code": 1001})
                while not line.communicator.input_queue.empty():
                    await asyncio.sleep(0)
                for _turn in range(20):
                    await asyncio.sleep(0)
            await line.communicator.wait(PATIENCE_SECONDS)

    asyncio.run(talk())
    screen_worker.submit(list).result(PATIENCE_SECONDS)
    assert Prediction.objects.get().choice == "first"
    assert not Attendance.objects.get().is_online


def test_a_fault_in_a_move_leaves_no_socket_behind(lesson, pair, monkeypatch):
    monkeypatch.setattr(replies, "play_moves", lambda requests: 1 / 0)
    move, sockets = opening(pair[0]), []
    monkeypatch.setattr(hub, "add", lambda socket, *place: sockets.append(socket))
    monkeypatch.setattr(hub, "remove", lambda socket, *place: sockets.remove(socket) or True)

    async def talk():
        async with open_line(pupil_client(pair[0])) as line:
            return await line.ask(move), len(sockets)

    assert asyncio.run(talk()) == ({"type": "refused", "reason": "not_saved"}, 1)
    assert sockets == []


def test_a_socket_is_turned_away_quietly_while_the_database_is_down(pair, monkeypatch):
    def down(tokens):
        raise OperationalError

    async def talk():
        async with open_line(pupil_client(pair[0])) as line:
            return line.accepted

    monkeypatch.setattr(consumers, "claimed_by", down)
    assert not asyncio.run(talk())


def test_a_watcher_must_teach_the_lesson(lesson, desk, colleague):
    async def is_admitted(browser):
        async with open_line(browser, f"/socket/lessons/{lesson.pk}/") as line:
            return line.accepted

    admitted = [asyncio.run(is_admitted(each)) for each in (desk, colleague, Client())]
    assert admitted == [True, False, False]


@pytest.mark.parametrize("release", [None, "1.0.0-0"])
def test_a_page_of_another_release_is_sent_to_load_itself_again(
    lesson, strict_phone, desk, release
):
    assert screen_for(strict_phone, release=release) == {"type": "gone"}
    assert strict_phone.get(reverse("join-lesson", args=[lesson.code])).url == reverse("play")
    live = reverse("lesson", args=[lesson.pk])
    assert desk.get(live, {"refresh": release or ""}).status_code == 302
    assert desk.get(live, {"refresh": settings.RELEASE}).status_code == 200


def test_a_screen_brings_its_html_in_the_pages_language(strict_phone):
    for language, words in (("ru", "Ещё"), ("en", "More options")):
        screen = screen_for(strict_phone, shown="", language=language)
        assert f"<summary>{words}</summary>" in screen["html"]
        assert f'data-key="{screen["key"]}"' in screen["html"]


def test_no_html_is_sent_that_a_page_has_or_cannot_use(strict_phone):
    key = screen_for(strict_phone)["key"]
    assert "html" not in screen_for(strict_phone, shown=key, language="en")
    assert screen_for(strict_phone, shown="", language=["en"])["html"] is None


@pytest.mark.parametrize("step", [Step.VOTE, Step.PLAY])
def test_a_class_takes_no_more_queries_than_a_pair(teacher, step):
    lesson = open_lesson(teacher, vote=True)
    pupils = join_all(lesson, *(f"Pupil {number}" for number in range(12)))
    steps.go_to(lesson, step, lesson.rounds.get())
    message = {"type": "sync", "shown": "", "language": "en"}
    solving_of(lesson.round).result()
    counts = []
    for asking in (pupils, pupils[:2], pupils):
        with CaptureQueriesContext(connection) as queries:
            screens = answer_actions([Received(each, message) for each in asking])
        assert all(screen["html"] for screen in screens)
        counts.append(len(queries))
    assert counts[1] == counts[2]
