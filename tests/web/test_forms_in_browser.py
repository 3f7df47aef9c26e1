from django.urls import reverse
from playwright.sync_api import expect

from experiments.joining.services import share_device
from experiments.lessons.services import steps
from experiments.models import Conjecture, Game, Lesson, Step
from experiments.web.access import DEVICE_COOKIE
from tests.browser.phones import phone_of
from tests.browser.support import screenshot
from tests.browser.tapping import tap_move
from tests.classroom import join_all, start_round


def stop_the_clock(page):
    """The test says how much time passes, however slow the machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(1000)


def test_the_second_click_of_a_double_click_misses_the_next_pages_button(teacher_page):
    page = teacher_page
    stop_the_clock(page)
    page.goto("/account/")
    switch = page.locator("[name=language]")
    for gap, language in [(120, "ru"), (250, "en"), (400, "ru")]:
        box = switch.bounding_box()
        spot = (box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
        with page.expect_navigation():
            page.mouse.click(*spot)
        page.clock.run_for(gap)
        under = page.evaluate("spot => document.elementFromPoint(...spot).className", spot)
        assert under == "click-shield"
        page.mouse.click(*spot)
        page.clock.run_for(700 - gap)
        expect(page.locator("html")).to_have_attribute("lang", language)


def test_a_quick_pupils_next_move_is_no_double_click(device, lesson):
    (anna,) = join_all(lesson, "Anna")
    share_device(anna, "Boris")
    start_round(lesson)
    phone = phone_of(device, anna, stop_the_clock)
    tap_move(phone, [3, 2, 1], [2, 2, 1])
    expect(phone.locator(".click-shield")).to_be_attached()
    tap_move(phone, [2, 2, 1], [1, 2, 1])
    expect(phone.get_by_text("Last move: (2, 2, 1) → (1, 2, 1)")).to_be_visible()


def test_back_and_the_same_form_opens_the_same_lesson(teacher_page):
    page, opened = teacher_page, []
    page.goto("/lessons/new/")
    for name in ("7B", "7B", "8A", "8A"):
        page.locator("[name=school_class]").fill(name)
        page.locator("main .primary").first.click()
        page.locator("[data-watch]").wait_for()
        opened.append(page.url)
        page.go_back()
    assert opened[0] == opened[1] != opened[2] == opened[3]
    assert Lesson.objects.count() == 2


def test_typing_is_kept_for_its_author_until_it_is_saved(device, server, lesson):
    def hand_to(attendance):
        cookie = {"name": DEVICE_COOKIE, "value": attendance.token, "url": server.origin}
        page.context.add_cookies([cookie])
        page.goto(url)

    anna, boris = join_all(lesson, "Anna", "Boris")
    round_ = lesson.rounds.get(number=2)
    steps.go_to(lesson, Step.CONJECTURE, round_)
    url, page = server.url("conjecture", round_.pk), device()
    hand_to(anna)
    page.locator("[name=text]").fill("Leave six")
    page.locator("[name=marks][value='(6)']").check()
    with page.expect_navigation():
        page.locator("[name=language]").click()
    expect(page.locator("[name=text]")).to_have_value("Leave six")

    closed, page = page, page.context.new_page()
    closed.close()
    hand_to(boris)
    expect(page.locator("[name=text]")).to_have_value("")
    hand_to(anna)
    expect(page.locator("[data-notice=restored]")).to_be_visible()

    page.context.set_offline(True)
    page.locator("main .primary").click()
    expect(page.locator("[data-notice=offline]")).to_be_visible()
    with page.expect_navigation():
        page.context.set_offline(False)
    assert list(Conjecture.objects.values_list("text", "marks")) == [("Leave six", [[6]])]
    assert page.evaluate("localStorage.length") == 0


def test_a_round_is_kept_until_it_is_saved(teacher_page, lesson):
    page, address = teacher_page, reverse("round-new", args=[lesson.pk])
    page.goto(address)
    page.locator("[name=starts]").fill("4, 4")
    page.goto(address)
    expect(page.locator("[name=starts]")).to_have_value("4, 4")
    with page.expect_navigation():
        page.get_by_role("button", name="Save the round").dblclick()
    assert page.evaluate("localStorage.length") == 0
    assert [each.starts for each in lesson.rounds.filter(number__gt=2)] == [[(4, 4)]]


def test_a_game_survives_a_language_switch_and_is_saved_once(teacher_page):
    page = teacher_page
    page.goto("/games/new/")
    page.locator("[name=name]").fill("Problem: matches")
    page.locator("[name=heaps]").fill("9")
    page.locator("[data-add-move]").click()
    page.locator("[name=moves-1-amount]").select_option("range")
    page.locator("[name=moves-1-most]").fill("2")
    page.locator("[data-remove-move]").first.click()
    with page.expect_navigation():
        page.locator("[name=language]").click()
    expect(page.locator("[data-move]:visible")).to_have_count(1)
    screenshot(page, "game-draft")
    page.locator(".preview .primary").dblclick()
    expect(page.locator("h1")).to_contain_text("Problem: matches")
    card = Game.objects.get().card
    assert (card.heaps, len(card.rules.to_json()["moves"])) == ((9,), 1)
    page.goto("/games/new/")
    expect(page.locator("[name=name]")).to_have_value("")

    # Its address is also that of a Learn problem.
    page.goto(f"/game/{card.slug}/practice/?problem=1")
    page.locator("[name=play]").click()
    expect(page.locator(".practice h1")).not_to_have_text("Problem: matches")
    page.goto(f"/game/{card.slug}/practice/")
    expect(page.locator("h1")).to_have_text("Problem: matches")
