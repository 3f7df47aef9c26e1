"""Every slide of every ready plan is whole at 1280 × 720, with phones and with matches.

The first plan is always tried, in Russian, as its texts are the longer. The others take minutes,
and wait for NIMCLASS_SLIDES_IN to name a language.
"""

import os

import pytest
from playwright.sync_api import expect

from experiments.home.services import open_lesson
from experiments.simulation.services.rehearsal import start_rehearsal
from experiments.wall import services
from nimclass.plans import TYPICAL, ready_plans
from nimclass.stats.outcomes import odds_of
from tests.browser.support import PROJECTOR, screenshot
from tests.wall.leading import arrive, assert_whole, enter, place_of

LANGUAGE = os.environ.get("NIMCLASS_SLIDES_IN") or "ru"
# The whole study is six of the others.
FIRST, *LATER = [slug for slug in ready_plans() if slug != "whole-study"]
PLANS = [FIRST, *(pytest.param(slug, marks=pytest.mark.all_slides) for slug in LATER)]


def take_part_by_hands(round_, slide):
    kind, _dash, number = slide.partition("-")
    if kind == "count":
        rules, start = round_.card.rules, round_.planned.starts_for_all[int(number) - 1]
        odds = odds_of(rules, rules.position(start))
        upsets = odds.testable * int(number) % 4
        services.count_wins(round_, int(number), abs(7 * (odds.favourite == "first") - upsets), 7)
    elif kind == "vote":
        for field in ("hands", "hands_again"):
            services.set_hands(round_, field, {"first": 10, "second": 2, "luck": 12})


@pytest.mark.parametrize("matches", [True, False])
@pytest.mark.parametrize("slug", PLANS)
def test_every_slide_is_whole(device, teacher, monkeypatch, slug, matches):
    monkeypatch.setattr("experiments.simulation.services.rehearsal.PUPILS", 9)
    plan = ready_plans()[slug]
    lesson = (
        open_lesson(teacher, "7B", plan, True, 14)
        if matches
        else start_rehearsal(teacher, plan, TYPICAL)
    )
    wall = device(PROJECTOR, language=LANGUAGE, teacher=teacher)
    wall.goto(device.server.url("projector", lesson.pk))
    place, shown = place_of(lesson), 0
    while True:
        shown += 1
        if wall.locator(".chart").count():
            expect(wall.locator(".chart .trace").first).to_be_attached()
        screenshot(wall, f"slides-{slug}-{int(matches)}-{shown:02}-{place.slide}")
        assert_whole(wall)
        if place.slide in ("conclusion", "line-3"):
            break
        if place.slide == "volunteer":
            enter(wall, 2)
            expect(wall.locator(".trail span")).to_have_count(2)
            screenshot(wall, f"slides-{slug}-{int(matches)}-{shown:02}-volunteer-plays")
            assert_whole(wall)
        if matches:
            take_part_by_hands(place.item.round, place.slide)
        if place.slide == "conjecture":
            wall.locator("button.faced-cell").last.click()
            expect(wall.locator("#next")).to_have_attribute("value", f"{place.key}-1")
        wall.locator("#next").dispatch_event("click")
        place = arrive(wall, lesson)
