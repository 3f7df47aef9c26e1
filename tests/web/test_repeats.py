import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from experiments.accounts.services import first_invitation
from experiments.models import Attendance, Lesson, Receipt, SchoolClass
from experiments.play.services.devices import release
from experiments.web import repeats
from nimclass.errors import NimclassError

NEW_LESSON = "/lessons/new/"


def filled(browser, url, **fields):
    """The fields of a form, as one rendering of the page sends them."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(url).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def lesson_form(desk):
    return filled(desk, NEW_LESSON, school_class="7B", plan="game", game="take-five")


def twin_of(browser):
    """The same browser, whose cookies a reply to the other does not reach."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def test_the_same_form_is_done_once_and_answered_alike(desk):
    form = lesson_form(desk)
    first, again = desk.post(NEW_LESSON, form), desk.post(NEW_LESSON, form)
    assert first.url == again.url == reverse("lesson", args=[Lesson.objects.get().pk])


def test_other_content_or_a_new_page_is_no_repeat(desk):
    form = lesson_form(desk)
    for sent in (form, {**form, "school_class": "8A"}, lesson_form(desk)):
        desk.post(NEW_LESSON, sent)
    assert Lesson.objects.count() == 3


def test_a_form_that_was_undone_works_again(desk, lesson):
    form = filled(desk, reverse("lesson", args=[lesson.pk]))
    for asked in ("aliases", "names", "aliases"):
        desk.post(reverse("lesson-command", args=[lesson.pk]), {**form, "do": asked})
    assert Lesson.objects.get().aliases


def test_a_form_that_was_not_accepted_leaves_no_receipt(desk):
    assert desk.post(NEW_LESSON, {**lesson_form(desk), "school_class": ""}).status_code == 200
    assert not Receipt.objects.exists()


def test_a_form_that_was_cut_short_is_done_after_all(desk):
    form = lesson_form(desk)
    desk.post(NEW_LESSON, form)
    Lesson.objects.all().delete()
    Receipt.objects.update(location="", made_at=timezone.now() - repeats.LONGEST_WORK)
    desk.post(NEW_LESSON, form)
    assert Lesson.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_forms_that_arrive_together_are_done_once(desk):
    form = lesson_form(desk)

    def send(browser):
        try:
            return browser.post(NEW_LESSON, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        answers = set(pool.map(send, [twin_of(desk) for _ in range(3)]))
    assert answers == {reverse("lesson", args=[Lesson.objects.get().pk])}


def test_a_released_pupil_can_go_back_and_send_their_name_again(client, lesson):
    for page, name in (
        (reverse("join-lesson", args=[lesson.code]), "Anna"),
        (reverse("play-share"), "Boris"),
    ):
        form = filled(client, page, name=name)
        client.post(page, form)
        release(Attendance.objects.get(pupil__name=name))
        client.post(page, form)
        client.post(page, form)
        assert Attendance.objects.get(pupil__name=name).is_claimed
    assert not Receipt.objects.exists()


def test_a_new_teacher_whose_reply_was_lost_is_signed_in(db, client):
    url = reverse("welcome", args=[first_invitation().token])
    form = filled(client, url, username="olga", password1="pebble-jar-9", password2="pebble-jar-9")
    twin_of(client).post(url, form)
    assert Client().post(url, form).status_code == 404
    assert client.post(url, form, follow=True).context["user"] == User.objects.get()
    assert client.get(reverse("account")).status_code == 200


def test_signing_in_again_after_back_is_no_failure(teacher):
    teacher.set_password("pebble-jar-9")
    teacher.save()
    browser, url = Client(enforce_csrf_checks=True), reverse("sign-in")
    form = filled(browser, url, username="Teacher", password="pebble-jar-9")
    assert [browser.post(url, form).url for _ in range(2)] == ["/", "/"]
    assert browser.post(url, {**form, "username": "another"}).status_code == 403
    assert "You are signed in as teacher" in browser.get(url).text


def test_a_lesson_that_cannot_be_finished_leaves_nothing(desk, monkeypatch):
    def refuse(*args, **kwargs):
        raise NimclassError("No room")

    monkeypatch.setattr("experiments.plans.services.copy_rounds", refuse)
    assert "No room" in desk.post(NEW_LESSON, lesson_form(desk)).text
    assert not SchoolClass.objects.exists()


def test_signing_in_after_a_button_returns_to_the_page_that_had_it(client, lesson):
    page = reverse("lesson", args=[lesson.pk])
    answer = client.post(
        reverse("lesson-command", args=[lesson.pk]),
        headers={"Referer": f"http://testserver{page}"},
        follow=True,
    )
    assert answer.context["next"] == page
    assert "nothing was changed" in answer.text
