import pytest
from django.test import Client
from django.urls import reverse

from experiments.classes.services.classes import class_called
from experiments.lessons.services import lessons, steps
from experiments.models import Attendance, SchoolClass
from experiments.play.services import pairing
from experiments.web import addresses
from experiments.web.access import DEVICE_COOKIE
from nimclass.host.addresses import LISTENING_VARIABLE
from tests.classroom import add_pupil, fresh, join_all, match_of, open_lesson, pupil_client


def join(lesson, client=None, **form):
    return (client or Client()).post(reverse("join-lesson", args=[lesson.code]), form)


def names(lesson):
    return [str(each) for each in lesson.attendances.all() if each.is_claimed]


def command(client, attendance, do, **form):
    url = reverse("lesson-pupil", args=[attendance.lesson_id, attendance.pk])
    return client.post(url, {"do": do, **form}, follow=True)


@pytest.mark.parametrize("typed", ["103506", " 103 506 ", "103-506", "1оЗ 5O6", "１０３５０６"])
def test_the_code_works_however_it_is_typed(client, lesson, typed):
    lessons.update_lesson(lesson, code="103506")
    assert "What is your name?" in client.get("/join/", {"code": typed}, follow=True).text


def test_the_cookie_works_over_plain_http(lesson):
    cookie = join(lesson, name="Anna").cookies[DEVICE_COOKIE]
    assert (cookie["secure"], cookie["httponly"]) == ("", True)


def test_one_pupils_wrong_codes_do_not_lock_the_class_out(client, lesson):
    statuses = [client.get("/join/000000/").status_code for _try in range(20)]
    assert (statuses[0], statuses[-1]) == (404, 429)
    assert {join(lesson, name=f"Pupil {n}").status_code for n in range(30)} == {302}


def test_a_closed_lesson_admits_nobody_and_says_why(lesson):
    steps.close_lesson(lesson)
    assert "This lesson is over" in join(lesson, name="Anna").text
    assert names(lesson) == []


def test_a_real_pupil_cannot_join_a_simulated_class(lesson):
    SchoolClass.objects.update(simulated=True)
    assert join(lesson, name="Anna").status_code == 404


@pytest.mark.parametrize(("name", "reason"), [(" \u200b", "empty"), ("x" * 81, "too long")])
def test_a_bad_name_is_refused_with_the_reason(lesson, name, reason):
    assert reason in join(lesson, name=name).text
    assert names(lesson) == []


def test_two_sashas_stay_distinct(lesson):
    join(lesson, name="Саша Ёлкин")
    assert "has already joined" in join(lesson, name="саша  елкин").text
    join(lesson, name="Саша Ёлкин", namesake="")
    assert names(lesson) == ["Саша Ёлкин", "Саша Ёлкин (2)"]


def test_next_week_the_class_is_still_there(teacher, lesson):
    (anna,) = join_all(lesson, "Anna")
    next_week = open_lesson(teacher, class_name="7b")
    join(next_week, pupil_client(anna), name="ANNA")
    assert next_week.attendances.get().pupil == anna.pupil


def test_a_claimed_name_needs_the_teachers_release(lesson, desk):
    (anna,) = join_all(lesson, "Anna")
    assert "ask the teacher" in join(lesson, pupil=anna.pupil_id).text
    command(desk, anna, "release")
    assert join(lesson, pupil=anna.pupil_id).url == "/play/"
    assert pupil_client(anna).get("/play/").url == "/join/"


def test_a_pupil_of_another_class_cannot_be_tapped(teacher, lesson):
    stranger = add_pupil(class_called(teacher, "9A"), "Vera")
    join(lesson, pupil=stranger.pk)
    assert names(lesson) == []


def test_the_teacher_renames_removes_and_readmits(lesson, desk):
    (rude,) = join_all(lesson, "Rude word")
    assert "The name is empty." in command(desk, rude, "rename", name=" ").text
    command(desk, rude, "rename", name="Boris")
    assert names(lesson) == ["Boris"]
    command(desk, rude, "remove")
    assert "removed this name" in join(lesson, name="Boris").text
    command(desk, rude, "readmit")
    join(lesson, name="Boris")
    assert (names(lesson), Attendance.objects.count()) == (["Boris"], 1)


def test_next_pupil_hands_a_shared_computer_over(client, lesson):
    join(lesson, client, name="Anna")
    assert "What is your name?" in client.post("/play/leave/", follow=True).text
    join(lesson, client, name="Boris")
    assert names(lesson) == ["Boris"]


def test_on_localhost_the_qr_code_holds_a_lan_address(lesson, desk, monkeypatch):
    monkeypatch.setattr(addresses, "served_addresses", lambda: ["192.0.2.7", "198.51.100.9"])
    localhost = {"headers": {"host": "localhost:8000"}}

    def link():
        return desk.get(reverse("projector", args=[lesson.pk]), **localhost).context["address"].link

    assert link() == f"http://192.0.2.7:8000/join/{lesson.code}/"
    url = reverse("lesson-command", args=[lesson.pk])
    desk.post(url, {"address": "http://198.51.100.9:8000"}, **localhost)
    assert link() == f"http://198.51.100.9:8000/join/{lesson.code}/"
    monkeypatch.setattr(addresses, "served_addresses", list)
    assert "on no network" in desk.get(reverse("lesson", args=[lesson.pk]), **localhost).text


def test_joining_again_after_a_lost_reply_is_no_second_claim(client, lesson):
    client.get(reverse("join-lesson", args=[lesson.code]))
    lost = join(lesson, client, name="Anna").cookies[DEVICE_COOKIE].value
    del client.cookies[DEVICE_COOKIE]
    assert join(lesson, client, name="Anna").cookies[DEVICE_COOKIE].value == lost
    assert names(lesson) == ["Anna"]


def test_a_namesake_can_type_the_name_that_is_shown(lesson):
    sashas = [add_pupil(lesson.school_class, "Sasha") for _each in range(2)]
    assert join(lesson, name="Sasha").context["candidates"] == sashas
    join(lesson, name="sasha (2)")
    assert lesson.attendances.get().pupil == sashas[1]


@pytest.mark.parametrize("typed", ["Moss Ada", "ada", "Ada M.", "Áda Mos", "Ada Jane Moss"])
def test_a_name_like_a_listed_one_is_asked_about(lesson, typed):
    ada = add_pupil(lesson.school_class, "Ada Moss")
    assert join(lesson, name=typed).context["candidates"] == [ada]
    assert names(lesson) == []
    join(lesson, name=typed, pupil=ada.pk)
    join(lesson, name=typed, namesake="")
    assert names(lesson) == ["Ada Moss", typed]


@pytest.mark.parametrize("typed", ["Ben Moss", "Ada Reed", "Adam", "Ada R."])
def test_another_name_is_not(lesson, typed):
    add_pupil(lesson.school_class, "Ada Moss")
    assert join(lesson, name=typed).url == "/play/"


def test_a_pupil_on_a_new_phone_is_first_offered_their_own_name(lesson):
    join(lesson, name="Anna")
    page = join(lesson, name="Anna").text
    assert page.index("ask the teacher") < page.index("Try again") < page.index("Someone else")


def test_removal_holds_for_one_pupil_and_one_lesson_and_the_phone_is_told(
    client, teacher, lesson, desk
):
    listed = add_pupil(lesson.school_class, "Anna")
    join(lesson, client, name="Anna")
    join(lesson, name="Rude word")
    page = desk.get(reverse("lesson", args=[lesson.pk])).text
    assert 'data-confirm="Remove Anna from this lesson?' in page
    for attendance in lesson.attendances.all():
        command(desk, attendance, "remove")
    for url in ("/play/", reverse("join-lesson", args=[lesson.code])):
        assert "removed you from the lesson" in client.get(url, follow=True).text
    assert "removed this name" in join(lesson, client, name="Anna", namesake="").text
    assert "Someone else" in join(lesson, name="Anna").text

    next_week = open_lesson(teacher)
    assert client.get(reverse("join-lesson", args=[next_week.code])).context["free"] == [listed]
    assert join(next_week, client, name="Anna").url == "/play/"
    join(lesson, name="Anna", namesake="")
    assert names(lesson) == ["Anna (2)"]


def test_the_teacher_gives_hints_and_stops_only_the_game_that_was_shown(pair, desk):
    match = match_of(pair[0])
    assert "Stop giving hints" in command(desk, pair[0], "hints").text
    command(desk, pair[0], "end-game", match=match.pk + 1)
    assert match_of(pair[0]).in_play
    command(desk, pair[0], "end-game", match=match.pk)
    assert not match_of(pair[0]).in_play


def test_sharing_a_device_ends_a_game_only_after_a_warning(lesson, pair, desk):
    device, match = pupil_client(pair[0]), match_of(pair[0])
    assert "A game is in play" in device.post("/play/share/", {"name": "Vera"}).text
    assert (match_of(pair[0]).in_play, lesson.school_class.pupils.count()) == (True, 2)
    device.post("/play/share/", {"name": "Vera", "end_game": ""})
    match.refresh_from_db()
    assert not match.in_play

    pairing.next_game(fresh(pair[0]))
    device.post("/play/share/", {"name": "Vera", "end_game": ""})
    assert match_of(pair[0]).in_play
    assert 'data-confirm="Stop sharing this device?' in device.get("/play/").text
    live = desk.get(reverse("lesson", args=[lesson.pk])).text
    assert live.count('data-confirm="These two share a device.') == 1


def test_a_server_for_this_computer_alone_offers_no_other_address(desk, lesson, monkeypatch):
    monkeypatch.setenv(LISTENING_VARIABLE, "127.0.0.1")
    page = desk.get(reverse("lesson", args=[lesson.pk]), headers={"Host": "localhost:8000"})
    assert page.context["address"].choices == ["http://localhost:8000"]
    assert "without --host" in page.text


def test_a_full_computer_refuses_the_next_pupil_plainly(client, lesson, settings):
    settings.MOST_PUPILS_ONLINE = 2
    join_all(lesson, "Anna", "Boris")
    url = reverse("join-lesson", args=[lesson.code])
    assert "it holds 2 pupils at once" in client.post(url, {"name": "Vera"}).text
    assert lesson.school_class.pupils.count() == 2


def test_the_address_by_which_a_phone_came_is_offered_next_time(desk, teacher, lesson, monkeypatch):
    monkeypatch.setattr(addresses, "served_addresses", lambda: ["192.0.2.7", "198.51.100.9"])
    later, link = open_lesson(teacher), reverse("join-lesson", args=[lesson.code])
    for visitor, offered in (("127.0.0.1", "192.0.2.7"), ("198.51.100.30", "198.51.100.9")):
        Client().get(link, HTTP_HOST="198.51.100.9", REMOTE_ADDR=visitor)
        wall = desk.get(reverse("projector", args=[later.pk]), HTTP_HOST="localhost")
        assert wall.context["address"].to_type == offered


@pytest.mark.parametrize("answer", ["allow", "refuse"])
def test_only_the_device_that_the_teacher_allows_gets_a_taken_name(desk, lesson, answer):
    (anna,), asking, other = join_all(lesson, "Anna"), Client(), Client()
    assert "Put your hand up" in join(lesson, asking, ask=anna.pupil_id).text
    asked = Attendance.objects.get().request_key
    command(desk, anna, "allow", asked="stale")
    assert join(lesson, asking, pupil=anna.pupil_id).status_code == 200
    assert "asks for this name" not in command(desk, anna, answer, asked=asked).text
    assert join(lesson, other, pupil=anna.pupil_id).status_code == 200
    is_in = join(lesson, asking, pupil=anna.pupil_id).status_code == 302
    assert (is_in, fresh(anna) is None) == (answer == "allow", answer == "allow")


def test_a_waiting_pupil_has_a_link_to_their_results(lesson):
    assert reverse("my-results") in pupil_client(join_all(lesson, "Anna")[0]).get("/play/").text
