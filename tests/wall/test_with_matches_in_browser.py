"""The lesson with one laptop and a box of matches."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from experiments.home.services import open_lesson
from experiments.lessons.services import steps
from experiments.live import bus
from experiments.models import Lesson, Match, Step
from nimclass.plans import PlannedRound, ready_plans
from nimclass.rules import builtin_cards
from nimclass.stats import Verdict, analyse
from tests.browser.support import PROJECTOR, assert_accessible, follow, screenshot
from tests.classroom import lesson_records
from tests.wall.leading import (
    assert_whole,
    click_next,
    enter,
    place_of,
    play_volunteer,
    rest,
    stones_on_board,
)


def by_the_rule(stones):
    return stones % 6 or 1


@pytest.mark.parametrize(("language", "pupils"), [("en", 14), ("ru", 6)])
def test_the_first_lesson_is_led_by_keys_alone(device, teacher, language, pupils):
    wall, pairs = device(PROJECTOR, language=language, teacher=teacher), pupils // 2
    wall.goto(device.server.url("lesson-new"))
    wall.locator("[name=school_class]").fill("7B")
    wall.locator("[name=no_phones][value=true]").check()
    wall.locator("[name=pupils]").fill(str(pupils))
    screenshot(wall, f"matches-{language}-00-form", full_page=False)
    follow(wall.locator("button.primary").first)
    screenshot(wall, f"matches-{language}-00-teacher", full_page=False)
    follow(wall.locator("[data-region=step] a.primary"))
    lesson, seen, entries = Lesson.objects.get(), [], 0

    def look(name):
        seen.append(name)
        screenshot(wall, f"matches-{language}-{len(seen):02}-{name}")
        assert_whole(wall)

    place = place_of(lesson)
    while True:
        kind, round_, numbers = place.slide.partition("-")[0], place.item.round, []
        if kind in ("starts", "ways"):
            expect(wall.locator(".chart .trace").first).to_be_attached()
        if place.slide in ("volunteer", "vote", "count-1", "rolls", "conjecture", "conclusion"):
            assert_accessible(wall)
        look(place.slide)
        if kind == "volunteer":
            for _volunteer in range(round_.games_per_pair):
                start = int(wall.locator("#board").get_attribute("data-heaps"))
                take = by_the_rule if round_.stage == "after" else lambda _stones: 1
                play_volunteer(wall, take, seat=1 if start % 6 else 2)
                done = round_.matches.count()
                expect(wall.locator(".score")).to_contain_text(f" {done}")
            look("played")
        elif kind == "vote":
            numbers = [pupils - 1, 1, 0] if place.item.step == Step.REVOTE else [1, 2, pupils - 3]
        elif kind == "count":
            (start,) = round_.planned.starts_for_all[int(place.slide[6:]) - 1]
            numbers = [pairs - (start > 7) if start % 6 else int(start > 7)]
        elif place.slide == "conjecture":
            enter(wall, 6, 9)
            rest(wall)
            expect(wall.locator(".faced [aria-pressed=true]")).to_have_count(2)
        elif kind == "conjecture":
            expect(wall.locator(".guess .notice.warn")).to_contain_text("(9)")
            enter(wall, 9, 12)
            expect(wall.locator(".notice.good")).to_be_visible()
            look("right")
        elif kind == "map":
            enter(wall, 0, 1)
            expect(wall.locator("[data-colour=winning]")).to_have_count(1)
        elif kind == "conclusion":
            break
        entries += len(numbers)
        before, place = place, click_next(wall, lesson, *numbers)
        assert place != before

    assert entries <= 30
    expect(wall.locator("h1.not_chance")).to_be_visible()
    expect(wall.locator(".answers b")).to_have_text(
        [str(count) for count in (1, 2, pupils - 3, pupils - 1, 1, 0)]
    )
    analysis = analyse(lesson_records(lesson))
    assert analysis.overall.verdict is Verdict.NOT_CHANCE
    assert [start.n for start in analysis.starts if start.card.heaps < (12,)] == [pairs] * 11
    assert (analysis.games["computer"], analysis.games["dice"]) == (8, 2 * pairs)
    assert (analysis.challenge["after"].hits, analysis.pupils) == (7, {})

    # One press too many finishes nothing, and the clicker comes back from a finish too.
    assert click_next(wall, lesson) == place
    assert not Lesson.objects.get().closed
    wall.locator("#finish").click()
    expect(wall.locator("h1.not_chance")).to_have_count(0)
    wall.keyboard.press("ArrowUp")
    expect(wall.locator("h1.not_chance")).to_be_visible()
    wall.goto(device.server.url("analytics", lesson.pk))
    screenshot(wall, f"matches-{language}-99-results")


@pytest.fixture
def with_matches(teacher):
    return open_lesson(teacher, "7B", ready_plans()["is-it-chance"], True, 14)


def wall_at(page, server, lesson, number, slide):
    steps.go_to(lesson, Step.PLAY, lesson.rounds.get(number=number), slide)
    page.goto(server.url("projector", lesson.pk))
    rest(page)
    return page


def slow_down(wall):
    wall.evaluate(
        """() => {
          const real = fetch;
          window.fetch = async (...asked) => {
            const answer = await real(...asked);
            await new Promise((done) => setTimeout(done, 400));
            return answer;
          };
        }"""
    )


def test_numbers_typed_ahead_of_slow_replies_all_count(teacher_page, server, with_matches):
    wall = wall_at(teacher_page, server, with_matches, 1, "vote")
    slow_down(wall)
    enter(wall, 5, 12, 3, 4, 0)
    expect(wall.locator("rolling-die")).to_be_visible()
    assert with_matches.rounds.first().hands == {"first": 5, "second": 12, "luck": 3}
    counted = Match.objects.filter(winner="first").values_list("start", flat=True)
    assert (list(counted), Match.objects.count()) == ([[6]] * 4, 14)


def test_a_vote_typed_with_tab_on_slow_replies_keeps_each_number(
    teacher_page, server, with_matches
):
    wall = wall_at(teacher_page, server, with_matches, 1, "vote")
    slow_down(wall)
    wall.locator("[name=first]").click()
    for number in ("11", "12", "13"):
        wall.keyboard.type(number, delay=170)
        wall.keyboard.press("Tab")
    expect(wall.locator("[name=luck][value='13']")).to_be_visible()
    assert with_matches.rounds.first().hands == {"first": 11, "second": 12, "luck": 13}


def test_too_many_hands_stay_on_their_slide_and_a_count_is_corrected(
    teacher_page, server, with_matches
):
    wall = wall_at(teacher_page, server, with_matches, 3, "count-2")
    assert (click_next(wall, with_matches, 8).slide, Match.objects.count()) == ("count-2", 0)
    assert click_next(wall, with_matches, 7).slide == "count-3"
    wall.keyboard.press("PageUp")
    expect(wall.locator("[name=first]")).to_have_value("7")
    assert click_next(wall, with_matches, 6).slide == "count-3"
    assert sorted(Match.objects.values_list("winner", flat=True)) == ["first"] * 6 + ["second"]


def test_next_asks_before_it_skips_a_count_and_back_drops_a_typed_one(
    teacher_page, server, with_matches
):
    wall = wall_at(teacher_page, server, with_matches, 3, "count-1")
    assert click_next(wall, with_matches, 5).slide == "count-1"
    expect(wall.locator(".messages")).to_contain_text("Count again")
    assert click_next(wall, with_matches, 7).slide == "count-2"
    wall.keyboard.type("4")
    wall.keyboard.press("PageUp")
    expect(wall.locator("[name=first]")).to_have_value("")
    assert click_next(wall, with_matches).slide == "count-2"
    expect(wall.get_by_text("To skip it")).to_be_visible()
    screenshot(wall, "matches-skip")
    assert (click_next(wall, with_matches).slide, Match.objects.count()) == ("count-3", 7)


def test_back_takes_a_mistyped_move_back_and_next_does_not_leave_a_game_unasked(
    teacher_page, server, with_matches
):
    wall = wall_at(teacher_page, server, with_matches, 1, "volunteer")
    enter(wall, 1, 1)
    expect(wall.locator(".trail span")).to_have_count(3)
    wall.keyboard.press("PageUp")
    expect(wall.locator(".trail span")).to_have_text(["20"])
    assert click_next(wall, with_matches).slide == "volunteer"
    enter(wall, 2)
    expect(wall.locator(".trail span").nth(1)).to_have_text("→ 18")
    assert Match.objects.get().history()[1].heaps == (18,)


def test_a_refresh_leaves_an_unchanged_slide_in_place(teacher_page, server, with_matches):
    teacher_page.add_init_script(
        'addEventListener("DOMContentLoaded", () => shown = document.querySelector(".slide"))'
    )
    with teacher_page.expect_request("**/?refresh=*"):
        wall = wall_at(teacher_page, server, with_matches, 1, "vote")
    # The second is asked for only once the first has been shown.
    with wall.expect_request("**/?refresh=*"):
        bus.lesson_changed(with_matches.pk)
    assert wall.evaluate("shown.isConnected")


def test_a_typed_choice_outlasts_a_refresh_of_its_slide(teacher_page, server, with_matches):
    wall = wall_at(teacher_page, server, with_matches, 1, "volunteer")
    wall.keyboard.type("2")
    with_matches.rounds.filter(number=1).update(games_per_pair=3)
    bus.lesson_changed(with_matches.pk)
    expect(wall.locator(".lead")).to_contain_text("Volunteer 1 of 3")
    wall.keyboard.press("PageDown")
    expect(wall.locator(".trail span")).to_have_text(["20", "→ 18"])


def test_a_game_of_many_heaps_is_played_to_its_end_by_keys(teacher_page, teacher, server):
    lesson = open_lesson(teacher, "7B", ready_plans()["joke"], True, 14)
    wall = wall_at(teacher_page, server, lesson, 1, "volunteer")
    enter(wall, 1)
    for _move in range(6):
        rest(wall)
        assert_whole(wall)
        screenshot(wall, "matches-many-heaps")
        enter(wall, f"{max(Match.objects.values_list('heaps', flat=True).first() or [6])}1")
    expect(wall.locator(".score")).to_have_text("We won 0 of 1")


def test_a_volunteers_game_outlasts_its_tab_and_refuses_a_wrong_number(
    teacher_page, server, with_matches
):
    wall = wall_at(teacher_page, server, with_matches, 1, "volunteer")
    enter(wall, 1, 7)
    rest(wall)
    assert (stones_on_board(wall), place_of(with_matches).slide) == (20, "volunteer")
    enter(wall, 1)
    expect(wall.locator(".trail span")).to_have_text(["20", "→ 19", "→ 18"])
    wall.evaluate("sessionStorage.clear()")
    wall.reload()
    expect(wall.locator(".trail span")).to_have_count(3)
    wall.keyboard.type("5")
    screenshot(wall, "matches-typed-move")
    wall.keyboard.press("Enter")
    expect(wall.locator(".trail span").last).to_have_text("→ 12")
    assert (Match.objects.get().ply, Match.objects.get().computer) == (4, "second")


@pytest.mark.parametrize(
    ("slug", "digits", "leaves"),
    [("binary", 74, [3, 3, 5]), ("joke", 52, [2, 3, 4, 6]), ("exam-games", 2, [10])],
)
def test_digits_name_a_move_in_other_games(teacher_page, teacher, server, slug, digits, leaves):
    lesson = open_lesson(teacher, "7B", ready_plans()[slug], True, 14)
    wall = wall_at(teacher_page, server, lesson, 1, "volunteer")
    enter(wall, 1, digits)
    expect(wall.locator(".trail span")).to_have_count(3)
    assert sorted(Match.objects.get().moves.first().heaps) == leaves


def test_a_piece_is_played_on_a_whole_slide(device, teacher):
    card = builtin_cards()["queen"]
    plan = replace(ready_plans()["joke"], rounds=[PlannedRound(card, (card.heaps,), vote=True)])
    wall = device(PROJECTOR, language="ru", teacher=teacher)
    wall_at(wall, device.server, open_lesson(teacher, "7B", plan, True, 14), 1, "volunteer")
    enter(wall, 1, 56)
    expect(wall.locator(".trail span").nth(1)).to_have_text("→ (5, 6)")
    expect(wall.locator(".lead")).to_contain_text("Клетка (5, 7)")
    screenshot(wall, "matches-queen")
    assert_whole(wall)
