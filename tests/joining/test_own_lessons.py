"""Whose games a device may open, and who waits for the theory."""

import pytest
from django.test import Client
from django.urls import reverse

from experiments.lessons.services import steps
from experiments.models import Attendance, Match, Reveal
from tests.classroom import join_all, match_of, open_lesson, play_out, pupil_client, start_round


def joined(lesson, name, device=None):
    device = device or Client()
    url = reverse("join-lesson", args=[lesson.code])
    device.get(url)
    assert device.post(url, {"name": name}).status_code == 302
    return device


def finish(lesson):
    """Plays one game, and ends the lesson with its method revealed."""
    start_round(lesson)
    match = play_out(match_of(lesson.attendances.first()))
    steps.set_reveal(lesson, Reveal.METHOD)
    steps.close_lesson(lesson)
    return match


def opens(device, match):
    """Whether the list, the replay and the results show the game's lesson. They must agree."""
    replay = reverse("replay", args=[match.pk])
    results = device.get(reverse("my-results"), {"lesson": match.round.lesson_id})
    (answer,) = {
        f'href="{replay}"' in device.get(reverse("my-games")).text,
        device.get(replay).status_code == 200,
        results.status_code == 200,
    }
    return answer


@pytest.fixture
def last_week(lesson):
    """Anna's phone, and her game with Boris."""
    anna = joined(lesson, "Anna")
    joined(lesson, "Boris")
    return anna, finish(lesson)


def test_a_pupils_own_device_keeps_their_earlier_lessons(teacher, last_week):
    anna, match = last_week
    anna.post(reverse("play-leave"))
    joined(open_lesson(teacher), "Anna", anna)
    assert opens(anna, match)
    assert f"lesson={match.round.lesson_id}" in anna.get(reverse("my-results")).text


def test_a_namesake_from_another_class_sees_nothing_on_the_same_computer(teacher, last_week):
    computer, match = last_week
    computer.post(reverse("play-leave"))
    assert not opens(joined(open_lesson(teacher, class_name="8A"), "Anna", computer), match)
    assert opens(joined(open_lesson(teacher), "Anna", computer), match)


def test_a_classmates_name_opens_none_of_their_earlier_lessons(teacher, last_week):
    anna, match = last_week
    today = open_lesson(teacher)
    assert not opens(joined(today, "Anna"), match)
    assert not opens(joined(today, "Boris", anna), match)


def test_nor_does_taking_them_as_the_second_pupil(teacher, last_week):
    _anna, match = last_week
    vera = joined(open_lesson(teacher), "Vera")
    vera.post(reverse("play-share"), {"name": "Anna"})
    assert not opens(vera, match)


def test_the_teacher_opens_earlier_lessons_for_one_device(teacher, desk, last_week):
    _anna, match = last_week
    today = open_lesson(teacher)
    new_phone = joined(today, "Anna")
    command = reverse("lesson-pupil", args=[today.pk, today.attendances.get().pk])
    desk.post(command, {"do": "open-earlier"})
    assert opens(new_phone, match)
    desk.post(command, {"do": "release"})
    assert not opens(joined(today, "Anna"), match)


def test_a_device_whose_secret_has_changed_keeps_its_lesson(teacher, lesson):
    anna, _boris = join_all(lesson, "Anna", "Boris")
    match = finish(lesson)
    assert opens(joined(open_lesson(teacher), "Anna", pupil_client(anna)), match)


def test_earlier_results_wait_while_a_game_is_in_play(teacher, last_week):
    anna, match = last_week
    today = open_lesson(teacher)
    joined(today, "Anna", anna)
    start_round(today)
    assert anna.get(reverse("my-results"), {"lesson": match.round.lesson_id}).status_code == 403


def test_the_second_pupil_on_a_device_has_games_and_results(lesson):
    device = joined(lesson, "Anna")
    device.post(reverse("play-share"), {"name": "Boris"})
    match, boris = finish(lesson), Attendance.objects.exclude(host=None).get().pupil
    assert f'href="?pupil={boris.pk}"' in device.get(reverse("my-games")).text
    games = device.get(reverse("my-games"), {"pupil": boris.pk}).context["games"]
    assert [(game["match"], game["seat"]) for game in games] == [(match, match.seat_of(boris.pk))]
    assert device.get(reverse("my-results"), {"pupil": boris.pk}).context["own"].pupil == boris
    assert Match.objects.count() == 1


def test_on_a_laptop_a_lesson_closes_the_theory_to_visitors(client, lesson):
    assert client.get(reverse("learn")).status_code == 403


@pytest.mark.parametrize("sign", ["a second teacher", "a public address"])
def test_on_a_schools_server_only_the_class_waits(client, lesson, settings, request, sign):
    if sign == "a second teacher":
        request.getfixturevalue("colleague")
    else:
        settings.PUBLIC_URL = "http://testserver"
    assert client.get(reverse("learn")).status_code == 200
    joined(lesson, "Anna", client).post(reverse("play-leave"))
    assert client.get(reverse("learn")).status_code == 403
