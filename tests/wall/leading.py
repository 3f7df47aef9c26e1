"""Leading from the wall, with the keys that a clicker and a number pad have."""

from playwright.sync_api import expect

from experiments.lessons.selectors.classroom import Classroom
from experiments.models import Lesson

# The text may shrink to this share of its size, and still be read from the back row.
SMALLEST_TEXT = 0.75


def assert_whole(wall):
    """Nothing on the slide or its board has to be scrolled to, or has shrunk much."""
    faults = wall.evaluate(
        """(least) => [...document.querySelectorAll(".wall-content, .wall-board, [data-fit]")]
          .filter((p) => p.scrollHeight - p.clientHeight > 1 || p.scrollWidth - p.clientWidth > 1
            || (p.matches("[data-fit]") && p.style.getPropertyValue("--fit") < least))
          .map((p) => `${p.className} ${p.scrollHeight} ${p.style.cssText}: ${p.innerText}`)""",
        SMALLEST_TEXT,
    )
    assert not faults, faults


def rest(wall):
    expect(wall.locator("[aria-busy]")).to_have_count(0)


def place_of(lesson):
    return Classroom(Lesson.objects.get(pk=lesson.pk)).place


def enter(wall, *numbers):
    """Each number, and then Next."""
    for number in numbers:
        wall.keyboard.type(str(number))
        wall.keyboard.press("PageDown")


def click_next(wall, lesson, *numbers):
    enter(wall, *numbers or [""])
    return arrive(wall, lesson)


def arrive(wall, lesson):
    """Returns the place that the lesson has come to."""
    rest(wall)
    place = place_of(lesson)
    expect(wall.locator("#board")).to_have_attribute("data-place", place.key)
    return place


def stones_on_board(wall):
    return int(wall.locator(".trail span").last.inner_text().split()[-1])


def play_volunteer(wall, take, seat):
    """A game of one heap. `take` says how many to take from so many."""
    enter(wall, seat)
    rest(wall)
    while wall.locator(".wall.in-game").count():
        enter(wall, take(stones_on_board(wall)))
        rest(wall)
