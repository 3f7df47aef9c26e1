"""Every route and every socket message, tried by everyone who does not belong there."""

import asyncio
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import reverse

from benchmarks.routes import all_patterns
from experiments import routing
from experiments.accounts import services as accounts
from experiments.games.services import save_game
from experiments.joining import services as joining
from experiments.lessons.services import steps
from experiments.live.workers import screen_worker
from experiments.models import LimitedAccount, Reveal, Step
from experiments.plans.selectors.plans import plan_of
from experiments.plans.services import create_plan
from experiments.play.messages import MESSAGE_TYPES
from experiments.play.services import pairing
from experiments.problems.services import create_set
from experiments.sharing.services import end_share, share_class
from nimclass.plans import LessonPlan
from nimclass.problems import Problem, ProblemSet
from nimclass.rules import Card
from tests.classroom import (
    fresh,
    join_all,
    match_of,
    move,
    open_lesson,
    play_out,
    pupil_client,
    signed_in,
    start_round,
)
from tests.play.sockets import open_line

OWNER, OTHER_TEACHER, STRANGER = "owner", "another teacher", "stranger"
PLAYER, CLASSMATE, OTHER_PUPIL = "player", "classmate", "another class's pupil"
# The assistant has a limited account. The former one is a colleague whose access was taken back.
ASSISTANT, FORMER_ASSISTANT = "assistant", "former assistant"
TEACHERS = {OWNER, ASSISTANT, FORMER_ASSISTANT, OTHER_TEACHER}
PUPILS = {PLAYER, CLASSMATE, OTHER_PUPIL}
EVERYONE = {*TEACHERS, *PUPILS, STRANGER}

# Who gets in once the method is revealed. A new route must be entered here.
ADMITTED = {
    frozenset(EVERYONE): """
        home join join-lesson sign-in sign-out set_language healthz plotly-js guide games
        play-recall learn learn-compare learn-luck learn-mistakes learn-program learn-method""",
    frozenset(TEACHERS): """
        progress account account-link invitation-withdraw lesson-new analytics-compare demo plans
        problem-sets problem-set-new problem-set-import plan-import
        game-new game-preview games-import games-export guest""",
    frozenset(TEACHERS - {ASSISTANT}): "invite",
    frozenset({ASSISTANT}): "class-leave",
    # A class and all that is in it.
    frozenset({OWNER, ASSISTANT}): """
        class class-pupils class-list-preview class-list-add class-pupil
        class-same-name journal-export journal-pupil
        wall-wins wall-pairs wall-marks wall-hands wall-board one-more-round
        lesson projector lesson-command lesson-pupil lesson-rounds
        round-new round-edit round-command round-page round-conjectures lesson-games match-exclude
        lesson-questions questions-choose questions-warm-up questions-remove
        lesson-worksheet lesson-key
        lesson-paper paper-rows paper-sheet paper-upload paper-preview
        paper-game
        analytics analytics-report analytics-export analytics-pupil analytics-question
        analytics-word analytics-charts
        lesson-save-plan lesson-rehearse lesson-improve""",
    # Deleting, sharing, and what the owner has outside the class.
    frozenset({OWNER}): """
        backups backup-download backup-restore backup-delete
        class-delete lesson-delete paper-undo class-sharing class-invite class-take-back
        plan plan-copy plan-rehearse plan-edit plan-delete plan-round plan-arrange plan-improve
        plan-export
        problem-set problem-set-copy problem-set-export problem-set-edit problem-set-delete
        problem-new problem-edit problem-arrange worksheet worksheet-key homework
        game practice game-copy game-edit game-delete game-export game-share""",
    frozenset(PUPILS): """
        play play-screen play-message play-share play-alone play-leave
        answer enter-game enter-game-check my-games my-results""",
    frozenset({OWNER, ASSISTANT, PLAYER, CLASSMATE}): "round-explorer round-practice",
    frozenset({OWNER, ASSISTANT, PLAYER}): "replay",
    frozenset({PLAYER, CLASSMATE}): "conjecture",
    # Without the right secret in the link.
    frozenset(): "welcome sign-in-link shared-game shared-practice",
}
ROUTES = {route: roles for roles, routes in ADMITTED.items() for route in routes.split()}
SECRET = "Confidential"


@pytest.fixture
def school(db, django_user_model):
    teachers = {
        role: django_user_model.objects.create(username=role)
        for role in (OWNER, OTHER_TEACHER, ASSISTANT, FORMER_ASSISTANT)
    }
    owner, other = teachers[OWNER], teachers[OTHER_TEACHER]
    lesson, other_lesson = open_lesson(owner, class_name=SECRET), open_lesson(other)
    LimitedAccount.objects.create(user=teachers[ASSISTANT])
    for role in (ASSISTANT, FORMER_ASSISTANT):
        share_class(lesson.school_class, role)
    end_share(lesson.school_class, teachers[FORMER_ASSISTANT].pk)
    player, _partner = join_all(lesson, f"{SECRET} Anna", f"{SECRET} Boris")
    start_round(lesson)
    match = play_out(match_of(player))
    (classmate,), (other_pupil,) = join_all(lesson, "Vera"), join_all(other_lesson, "Gleb")
    steps.go_to(lesson, Step.CONJECTURE, lesson.round)
    start_round(other_lesson)
    for each in (lesson, other_lesson):
        steps.set_reveal(each, Reveal.METHOD)
    card = Card.from_json({"name": f"{SECRET} game", "heaps": [4], "moves": [{"take": [1, 2]}]})
    plan = create_plan(owner, LessonPlan(SECRET, "", plan_of(lesson).rounds))
    saved_set = create_set(owner, ProblemSet(SECRET, "", (Problem(card),)))
    from_paper = match.round.matches.create(
        source="paper", status="unfinished", start=match.start, heaps=match.start
    )
    return SimpleNamespace(
        lesson=lesson,
        pupils={PLAYER: player, CLASSMATE: classmate, OTHER_PUPIL: other_pupil},
        teachers=teachers,
        plan=plan,
        arguments={
            "class_id": lesson.school_class_id,
            "lesson_id": lesson.pk,
            "round_id": match.round_id,
            "match_id": match.pk,
            "game_id": from_paper.pk,
            "pupil_id": player.pupil_id,
            "holder_id": classmate.pupil_id,
            "attendance_id": player.pk,
            "invitation_id": accounts.invite(owner).pk,
            "assistant_id": teachers[ASSISTANT].pk,
            "plan_id": plan.pk,
            "set_id": saved_set.pk,
            "set_key": saved_set.pk,
            "problem_id": saved_set.set_json["problems"][0]["id"],
            "number": 1,
            "slug": save_game(owner, card).slug,
            "code": other_lesson.code,
            "method": "symmetry",
            "token": "guessed",
            "share_key": "guessed",
            "name": "guessed.zip",
        },
    )


def client_of(school, role):
    if role in TEACHERS:
        return signed_in(school.teachers[role])
    return pupil_client(school.pupils[role]) if role in PUPILS else Client()


def stored():
    """Everything in the database but who is online."""
    tables = apps.get_app_config("experiments").get_models()
    rows = {table: list(table.objects.order_by("pk").values()) for table in tables}
    return {t: [{**row, "online_until": None} for row in found] for t, found in rows.items()}


def is_turned_away(response):
    sent_to = response.headers.get("Location", "").partition("?")[0]
    return response.status_code in (403, 404, 405, 410) or sent_to in ("/sign-in/", "/join/")


def test_every_route_is_listed():
    assert sorted(pattern.name for pattern in all_patterns()) == sorted(ROUTES)
    assert [str(route.pattern) for route in routing.routes] == [
        "socket/play/",
        "socket/lessons/<int:lesson_id>/",
        "",
    ]


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_route_admits_only_those_who_belong(school, role):
    before, wrong = stored(), []
    form = {"do": "delete", "name": "Changed", "title": "Changed", "excluded": "yes"}
    cookies = client_of(school, role).cookies.output(attrs=[], header="", sep=";")
    for pattern in all_patterns():
        key = "strategies" if pattern.name == "analytics-question" else str(school.plan.pk)
        known = {**school.arguments, "key": key}
        url = reverse(
            pattern.name, kwargs={name: known[name] for name in pattern.pattern.converters}
        )
        client = Client()
        client.cookies.load(cookies)
        with transaction.atomic():
            if role not in ROUTES[pattern.name]:
                responses = [client.get(url), client.post(url, form)]
                leaks = role not in (OWNER, PLAYER, CLASSMATE) and any(
                    SECRET in r.text for r in responses
                )
                if leaks or not all(map(is_turned_away, responses)) or stored() != before:
                    wrong.append(f"{pattern.name} lets in")
            # The demo is slow, and a backup waits for this transaction. Each has its own tests.
            elif (
                pattern.name not in ("demo", "backup-download")
                and is_turned_away(client.get(url))
                and is_turned_away(client.post(url))
            ):
                wrong.append(f"{pattern.name} keeps out")
            transaction.set_rollback(True)
    assert wrong == []


def test_a_teacher_cannot_withdraw_anothers_invitation(school):
    before = stored()
    url = reverse("invitation-withdraw", args=[school.arguments["invitation_id"]])
    client_of(school, OTHER_TEACHER).post(url)
    assert stored() == before


@pytest.mark.django_db(transaction=True)
def test_sockets_admit_only_those_who_belong(school):
    clients = {role: client_of(school, role) for role in EVERYONE}

    async def admitted(path):
        roles = set()
        for role, client in clients.items():
            async with open_line(client, path) as line:
                roles |= {role} if line.accepted else set()
        return roles

    assert asyncio.run(admitted("/socket/play/")) == PUPILS
    assert asyncio.run(admitted(f"/socket/lessons/{school.lesson.pk}/")) == {OWNER, ASSISTANT}
    assert asyncio.run(admitted("/socket/other/")) == set()
    screen_worker.submit(list).result()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("role", [CLASSMATE, OTHER_PUPIL])
def test_no_message_reaches_another_pupils_game(school, role):
    host = school.pupils[PLAYER]
    joining.share_device(host, "Dina")
    start_round(school.lesson)
    pairing.catch_up(fresh(host))
    move(host, [3, 2, 0])
    match, client = match_of(host), client_of(school, role)
    aimed = {"match": match.pk, "version": match.version, "heaps": [3, 0, 0], "choice": "luck"}
    aimed["seat"] = "first"

    async def talk():
        async with open_line(client) as line:
            return [await line.ask({"type": kind, **aimed}) for kind in sorted(MESSAGE_TYPES)]

    replies = asyncio.run(talk())
    screen_worker.submit(list).result()
    assert "Dina" not in str(replies)
    assert [reply["result"] for reply in replies if reply["type"] == "ack"] == ["not_yours"] * 2
    assert (match_of(host).version, match_of(host).in_play) == (match.version, True)
