"""A game that takes long to solve is solved in no transaction, and never by a pupil's message."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from django.db import connection

from benchmarks.caches import forget_all
from experiments.home.services import open_lesson
from experiments.lessons.services import lessons, steps
from experiments.live.workers import SOLVER_THREADS, move_worker, solver_pool
from experiments.models import Lesson, Match, Round, Step
from experiments.plans.services import copy_rounds
from experiments.play import replies, solving
from experiments.play.actions import Received
from experiments.play.messages import Allowance, answer_now, answer_together, read
from experiments.play.services import challenges, pairing
from experiments.wall.services import play_one_more_round
from nimclass.plans import LessonPlan, PlannedRound
from nimclass.rules import Card
from nimclass.solver.methods.graph import Graph
from tests.classroom import fresh, join_all, match_of, start_round
from tests.play.sockets import as_sent
from tests.threads import PATIENCE_SECONDS, held

pytestmark = pytest.mark.django_db(transaction=True)

HARD = Card.from_json(
    {"name": "Hard", "heaps": [31], "moves": [{"split": "unequal"}], "last_move": "loses"}
)
STARTS = [(31,), (30,)]


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """Fails the test if a search was finished where moves would wait for it."""
    found, walk = [], Graph.walk

    def watched(graph, *args):
        before = graph.spent
        is_walked = walk(graph, *args)
        if graph.spent - before > 15_000:
            found.append(
                (threading.current_thread().name.partition("_")[0], connection.in_atomic_block)
            )
        return is_walked

    monkeypatch.setattr(Graph, "walk", watched)
    forget_all()
    yield
    assert found
    assert set(found) <= {("solver", False), ("MainThread", False)}


@pytest.fixture
def jobs(monkeypatch):
    """The choosing of the computer's replies, which waits here until the test runs it."""
    waiting = []

    def hold(reply, match):
        waiting.append(lambda: (reply(match), move_worker.submit(list).result(PATIENCE_SECONDS)))

    monkeypatch.setattr(replies, "solver_pool", SimpleNamespace(submit=hold))
    return waiting


def received(attendance, kind, **fields):
    return Received(attendance, read(as_sent({"type": kind, **fields}), Allowance()))


def say(*message, **fields):
    return asyncio.run(answer_together(received(*message, **fields)))


def move(attendance, heaps):
    match = match_of(attendance)
    return say(attendance, "move", match=match.pk, version=match.version, heaps=heaps)


def thinking_ends():
    with held(solver_pool, SOLVER_THREADS):
        move_worker.submit(list).result(PATIENCE_SECONDS)


def challenger(lesson, hints=False):
    lessons.add_round(lesson, HARD, kind=Round.Kind.CHALLENGE)
    (anna,) = join_all(lesson, "Anna")
    challenges.set_hints(anna, hints)
    start_round(lesson)
    return fresh(anna)


@pytest.fixture
def owed(empty_lesson, jobs):
    """A pupil whose move is saved, and whose reply has not been begun."""
    anna = challenger(empty_lesson)
    say(anna, "challenge", seat="first")
    forget_all()
    ack = move(anna, [30, 1])
    assert (ack["result"], ack["board"]["turn"], len(jobs)) == ("saved", "second", 1)
    return anna


def plies(attendance):
    return list(match_of(attendance).moves.values_list("ply", flat=True))


def test_the_reply_comes_after_the_move(empty_lesson):
    anna = challenger(empty_lesson)
    say(anna, "challenge", seat="first")
    forget_all()
    ack = move(anna, [30, 1])
    assert (ack["result"], ack["board"]["version"]) == ("saved", 1)
    thinking_ends()
    assert plies(anna) == [1, 2]


def test_a_reply_that_a_kill_lost_is_made_once_the_phone_is_back(owed, jobs):
    assert move(owed, [29, 1, 1])["result"] == "out_of_turn"
    jobs.clear()
    say(owed, "sync")
    say(owed, "sync")
    assert len(jobs) == 2
    for job in jobs:
        job()
    assert (plies(owed), match_of(owed).version) == ([1, 2], 2)


def test_the_reply_waits_for_a_pause_to_end(owed, jobs, empty_lesson):
    steps.set_paused(empty_lesson, True)
    jobs.pop()()
    say(owed, "sync")
    assert (plies(owed), jobs) == ([1], [])
    steps.set_paused(empty_lesson, False)
    say(owed, "sync")
    jobs.pop()()
    assert plies(owed) == [1, 2]


def test_there_is_no_undo_under_the_computer_and_no_reply_in_a_game_given_up(owed, jobs):
    match = match_of(owed)
    say(owed, "undo", match=match.pk, version=1)
    assert match_of(owed).version == 1
    pairing.give_up(fresh(owed), match.pk)
    jobs.pop()()
    assert plies(owed) == [1]


def test_the_first_move_and_the_hints_come_late_too(empty_lesson, monkeypatch):
    anna = challenger(empty_lesson, hints=True)
    forget_all()
    assert say(anna, "sync")["challenge"]  # its key holds which seat wins
    forget_all()
    say(anna, "challenge", seat="second")
    thinking_ends()
    assert plies(anna) == [1]
    Match.objects.update(ply=0, heaps=[31], first=anna.pupil, second=None)
    forget_all()
    monkeypatch.setattr(solving, "WAIT_FOR_HINT_SECONDS", 0)
    with held(solver_pool, SOLVER_THREADS):
        assert solving.hint_fields(match_of(anna)) == {}
    thinking_ends()
    assert "hint" in say(anna, "sync")["match"]["board"]


@pytest.mark.parametrize("answer", [answer_now, lambda asked: asyncio.run(answer_together(asked))])
def test_a_start_is_dealt_after_a_restart(empty_lesson, answer):
    lessons.add_round(empty_lesson, HARD, STARTS, new_start_each_game=True, games_per_pair=2)
    anna, _boris = join_all(empty_lesson, "Anna", "Boris")
    forget_all()
    start_round(empty_lesson)
    Match.objects.update(status=Match.Status.FINISHED, winner="first")
    forget_all()
    assert answer(received(anna, "next"))["match"]["number"] == 2


def test_a_teacher_opens_copies_and_restarts_hard_rounds(teacher):
    lesson = open_lesson(
        teacher, "7B", LessonPlan("Hard", "", [PlannedRound(HARD, (HARD.heaps,), vote=True)])
    )
    quick = Round(card_json=HARD.to_json(), starts_json=STARTS, new_start_each_game=True)
    quick.games_per_pair, quick.stage = 4, "before"
    forget_all()
    copy_rounds(lesson, [quick.planned])
    join_all(lesson, "Anna", "Boris")
    steps.set_no_phones(lesson, True)
    start_round(lesson, 2)
    forget_all()
    steps.set_no_phones(lesson, False)
    assert Match.objects.count() == 1
    steps.go_to(lesson, Step.LOOK, lesson.round)
    forget_all()
    play_one_more_round(lesson)
    assert Lesson.objects.get().round.extra


def test_a_class_whose_game_is_being_solved_holds_up_no_other(lesson, pair, empty_lesson):
    anna = challenger(empty_lesson)
    forget_all()
    say(pair[0], "sync")

    async def talk():
        with held(solver_pool, SOLVER_THREADS):
            waiting = asyncio.create_task(answer_together(received(anna, "sync")))
            await asyncio.sleep(0)
            other = await answer_together(received(pair[0], "sync"))
            assert not waiting.done()
        return other, await waiting

    assert [each["type"] for each in asyncio.run(talk())] == ["screen", "screen"]
