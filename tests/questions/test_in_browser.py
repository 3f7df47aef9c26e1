from playwright.sync_api import expect

from experiments.web.access import DEVICE_COOKIE
from tests.browser.support import assert_accessible, assert_fits, follow
from tests.browser.tapping import tap_stone
from tests.classroom import join_all
from tests.questions.asked import ask, marks, show_answers


def test_a_pupil_answers_on_the_board_and_then_sees_the_marks(device, server, lesson):
    quiz, (anna,), phone = ask(lesson), join_all(lesson, "Anna"), device()
    phone.context.add_cookies([{"name": DEVICE_COOKIE, "value": anna.token, "url": server.origin}])
    phone.goto(server.url("play"))
    follow(phone.get_by_role("link", name="Answer the questions"))
    phone.get_by_label("First player").check()
    tap_stone(phone, heap=2, stone=3)
    assert_fits(phone)
    assert_accessible(phone)
    follow(phone.get_by_role("button", name="Answer with this move"))
    expect(phone.get_by_role("heading", name="Question 2 of 2")).to_be_visible()
    phone.get_by_label("Second player").check()
    phone.get_by_role("button", name="Send the answer").click()
    expect(phone.get_by_text("All your answers are saved")).to_be_visible()
    show_answers(lesson)
    expect(phone.get_by_role("img", name="Right")).to_have_count(1)
    show_answers(lesson, 2)
    expect(phone.get_by_text("Right answers: 2 of 2")).to_be_visible()
    assert marks(quiz, anna.pupil) == {1: True, 2: True}
