"""The wall as a class sees it: every slide whole at 1280 × 720, in both languages."""

import pytest
from playwright.sync_api import expect

from experiments.lessons.selectors.classroom import Classroom
from experiments.models import Lesson, Match
from tests.browser.support import PROJECTOR, assert_accessible, screenshot, settle
from tests.browser.tapping import tap_move
from tests.classroom import apply_plan, join_all


def assert_whole(wall):
    """Nothing on the slide or its board has to be scrolled to."""
    for part in wall.locator(".wall-content:visible, .wall-board:visible").all():
        hidden = part.evaluate(
            "p => [p.scrollHeight - p.clientHeight, p.scrollWidth - p.clientWidth]"
        )
        assert max(hidden) <= 1, f"{hidden} px are cut off: {part.inner_text()[:80]}"


def click_next(wall, lesson):
    """As a presenter's clicker does. Returns the place that the lesson has come to."""
    wall.keyboard.press("PageDown")
    settle(wall)
    place = Classroom(Lesson.objects.get(pk=lesson.pk)).place
    expect(wall.locator("#board")).to_have_attribute("data-place", place.key)
    return place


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
    while "change" not in shown:
        shown.append(click_next(wall, lesson).slide)
        if shown[-1] in ("starts", "ways"):
            expect(wall.locator(".chart .trace").first).to_be_attached()
        screenshot(wall, f"wall-{model}-{language}-{len(shown):02}-{shown[-1]}")
        assert_whole(wall)
        if shown[-1] == "verdict":
            assert_accessible(wall)
            offer = wall.locator("[action$='one-more-round/']")
            assert offer.count() + wall.locator(".block.not_chance").count() == 1
    assert shown[shown.index("starts") :][:4] == ["starts", "verdict", "ways", "votes-1"]
    assert shown[-4:] == ["challengers", "starts", "ways", "change"]


def test_a_lesson_runs_on_the_wall_alone(teacher_page, server, empty_lesson):
    wall, lesson = teacher_page, empty_lesson
    apply_plan(lesson, "is-it-chance")
    wall.goto(server.url("projector", lesson.pk))
    wall.get_by_role("button", name="No phones?").click()
    expect(wall.get_by_text("Sit in pairs")).to_be_visible()

    (heap,) = click_next(wall, lesson).item.round.card.heaps
    tap_move(wall, [heap], [heap - 1])
    expect(wall.locator(".turn")).to_have_text("The second player moves")
    for label, hands in (("The first player wins", "7"), ("It is luck", "19")):
        wall.get_by_label(label).fill(hands)
        wall.keyboard.press("Tab")
    settle(wall)
    wall.reload()
    expect(wall.locator(".trail span")).to_have_text([str(heap), f"→ {heap - 1}"])
    screenshot(wall, "wall-alone-vote")
    assert_whole(wall)
    assert_accessible(wall)
    wall.get_by_role("button", name="Undo the move").click()
    expect(wall.locator(".trail span")).to_have_count(1)
    wall.get_by_label("Who plays").select_option("second")
    expect(wall.locator(".trail span")).to_have_count(2)
    assert not Match.objects.exists()

    while (place := click_next(wall, lesson)).slide == "play":
        if wall.locator(".counter").count():
            wall.locator(".counter .first").first.dblclick()
            wall.locator(".counter .second").first.click()
            wall.locator(".counter .second").last.click()
            settle(wall)
            wall.get_by_role("button", name="Take back").click()
            settle(wall)
            assert sorted(place.item.round.matches.values_list("winner")) == [
                ("first",),
                ("second",),
            ]
        else:
            expect(wall.locator(".turn")).to_have_text("Our move")
        screenshot(wall, f"wall-alone-round-{place.item.round.number}")
        assert_whole(wall)
    expect(wall.locator(".chart")).to_contain_text("Perfect play")
    click_next(wall, lesson)
    screenshot(wall, "wall-alone-verdict")
    click_next(wall, lesson)
    expect(wall.locator(".answers b")).to_have_text(["7", "0", "19"])

    wall.keyboard.press(".")
    expect(wall.locator("#wall-board")).to_be_visible()
    screenshot(wall, "wall-alone-board")
    assert_whole(wall)
    wall.keyboard.press("PageUp")
    expect(wall.locator(".three-rows")).to_be_visible()


def test_thirty_names_fit_and_the_newest_comes_first(device, teacher, server, lesson):
    join_all(lesson, *(f"Длинная Фамилия {number}" for number in range(1, 31)))
    wall = device(PROJECTOR, language="ru", teacher=teacher, dark=True)
    wall.goto(server.url("projector", lesson.pk))
    screenshot(wall, "wall-thirty-names")
    assert_whole(wall)
    assert wall.locator(".joined-names li").first.inner_text().endswith("30")
    assert wall.locator(".joined-names").evaluate("list => list.scrollHeight <= list.clientHeight")
