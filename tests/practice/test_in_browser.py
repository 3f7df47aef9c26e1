"""Practice, replays and conjectures, as a pupil and a teacher use them."""

from playwright.sync_api import expect

from experiments.lessons.services.steps import go_to
from experiments.models import Conjecture, Match, Step
from experiments.web.access import DEVICE_COOKIE
from tests.browser.support import (
    PHONE,
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
)
from tests.browser.tapping import confirm_move, tap_move, tap_stone
from tests.classroom import join_all
from tests.matches.played_lesson import played_lesson


def check(page, name):
    assert_fits(page)
    assert_accessible(page)
    screenshot(page, name)


def phone_of(device, attendance, **options):
    page = device(PHONE, **options)
    cookie = {"name": DEVICE_COOKIE, "value": attendance.token, "url": device.server.origin}
    page.context.add_cookies([cookie])
    return page


def test_a_practice_game_with_hints_a_reload_and_a_replay(device, server):
    page = device()
    page.goto(server.url("practice", "nim"))
    page.get_by_label("Heaps at the start").fill("3 1")
    page.get_by_label("The computer's level").select_option("perfect")
    page.get_by_label("Show hints").check()
    check(page, "practice-setup")
    page.get_by_role("button", name="Start the game").tap()
    page.get_by_role("button", name="Show me").tap()
    expect(page.get_by_text("Leave (1, 1).")).to_be_visible()
    check(page, "practice-play")

    tap_move(page, [3, 1], [2, 1])
    expect(page.get_by_text("The computer left (1, 1).")).to_be_visible()
    page.reload()
    expect(page.get_by_text("This position is losing.")).to_be_visible()
    for _there_and_back in range(2):
        with page.expect_navigation():
            page.locator("[name=language]").tap()
        expect(page.locator(".heap-count")).to_have_text(["1", "1"])

    page.context.set_offline(True)
    tap_move(page, [1, 1], [0, 1])
    expect(page.get_by_text("The server did not answer.")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator(".turn")).to_have_text("The computer won")
    expect(page.get_by_text("The win slipped away at move 1.")).to_be_visible()
    check(page, "practice-end")

    page.get_by_role("button", name="Start again").tap()
    expect(page.locator(".turn")).to_have_text("Your turn")
    tap_move(page, [3, 1], [1, 1])
    expect(page.get_by_text("The computer left (1).")).to_be_visible()


def test_a_split_a_move_in_two_heaps_and_a_limited_take_are_tapped(device, server):
    page = device()
    preview, heaps = page.locator(".board-preview"), page.locator(".heap-count")

    def start(slug, query):
        page.goto(f"{server.url('practice', slug)}?{query}&level=perfect&play=1")

    start("split-joke", "heaps=1,1,1,1,5,1,1,1")
    tap_stone(page, 4, 2)
    expect(preview).to_have_text("This leaves (…, 2, 3, …)")
    assert_fits(page)
    confirm_move(page)
    expect(heaps).to_have_count(10)

    start("moore", "heaps=3,4,1")
    tap_stone(page, 0, 1)
    tap_stone(page, 1, 1)
    expect(preview).to_have_text("This leaves (1, 1, 1)")
    confirm_move(page)
    expect(page.get_by_text("The computer left")).to_be_visible()

    # After 7 - 1 the only winning reply is to take 1, and that allows 2 at most.
    start("fibonacci", "heaps=7")
    tap_move(page, [7], [6])
    expect(page.get_by_text("The computer left (5).")).to_be_visible()
    expect(preview).to_contain_text("at most 2")
    tap_stone(page, 0, 0)
    expect(preview).to_have_text("This leaves (3)")


def test_a_pupil_on_another_page_is_called_back_when_play_begins(device, server, teacher):
    played = played_lesson(teacher)
    go_to(played.lesson, Step.EXPLAIN, played.round)
    go_to(played.lesson, Step.COMPARE, played.round)
    page = phone_of(device, played.anna)
    page.clock.install()
    with page.expect_response(server.url("play-recall")) as asked:
        page.goto(server.url("round-explorer", played.round.pk))
    assert asked.value.json() == {"wanted": False}

    go_to(played.lesson, Step.PLAY, played.round)
    page.clock.run_for(5000)
    expect(page.get_by_text("The class is waiting for you.")).to_be_visible()
    check(page, "recall")
    page.get_by_role("link", name="Back to the lesson").tap()
    expect(page).to_have_url(server.url("play"))
    expect(page.locator("#recall")).to_have_count(0)


def test_a_pupil_replays_a_game_and_the_teacher_excludes_it(device, server, teacher, teacher_page):
    played = played_lesson(teacher)
    go_to(played.lesson, Step.EXPLAIN, played.round)
    page = phone_of(device, played.boris)
    page.goto(server.url("my-games"))
    check(page, "my-games")
    follow(page.get_by_role("link", name="Anna – Boris"))
    caption = page.locator("[data-part=caption]")
    expect(caption).to_have_text("Move 2 · Boris")
    check(page, "replay")
    page.get_by_role("button", name="Next move").press("Enter")
    expect(caption).to_have_text("Move 3 · Anna")
    expect(page.locator(".heap-count")).to_have_text(["1", "1"])
    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("Move 2 · Boris")

    teacher_page.goto(server.url("lesson-games", played.lesson.pk))
    teacher_page.get_by_role("button", name="Exclude").click()
    expect(teacher_page.get_by_role("button", name="Put back")).to_be_visible()
    assert Match.objects.get().excluded
    check(teacher_page, "lesson-games")


def test_a_rule_goes_from_a_phone_to_the_projector(device, server, teacher, teacher_page):
    played = played_lesson(teacher)
    go_to(played.lesson, Step.CONJECTURE, played.round)
    projector = device(PROJECTOR, teacher=teacher)
    projector.goto(server.url("projector", played.lesson.pk))
    page = phone_of(device, played.anna)
    page.goto(server.url("play"))
    follow(page.get_by_role("link", name="Write my rule"))
    page.get_by_label("Your rule").fill("Make the heaps equal, then copy.")
    for heaps in ("1, 1", "2, 2"):
        page.get_by_label(heaps).tap()
    page.get_by_role("button", name="Send and check").tap()
    expect(page.get_by_text("(3, 3) is not marked")).to_be_visible()
    expect(page.get_by_label("2, 2")).to_be_checked()
    box = page.get_by_label("7, 7").bounding_box()
    assert min(box["width"], box["height"]) >= 44
    check(page, "conjecture")
    page.get_by_role("link", name="Test it against the computer").tap()
    tap_move(page, [3, 3], [2, 3])
    expect(page.get_by_text("The computer left (2, 2).")).to_be_visible()
    page.get_by_role("link", name="Back to my rule").tap()

    teacher_page.goto(server.url("lesson", played.lesson.pk))
    follow(teacher_page.get_by_role("link", name="Read and pick rules"))
    teacher_page.get_by_role("button", name="Show on the projector").click()
    expect(projector.get_by_text("Make the heaps equal, then copy.")).to_be_visible()
    check(teacher_page, "conjectures-review")
    check(projector, "conjectures-projector")
    for pupil in join_all(played.lesson, *"ABCDEFG"):
        Conjecture.objects.create(round=played.round, pupil=pupil.pupil, text="Ж" * 300, shown=True)
    projector.reload()
    expect(projector.locator(".guess .notice")).to_have_count(8)
    expect(projector.locator(".guess .notice").last).to_be_in_viewport(ratio=1)
    Conjecture.objects.exclude(pupil=played.anna.pupil).delete()

    page.get_by_label("Your rule").fill("Still typing")
    go_to(played.lesson, Step.EXPLAIN, played.round)
    expect(page).to_have_url(server.url("play"))
    assert list(Conjecture.objects.values_list("text", "late")) == [("Still typing", False)]
