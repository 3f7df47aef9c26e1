"""The wall as a class sees it: every slide whole at 1280 × 720, in both languages."""

import pytest
from playwright.sync_api import expect

from experiments.models import Lesson, Match
from tests.browser.support import PROJECTOR, assert_accessible, screenshot
from tests.browser.tapping import tap_move
from tests.classroom import apply_plan, join_all
from tests.wall.leading import assert_whole, click_next


@pytest.mark.parametrize(
    ("language", "model", "pupils"),
    [("en", "typical", 27), ("ru", "random", 27), ("ru", "habits", 27), ("ru", "young", 4)],
)
def test_a_rehearsal_is_led_with_a_clicker(
    device, teacher, desk, server, monkeypatch, language, model, pupils
):
    monkeypatch.setattr("experiments.simulation.services.rehearsal.PUPILS", pupils)
    desk.cookies["django_language"] = language
    desk.post("/plans/is-it-chance/rehearse/", {"model": model})
    lesson = Lesson.objects.get()
    wall = device(PROJECTOR, language=language, teacher=teacher)
    wall.goto(server.url("projector", lesson.pk))
    shown = []
    while "conclusion" not in shown:
        shown.append(click_next(wall, lesson).slide)
        if shown[-1] in ("starts", "ways"):
            expect(wall.locator(".chart .trace").first).to_be_attached()
        screenshot(wall, f"wall-{model}-{language}-{len(shown):02}-{shown[-1]}")
        assert_whole(wall)
        if shown[-1] == "verdict":
            assert_accessible(wall)
            offer = wall.locator("[action$='one-more-round/']")
            assert offer.count() + wall.locator(".block.not_chance").count() == 1
    assert shown[shown.index("starts") :][:4] == ["starts", "verdict", "ways", "conjecture"]
    assert shown[-7:] == [
        "vote",
        "verdict",
        "challengers",
        "starts",
        "ways",
        "change",
        "conclusion",
    ]


def test_the_board_plays_at_any_step_and_stores_nothing(teacher_page, server, empty_lesson):
    wall, lesson = teacher_page, empty_lesson
    apply_plan(lesson, "is-it-chance")
    wall.goto(server.url("projector", lesson.pk))
    (heap,) = click_next(wall, lesson).item.round.card.heaps
    tap_move(wall, [heap], [heap - 1])
    expect(wall.locator(".turn")).to_have_text("The second player moves")
    wall.reload()
    expect(wall.locator(".trail span")).to_have_text([str(heap), f"→ {heap - 1}"])
    assert_whole(wall)
    assert_accessible(wall)
    wall.get_by_role("button", name="Undo the move").click()
    expect(wall.locator(".trail span")).to_have_count(1)
    wall.get_by_label("Who plays").select_option("second")
    expect(wall.locator(".trail span")).to_have_count(2)
    assert not Match.objects.exists()

    click_next(wall, lesson)
    expect(wall.locator("#wall-board")).to_be_hidden()
    # The full stop's key in a Russian layout.
    wall.locator("body").dispatch_event("keydown", {"key": "ю", "code": "Period"})
    expect(wall.locator("#wall-board")).to_be_visible()
    assert_whole(wall)
    wall.locator("#wall-board").get_by_role("button", name="New game").focus()
    wall.keyboard.press("ArrowDown")
    expect(wall.locator("rolling-die")).to_contain_text("Games from each position: 1000")
    shares = [int(text[:-1]) for text in wall.locator("rolling-die li b").all_inner_texts()]
    assert len(shares) == 7
    assert all(25 < share < 65 for share in shares)


def test_thirty_names_fit_and_the_newest_comes_first(device, teacher, server, lesson):
    join_all(lesson, *(f"Длинная Фамилия {number}" for number in range(1, 31)))
    wall = device(PROJECTOR, language="ru", teacher=teacher, dark=True)
    wall.goto(server.url("projector", lesson.pk))
    screenshot(wall, "wall-thirty-names")
    assert_whole(wall)
    assert wall.locator(".joined-names li").first.inner_text().endswith("30")
    assert wall.locator(".joined-names").evaluate("list => list.scrollHeight <= list.clientHeight")
