import asyncio
from contextlib import AsyncExitStack

import pytest
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper

from experiments.live.workers import move_worker, screen_worker
from experiments.models import Attendance, Match, Move
from experiments.play import messages
from experiments.play.replies import move_batch
from experiments.play.services import moves
from tests.classroom import join_all, lesson_records, match_of, pupil_client, seated, start_round
from tests.play.sockets import open_line
from tests.threads import held

pytestmark = pytest.mark.django_db(transaction=True)


def opening(match, heaps=(1, 2, 1)):
    return {"type": "move", "match": match.pk, "version": 0, "heaps": list(heaps)}


def answers(attendance, *sent):
    async def talk():
        async with open_line(pupil_client(attendance)) as line:
            return [await line.ask(message) for message in sent]

    return asyncio.run(talk())


def test_a_move_is_stored_before_anyone_hears_of_it(lesson, pair, desk):
    match = match_of(pair[0])

    async def talk():
        async with (
            open_line(pupil_client(pair[0])) as mover,
            open_line(pupil_client(pair[1])) as opponent,
            open_line(desk, f"/socket/lessons/{lesson.pk}/") as teacher,
        ):
            asking = asyncio.create_task(mover.ask(opening(match)))
            assert (await opponent.hear("board"))["board"]["heaps"] == [1, 2, 1]
            assert await asyncio.to_thread(Move.objects.count) == 1
            assert (await asking)["result"] == "saved"
            assert await teacher.hear("changed") == {"type": "changed"}

    asyncio.run(talk())


def test_the_whole_class_moves_in_the_same_second(lesson):
    join_all(lesson, *(f"Pupil {number}" for number in range(30)))
    start_round(lesson)
    moves = {seated(match)[0]: opening(match) for match in Match.objects.all()}

    async def talk():
        async with AsyncExitStack() as stack:
            lines = [await stack.enter_async_context(open_line(pupil_client(p))) for p in moves]
            return await asyncio.gather(*map(lambda line, m: line.ask(m), lines, moves.values()))

    acks = asyncio.run(talk())
    assert [(ack["result"], ack["board"]["heaps"]) for ack in acks] == [("saved", [1, 2, 1])] * 15
    assert [record.positions[-1].heaps for record in lesson_records(lesson)] == [(1, 1, 2)] * 15


def test_bad_messages_are_refused_and_the_line_stays_open(pair):
    move = opening(match_of(pair[0]))
    bad = [
        "not JSON",
        "[" * 5000,
        [],
        {"type": ["move"]},
        {"type": "resign"},
        {"type": "vote", "choice": {}},
        {**move, "version": True},
        {**move, "match": 10**30},
        {**move, "heaps": [-1, 2, 1]},
        {**move, "heaps": [1.0, 2, 1]},
    ]
    *refusals, ack = answers(pair[0], *bad, " " * 9000, move)
    assert [each["reason"] for each in refusals] == ["malformed"] * len(bad) + ["too_long"]
    assert ack["result"] == "saved"


def test_a_flood_is_refused(pair, monkeypatch):
    allowance = messages.Allowance()
    monkeypatch.setattr(messages, "time", type("Stopped", (), {"monotonic": lambda: now}))
    now = allowance.counted_at
    assert sum(allowance.spend() for _message in range(200)) == messages.MESSAGES_PER_SECOND
    with pytest.raises(messages.UnreadError) as refused:
        messages.read('{"type": "ping"}', allowance)
    assert refused.value.answer == {"type": "refused", "reason": "too_fast"}
    now += 1
    assert allowance.spend()


def test_a_failed_write_is_never_acknowledged(pair, monkeypatch):
    move = opening(match_of(pair[0]))

    def disk_full(*arguments):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(CursorWrapper, "executemany", disk_full)
        assert answers(pair[0], move) == [{"type": "refused", "reason": "not_saved"}]
    assert Match.objects.get().version == 0
    assert answers(pair[0], move)[0]["result"] == "saved"


def test_one_faulty_move_does_not_cost_the_others_theirs(pair):
    match = match_of(pair[0])
    faulty = moves.MoveRequest(pair[0], match.pk, 0, 7)
    good = moves.MoveRequest(pair[0], match.pk, 0, [1, 2, 1])
    with held(move_worker):
        futures = [move_batch.submit(each) for each in (faulty, good)]
    assert isinstance(futures[0].exception(), TypeError)
    assert futures[1].result().result == "saved"


def test_a_closed_socket_shows_the_pupil_as_offline(pair):
    answers(pair[0], {"type": "sync"})
    screen_worker.submit(list).result()
    assert [Attendance.objects.get(pk=each.pk).is_online for each in pair] == [False, True]


def test_plain_http_carries_the_same_messages(pair):
    move, phone = opening(match_of(pair[0])), pupil_client(pair[0])
    sent = [phone.post("/play/message/", move, "application/json").json() for _twice in range(2)]
    assert [answer["result"] for answer in sent] == ["saved", "repeated"]
    assert answers(pair[0], move) == sent[1:]
