"""Sharing a class. Which routes an assistant may open is in web/test_who_may_go_where.py."""

import asyncio

import pytest
from channels.db import database_sync_to_async
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Model
from django.test import Client
from django.urls import reverse

from experiments.accounts.services import invite, keeps_backups
from experiments.classes.services.classes import class_called, delete_class
from experiments.games.services import save_game
from experiments.lessons.services.lessons import create_lesson
from experiments.lessons.services.steps import close_lesson
from experiments.live.workers import screen_worker
from experiments.models import Invitation, Lesson, Match, Prediction, Pupil, SchoolClass, Upload
from experiments.paper.services.uploads import import_file
from experiments.plans.selectors.plans import plan_of
from experiments.plans.services import create_plan
from experiments.sharing.services import end_share, share_class
from experiments.wall.services import count_wins
from nimclass.plans import LessonPlan
from nimclass.resources import release
from nimclass.rules import Card
from tests.classroom import join_all, open_lesson, pupil_client, signed_in
from tests.play.sockets import open_line

GAMES = b"game,first,second,positions\nnim,Anna,Boris,3 > 0\nnim,Vera,Gleb,4 > 0\n"
PASSWORD = "pebble-jar-9"


@pytest.fixture
def teacher(db):
    """With a password, unlike the demo's guest."""
    return User.objects.create(username="teacher", password="set")


@pytest.fixture
def assistant(school_class):
    user = User.objects.create(username="Ирина", password="set")
    share_class(school_class, user.username)
    return user


@pytest.fixture
def side_desk(assistant):
    return signed_in(assistant)


@pytest.fixture
def researcher(teacher, school_class):
    """The browser of a pupil who has made an account by the class's link."""
    client, link = Client(), reverse("welcome", args=[invite(teacher, school_class).token])
    client.post(link, {"username": "vera", "password1": PASSWORD, "password2": PASSWORD})
    return client


def url(route, *arguments):
    return reverse(route, args=[each.pk if isinstance(each, Model) else each for each in arguments])


def upload(client, route, lesson, data=GAMES, **fields):
    return client.post(url(route, lesson), {"file": SimpleUploadedFile("a.csv", data), **fields})


def own_card(name):
    return Card.from_json({"name": name, "heaps": [4], "moves": [{"take": [1, 2]}]})


def test_a_class_is_shared_by_a_typed_username_and_taken_back(desk, school_class):
    other = User.objects.create(username="Ирина", password="set")
    page, side_desk = url("class-sharing", school_class), signed_in(other)
    assert "Ирина" not in desk.get(page).text
    for typed in (" ирина ", "Ирина"):
        desk.post(page, {"assistant": typed})
    assert school_class.shares.get().assistant == other
    assert list(side_desk.get("/").context["classes"]) == [school_class]
    desk.post(url("class-take-back", school_class, other))
    assert not side_desk.get("/").context["classes"]


@pytest.mark.parametrize(("typed", "cause"), [("nobody", "No account"), ("Teacher", "your own")])
def test_a_wrong_username_is_explained(desk, school_class, typed, cause):
    response = desk.post(url("class-sharing", school_class), {"assistant": typed})
    assert cause in response.context["form"].errors["assistant"][0]
    assert not school_class.shares.exists()


def test_the_link_makes_an_account_that_only_assists(researcher, school_class):
    form = {"plan": "game", "game": "nim"}
    refused = researcher.post(url("lesson-new"), {**form, "school_class": "9A"})
    assert "cannot start a new class" in refused.text
    researcher.post(url("lesson-new"), {**form, "school_class": "7 b"})
    assert Lesson.objects.get().school_class == SchoolClass.objects.get() == school_class
    assert researcher.post(url("invite")).status_code == 403
    assert not Invitation.objects.exists()


def test_a_limited_account_with_no_class_is_told_how_to_get_one(researcher, school_class):
    start = f'href="{url("lesson-new")}"'
    assert start in researcher.get(url("home")).text
    end_share(school_class, User.objects.get(username="vera").pk)
    home = researcher.get(url("home")).text
    assert "No class is shared with you now." in home
    assert start not in home


def test_a_pupils_account_does_not_open_the_theory_to_others_or_for_ever(
    researcher, empty_lesson, client
):
    explorer = url("game", "nim")
    assert [each.get(explorer).status_code for each in (researcher, client)] == [200, 403]
    end_share(empty_lesson.school_class, User.objects.get(username="vera").pk)
    assert researcher.get(explorer).status_code == 403


def test_a_pupil_whose_class_was_taken_back_finds_no_answers_during_a_lesson(
    researcher, empty_lesson
):
    telling = [url(route, "exam") for route in ("problem-set", "worksheet-key", "homework")]
    telling.append(url("game-new"))
    end_share(empty_lesson.school_class, User.objects.get(username="vera").pk)
    assert {researcher.get(each).status_code for each in telling} == {403}
    assert researcher.get(url("account")).status_code == 200
    close_lesson(empty_lesson)
    assert researcher.get(telling[0]).status_code == 200


def test_an_id_too_large_for_the_database_is_nobodys(desk, side_desk, school_class):
    assert side_desk.post(url("class-leave", 10**30)).status_code == 404
    assert desk.post(url("class-take-back", school_class, 10**30)).status_code == 302
    assert school_class.shares.count() == 1


def test_a_link_ends_with_its_class_or_when_withdrawn(desk, teacher, school_class, client):
    first, second = (invite(teacher, school_class) for _each in range(2))
    assert desk.get(url("account")).context["invitations"] == []
    back = desk.post(url("invitation-withdraw", first), {"class": school_class.pk})
    assert back.url == url("class-sharing", school_class)
    assert [client.get(url("welcome", e.token)).status_code for e in (first, second)] == [404, 200]
    delete_class(school_class)
    assert client.get(url("welcome", second.token)).status_code == 404


def test_an_assistant_opens_a_lesson_by_their_own_plan(side_desk, assistant, school_class):
    own = open_lesson(assistant, "kayles", class_name="7B, mine")
    SchoolClass.objects.filter(pk=own.school_class_id).update(name="7B")
    plan = create_plan(assistant, LessonPlan("Mine", "", plan_of(own).rounds))
    form = {"school_class": "7B", "plan": plan.pk}
    side_desk.post(url("lesson-new"), form)
    assert not school_class.lessons.exists()
    side_desk.post(url("lesson-new"), {**form, "class_id": school_class.pk})
    assistant.delete()
    assert school_class.lessons.get().rounds.get().card.slug == "kayles"


def test_the_owners_going_leaves_the_assistant_no_class_and_no_backups(researcher, teacher):
    teacher.delete()
    assert not researcher.get("/").context["classes"]
    assert not keeps_backups(User.objects.get())


def test_an_assistant_can_leave(side_desk, school_class):
    side_desk.post(url("class-leave", school_class))
    assert side_desk.get(url("class", school_class)).status_code == 404


def test_nothing_else_of_the_owners_shows(side_desk, teacher, empty_lesson):
    other = create_lesson(class_called(teacher, "Confidential class"), "Confidential lesson")
    import_file(other, GAMES)
    game = save_game(teacher, own_card("Confidential game"))
    create_plan(teacher, LessonPlan("Confidential plan", "", plan_of(other).rounds))
    pooled = f"{url('analytics-export', empty_lesson)}?also={other.pk}"
    pages = [
        *(side_desk.get(url(route)) for route in ("home", "lesson-new", "analytics-compare")),
        side_desk.get(url("round-new", empty_lesson)),
        side_desk.get(f"{url('analytics-compare')}?lesson={other.pk}"),
        upload(side_desk, "paper-preview", empty_lesson),
        upload(side_desk, "paper-preview", empty_lesson, GAMES.replace(b"nim", b"no such game")),
    ]
    assert [page.request["PATH_INFO"] for page in pages if "Confidential" in page.text] == []
    assert side_desk.get(pooled).status_code == 302
    named = f"game,first,second,positions\n{game.slug},A,B,2 > 0".encode()
    assert "error" in upload(side_desk, "paper-upload", empty_lesson, named).context


def test_an_assistants_upload_may_name_their_own_game(side_desk, assistant, empty_lesson):
    save_game(assistant, own_card("Pebbles"))
    upload(
        side_desk, "paper-upload", empty_lesson, b"game,first,second,positions\nPebbles,A,B,2 > 0"
    )
    assert Match.objects.get().round.card.title == "Pebbles"


def test_what_deletes_is_neither_offered_nor_done(desk, side_desk, empty_lesson, ended_round):
    lesson, school_class = empty_lesson, empty_lesson.school_class
    import_file(lesson, GAMES)
    earlier = Upload.objects.get()
    anna, _boris, _gleb, vera = school_class.pupils.all()
    pupil = url("class-pupil", school_class, anna)
    same_name = url("class-same-name", school_class, anna, vera)
    offers = [
        (url("class", school_class), url("class-delete", school_class)),
        (url("class", school_class), url("class-sharing", school_class)),
        (url("lesson-rounds", lesson), url("lesson-delete", lesson)),
        (url("lesson-rounds", lesson), 'value="delete"'),
        (url("paper-upload", lesson), url("paper-undo", lesson)),
        (pupil, 'value="delete"'),
        (pupil, 'value="merge"'),
        (same_name, 'value="merge"'),
    ]
    for page, button in offers:
        assert [button in each.get(page).text for each in (desk, side_desk)] == [True, False], page
    answers = [
        side_desk.post(pupil, {"action": "delete"}),
        side_desk.post(pupil, {"action": "merge", "double": vera.pk}),
        side_desk.post(same_name, {"action": "merge"}),
        side_desk.post(url("class", school_class), {"name": "Mine"}),
        side_desk.post(url("round-command", lesson, ended_round), {"do": "delete"}),
        side_desk.post(url("paper-undo", lesson), {"upload": earlier.pk}),
    ]
    assert [answer.status_code for answer in answers] == [403] * len(answers)
    assert (Pupil.objects.count(), earlier.matches.count(), lesson.rounds.count()) == (4, 2, 2)


def test_an_assistant_cannot_edit_votes_away(desk, side_desk, lesson):
    (anna,), round_ = join_all(lesson, "Anna"), lesson.rounds.first()
    Prediction.objects.create(round=round_, pupil=anna.pupil, choice="luck")
    form = {"game": "kayles", "games_per_pair": 2, "stage": "before", "computer_level": "perfect"}
    assert "only the owner" in side_desk.post(url("round-edit", lesson, round_), form).text
    assert Prediction.objects.exists()
    desk.post(url("round-edit", lesson, round_), form)
    assert not Prediction.objects.exists()


def test_a_win_that_an_assistant_takes_back_is_only_excluded(side_desk, ended_round):
    count_wins(ended_round, 1, 1, 1)
    typed = {"first": "", "pairs": 1}
    side_desk.post(url("wall-wins", ended_round.lesson, ended_round) + "?game=1-3-3", typed)
    assert Match.objects.get().excluded


@pytest.mark.django_db(transaction=True)
def test_taking_back_cuts_off_a_live_page_and_no_phone(side_desk, assistant, lesson):
    phone, path = pupil_client(join_all(lesson, "Anna")[0]), f"/socket/lessons/{lesson.pk}/"

    async def take_back():
        async with open_line(side_desk, path) as watcher, open_line(phone) as pupil:
            await database_sync_to_async(end_share)(lesson.school_class, assistant.pk)
            await watcher.hear("gone")
            still_there = await pupil.ask({"type": "ping"})
        async with open_line(side_desk, path) as again:
            return still_there["type"] == "gone", again.accepted

    assert asyncio.run(take_back()) == (False, False)
    screen_worker.submit(list).result()
    assert side_desk.get(url("lesson", lesson), {"refresh": release()}).status_code == 404
