"""The plan “Skill or luck?” is led both ways, and a roll is played on every other board."""

from zipfile import ZipFile

from playwright.sync_api import expect

from experiments.home.services import open_lesson
from nimclass.plans import ready_plans
from tests import classroom
from tests.browser.phones import phone_of, play_to_the_end
from tests.browser.support import (
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
)
from tests.browser.tapping import board_heaps, tap_move
from tests.wall.leading import arrive, assert_whole, click_next, place_of, play_volunteer, rest

PLAN = ready_plans()["skill-or-luck"]


def shown_roll(page):
    return int(page.locator(".board-roll b").first.inner_text())


def most(page, heaps):
    is_limited = page.locator(".board-roll").first.is_visible()
    return max(heaps - (shown_roll(page) if is_limited else 6), 0)


def open_wall(device, teacher, lesson, language):
    wall = device(PROJECTOR, language=language, teacher=teacher)
    wall.goto(device.server.url("projector", lesson.pk))
    return wall


def test_the_plan_is_led_with_matches(device, teacher):
    lesson = open_lesson(teacher, "7B", PLAN, True, 14)
    wall, place, slides = open_wall(device, teacher, lesson, "ru"), place_of(lesson), []
    while place.slide != "line-3":
        typed = {"vote": (5, 3, 6), "count": (3,)}.get(place.slide.partition("-")[0], ())
        for _volunteer in range(2 * (place.slide == "volunteer")):
            play_volunteer(wall, lambda stones: stones - most(wall, stones), 1)
        assert_whole(wall)
        screenshot(wall, f"luck-matches-{len(slides):02}-{place.slide}")
        slides.append(place.slide)
        if place.slide == "volunteer":
            wall.locator("#next").dispatch_event("click")
            place = arrive(wall, lesson)
        else:
            place = click_next(wall, lesson, *typed)
        assert len(slides) < 40
    assert_whole(wall)
    screenshot(wall, "luck-matches-last")
    expect(wall.locator(".luck-line .share")).to_have_text(["50%", "85%", "99%"])
    expect(wall.locator(".three-games p b")).to_have_text(["Везение.", "И то и другое.", "Умение."])
    expect(wall.locator(".three-games small").first).to_contain_text("6 из 14")
    expect(wall.locator(".three-games small").last).to_contain_text(
        "лучше: 2. Из них он выиграл 2."
    )


def test_the_plan_is_led_with_phones(device, teacher):
    lesson = open_lesson(teacher, "7B", PLAN)
    phones = [phone_of(device, pupil) for pupil in classroom.join_all(lesson, "Anna", "Boris")]
    wall, place, slides = open_wall(device, teacher, lesson, "en"), place_of(lesson), []

    def take_the_most(heaps):
        page = next(each for each in phones if each.locator(".board.active").is_visible())
        return [most(page, heaps[0])]

    while place.slide != "line-3":
        round_ = place.item.round
        if place.slide == "vote":
            for page in phones:
                page.locator(f'[data-round="{round_.pk}"][data-choice=luck]').tap()
            expect(wall.locator(".wall-content")).to_contain_text("Voted: 2 of 2")
        elif place.slide == "play" and round_.kind == "pairs":
            expect(phones[0].locator(".heap-count")).to_have_text("14")
            if round_.card.rules.faces:
                roll = shown_roll(phones[0])
                phones[1].reload()
                expect(phones[1].locator(".board-roll")).to_contain_text(f"The die shows {roll}.")
                for number, page in enumerate(phones):
                    assert_fits(page)
                    screenshot(page, f"luck-phone-{number}")
                assert_accessible(phones[0])
            play_to_the_end(phones, take_the_most)
        elif place.slide == "play" and round_.kind == "challenge" and round_.card.rules.faces:
            phones[0].locator("[data-seat=first]").tap()
            expect(phones[0].locator(".board.active")).to_be_visible()
            while not phones[0].locator("[data-seat=first]").is_visible():
                if phones[0].locator(".board.active").is_visible():
                    heaps = board_heaps(phones[0])
                    tap_move(phones[0], heaps, [most(phones[0], heaps[0])])
                phones[0].wait_for_timeout(50)
        elif place.slide == "votes-2":
            expect(wall.locator(".answers span.right")).to_contain_text("The rolls decide")
        assert_whole(wall)
        screenshot(wall, f"luck-phones-{len(slides):02}-{place.slide}")
        slides.append(place.slide)
        wall.locator("#next").dispatch_event("click")
        place = arrive(wall, lesson)
    assert_whole(wall)
    assert_accessible(wall)
    screenshot(wall, "luck-phones-last")
    expect(wall.locator(".three-games p b")).to_have_text(["Luck.", "Both.", "Skill."])


def test_a_reload_or_a_new_start_in_practice_and_on_the_wall_keeps_the_rolls(device, teacher):
    lesson = classroom.open_lesson(teacher, "roll-and-take", starts=[[40]])
    wall, page = open_wall(device, teacher, lesson, "en"), device(teacher=teacher)
    wall.locator("#board").click()
    page.goto(device.server.url("practice", "roll-and-take") + "?heaps=40&play=1")

    def reload(board):
        board.reload()
        if board is wall:
            wall.locator("#board").click()

    def roll(board):
        expect(board.locator(".board.active")).to_be_visible()
        rest(board)
        return shown_roll(board)

    for board, again in (page, "[data-part=again]"), (wall, "[data-part=setup] button >> nth=0"):
        met = []
        for _game in range(2):
            for _move in range(3):
                met.append(roll(board))
                reload(board)
                assert roll(board) == met[-1]
                (stones,) = board_heaps(board)
                tap_move(board, [stones], [stones - 1])
            roll(board)
            board.locator(again).click()
            expect(board.locator(".heap-count")).to_have_text("40")
        assert met[:3] == met[3:]


def test_a_pupil_enters_a_game_with_a_real_die(device, teacher):
    lesson = classroom.open_lesson(teacher, "roll-and-take", starts=[[5]], on_table=True)
    anna, _boris = classroom.join_all(lesson, "Anna", "Boris")
    classroom.start_round(lesson)
    page = phone_of(device, anna)
    page.goto(device.server.url("enter-game"))
    page.locator("[name=partner]").select_option(label="Boris")
    page.locator("[name=first][value=me]").check()
    for roll, before, after in (2, 5, 4), (6, 4, 0):
        expect(page.locator(".heap-count")).to_have_text(str(before))
        expect(page.locator(".board.active")).to_have_count(0)
        page.locator(f'[data-face="{roll}"]').tap()
        tap_move(page, [before], [after])
    expect(page.locator("#progress")).to_contain_text("Your partner wins")
    follow(page.get_by_role("button", name="Save the game"))
    assert [record.rolls for record in classroom.lesson_records(lesson)] == ["2 6"]


def test_the_word_file_has_pictures_where_the_page_draws_no_chart(device, teacher):
    lesson = classroom.open_lesson(teacher, "roll-and-take", starts=[[4]])
    anna, _boris = classroom.join_all(lesson, "Anna", "Boris")
    classroom.start_round(lesson)
    classroom.play_out(classroom.match_of(anna))
    page = device(PROJECTOR, teacher=teacher)
    page.goto(device.server.url("analytics-report", lesson.pk))
    expect(page.locator(".chart")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for Word").click()
    with ZipFile(download.value.path()) as paper:
        assert any(name.endswith(".png") for name in paper.namelist())
