from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_fits, follow, screenshot
from tests.classroom import add_pupil


def test_a_pupil_is_asked_then_removed_told_and_let_back_in(device, teacher_page, lesson):
    add_pupil(lesson.school_class, "Ada Moss")
    phone = device()
    phone.goto(reverse("join-lesson", args=[lesson.code]))
    phone.locator("#name").fill("Moss Ada")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name="Did you mean")).to_be_visible()
    assert_fits(phone)
    assert_accessible(phone)
    phone.get_by_role("button", name="Ada Moss").dblclick()
    phone.wait_for_url("**/play/")

    teacher_page.goto(reverse("lesson", args=[lesson.pk]))
    teacher_page.locator(".attendance summary").click()
    remove = teacher_page.get_by_role("button", name="Remove from this lesson")
    teacher_page.once("dialog", lambda question: question.dismiss())
    remove.click()
    assert not lesson.attendances.get().removed
    teacher_page.once("dialog", lambda question: question.accept())
    remove.click()
    expect(phone.get_by_text("removed you from the lesson")).to_be_visible()

    teacher_page.goto(reverse("lesson", args=[lesson.pk]))
    teacher_page.locator(".attendance summary").click()
    with teacher_page.expect_response(lambda response: response.request.method == "POST"):
        teacher_page.get_by_role("button", name="Let back in").click()
    phone.get_by_role("link", name="Try again").click()
    phone.get_by_role("button", name="Ada Moss").click()
    phone.wait_for_url("**/play/")
    assert lesson.school_class.pupils.count() == 1


def test_a_phone_takes_its_name_and_its_game_back_with_one_tap(device, teacher_page, lesson, pair):
    phone = device(language="ru")
    teacher_page.goto(reverse("projector", args=[lesson.pk]))
    phone.goto(reverse("join-lesson", args=[lesson.code]))
    phone.locator("summary").last.tap()
    screenshot(phone, "name-back-list")
    follow(phone.get_by_role("button", name=str(pair[0])))
    screenshot(phone, "name-back-waiting")
    expect(allow := teacher_page.get_by_role("button", name="Allow")).to_be_visible()
    screenshot(teacher_page, "name-back-wall")
    allow.click()
    expect(phone.locator(".board.active")).to_be_visible()
    expect(allow).to_have_count(0)
