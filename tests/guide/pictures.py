"""Retakes the pictures of the teacher's guide: `pytest tests/guide/pictures.py`."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from experiments.classes.services.classes import class_called
from experiments.home.services import open_lesson
from experiments.lessons.services import lessons, steps
from experiments.models import Reveal, Step
from experiments.play.services import pairing
from experiments.simulation.services import demo
from experiments.simulation.services import pupils as simulated_pupils
from experiments.wall.services import count_wins
from experiments.web.access import DEVICE_COOKIE
from nimclass.i18n import LANGUAGES
from nimclass.plans import ready_plans
from nimclass.resources import PACKAGE_DIR
from tests.browser.support import PROJECTOR
from tests.browser.tapping import tap_stone
from tests.classroom import apply_plan, fresh, play_out, seated


@pytest.mark.parametrize("language", LANGUAGES)
def test_take_the_pictures(device, teacher, settings, language):
    def take(page, name):
        page.screenshot(path=PACKAGE_DIR / "static" / "img" / "guide" / language / f"{name}.png")

    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    with translation.override(language):
        finished = demo.create_demo(teacher)
        # A simulated class has no join screen, so these simulated pupils sit in an ordinary one.
        school_class = class_called(teacher, "7A")
        lesson = lessons.create_lesson(school_class, translation.gettext("Is it chance?"))
        apply_plan(lesson, "is-it-chance")
        simulated_pupils.seat_pupils(lesson, 8)

    wall = device(PROJECTOR, language=language, teacher=teacher)
    wall.goto(device.server.url("projector", lesson.pk))
    take(wall, "projector")

    round_ = lesson.rounds.get(number=3)
    steps.go_to(lesson, Step.PLAY, round_)
    for match in round_.matches.all():
        play_out(match)
    for pupil in lesson.attendances.all():
        pairing.next_game(fresh(pupil))
    wall.goto(device.server.url("lesson", lesson.pk))
    take(wall, "live")

    mover, _partner = seated(round_.matches.last())
    phone = device(language=language)
    phone.context.add_cookies(
        [{"name": DEVICE_COOKIE, "value": mover.token, "url": device.server.origin}]
    )
    phone.goto(device.server.url("play"))
    expect(phone.locator(".board.active")).to_be_visible()
    tap_stone(phone, 0, round_.matches.last().heaps[0] - 3)
    take(phone, "phone")

    by_hands = open_lesson(teacher, school_class, ready_plans()["is-it-chance"], True, 14)
    small = by_hands.rounds.get(number=3)
    for number, first in enumerate((7, 7, 7, 6, 7, 1, 5, 4), start=1):
        count_wins(small, number, first, 7)
    steps.go_to(by_hands, Step.PLAY, small, "count-9")
    wall.goto(device.server.url("projector", by_hands.pk))
    take(wall, "hands")

    look = finished.rounds.filter(stage="before").last()
    steps.go_to(finished, Step.LOOK, look)
    wall.goto(device.server.url("projector", finished.pk))
    expect(wall.locator(".chart .trace").first).to_be_attached()
    take(wall, "wall")

    steps.go_to(finished, Step.COMPARE, finished.rounds.last())
    steps.set_reveal(finished, Reveal.METHOD)
    wall.goto(device.server.url("analytics", finished.pk))
    expect(wall.locator(".chart .trace").first).to_be_attached()
    wall.locator(".tabs").last.evaluate("tabs => tabs.scrollIntoView()")
    take(wall, "results")
