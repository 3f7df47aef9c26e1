"""The board fits the game: numbers, squares, one row, and stones that grow."""

import pytest
from playwright.sync_api import expect

from experiments.games.services import save_game
from experiments.lessons.services import lessons
from nimclass.rules import Card
from tests.browser.phones import phone_of
from tests.browser.support import PROJECTOR, assert_accessible, assert_fits, screenshot
from tests.browser.tapping import confirm_move, tap_stone
from tests.classroom import join_all, match_of, start_round
from tests.number_games import NUMBER_GAMES
from tests.wall.test_in_browser import assert_whole

QUEEN = {"heaps": [7, 6], "moves": [{"take": "any"}, {"take_equal": "any"}], "board": "squares"}
NO_REPEAT = Card.from_json(NUMBER_GAMES["no-repeat"])


def check(page, name):
    assert_fits(page)
    assert_accessible(page)
    screenshot(page, name)


def practise(page, server, slug, query=""):
    page.goto(f"{server.url('practice', slug)}?play=1&level=perfect&{query}")
    expect(page.locator(".turn.mine")).to_be_visible()


def operate(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")
    confirm_move(page)


def test_numbers_and_squares_in_practice(device, server, teacher):
    save_game(teacher, Card.from_json(QUEEN | {"name": "Mine"}))
    many = {"heaps": [40, 0], "moves": [{"take": "any"}, {"divide": [2]}], "name": "Many"}
    save_game(teacher, Card.from_json(many))
    page = device(teacher=teacher)

    practise(page, server, "mine")
    square = page.get_by_role("button", name="Go to (1, 0)")
    assert min(square.bounding_box()["width"], square.bounding_box()["height"]) >= 44
    square.tap()
    check(page, "board-squares")
    confirm_move(page)
    expect(page.locator(".turn")).to_have_text("The computer won")
    expect(page.locator(".replay .square.piece")).to_have_count(1)
    check(page, "board-squares-replay")

    practise(page, server, "many")
    page.get_by_role("button", name="→ 39 … 0 −1 … −40").tap()
    page.get_by_role("spinbutton", name="Number").fill("39")
    expect(page.locator(".board-preview")).to_have_text("This makes (1, 0): 1 in all")
    check(page, "board-many")


HALVES = {"heaps": [9], "moves": [{"becomes": "n - k div 2", "for_k": ["2", "5"]}, {"take": [1]}]}
STEP = {"becomes": "n - k", "for_k": ["1", "1"]}


@pytest.mark.parametrize(
    ("card", "buttons"),
    [
        (HALVES, ["→ 8 −1, …", "→ 7 k = 4 k = 5"]),
        (
            {"heaps": [9], "moves": [{"becomes": "k mod 2", "for_k": ["1", "40"], "if": "n > 1"}]},
            ["→ 1 k = 1, …", "→ 0 k = 2, …"],
        ),
        (
            {"heaps": [30], "moves": [{"becomes": "n - k", "for_k": ["1", "n"]}]},
            ["→ 29 … 0 k = 1 … k = 30"],
        ),
        (
            HALVES | {"no_repeat": "opponent"},
            ["→ 8 −1", "→ 8 k = 2", "→ 8 k = 3", "→ 7 k = 4", "→ 7 k = 5"],
        ),
        (
            {"heaps": [9], "moves": [STEP, STEP | {"if": "n > 3"}], "no_repeat": "own"},
            ["→ 8 k=1", "→ 8 k=1#2"],
        ),
    ],
)
def test_a_button_says_what_it_leaves_and_is_like_no_other(device, server, teacher, card, buttons):
    save_game(teacher, Card.from_json(card | {"name": "Mine"}))
    page = device(teacher=teacher)
    practise(page, server, "mine")
    expect(page.locator(".operation")).to_have_text(buttons, use_inner_text=True)
    page.locator(".operation").last.tap()
    expect(page.locator(".operation[aria-pressed=true]")).to_have_count(1)
    expect(page.locator(".board-preview")).to_have_text(f"This makes {buttons[-1].split()[1]}")


def test_a_rule_for_several_heaps_takes_every_k_in_one_field(device, server, teacher):
    moves = [{"becomes": ["k", "b - k"], "for_k": ["1", "b - 1"]}]
    save_game(teacher, Card.from_json({"name": "Mine", "heaps": [8, 21], "moves": moves}))
    page = device(teacher=teacher)
    practise(page, server, "mine")
    page.locator(".operation").tap()
    page.get_by_role("spinbutton", name="Number").fill("8")
    expect(page.locator(".board-preview")).to_contain_text("(8, 13)")


def test_a_phone_says_which_operation_was_made(device, server, empty_lesson):
    lessons.add_round(empty_lesson, NO_REPEAT)
    pupils = join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)
    pupils.sort(key=lambda pupil: match_of(pupil).first_id != pupil.pupil_id)
    first, second = (phone_of(device, pupil) for pupil in pupils)

    operate(first, "→ 2 ×2")
    operate(second, "→ 3 +1")

    expect(first.get_by_role("button", name="→ 6 ×2")).to_be_disabled()
    expect(first.get_by_role("button", name="→ 4 +1")).to_be_enabled()
    check(first, "board-numbers")


def test_stones_fit_the_game(device, server):
    page = device()
    stones = page.locator("[data-part=game] .stone")

    practise(page, server, "kayles")
    tap_stone(page, 0, 3)
    confirm_move(page)
    expect(page.locator(".turn.mine")).to_be_visible()
    tops = stones.evaluate_all("all => all.map((stone) => stone.getBoundingClientRect().top)")
    assert len(set(tops)) == 1
    check(page, "board-kayles")

    practise(page, server, "big-nim", "heaps=150,150,5")
    small = stones.first.bounding_box()["width"]
    tap_stone(page, 0, 0)
    confirm_move(page)
    expect(page.locator(".heap-count")).to_have_text(["0", "5", "5"])
    assert stones.first.bounding_box()["width"] > 2 * small

    practise(page, server, "grundy", "heaps=13,2&seat=second")
    expect(page.locator(".heap.split")).to_have_count(2)
    check(page, "board-split")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_board_stays_put_while_the_computer_thinks(device, server, language):
    page = device(language=language)
    practise(page, server, "wythoff")
    top = "(heaps) => heaps.getBoundingClientRect().top + scrollY"
    before = page.locator(".board-heaps").evaluate(top)
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")

    tap_stone(page, 0, 6)
    confirm_move(page)

    expect(page.locator(".turn.mine")).to_have_count(0)
    assert page.locator(".board-heaps").evaluate(top) == before
    assert_fits(page)


def test_the_walls_digits_count_the_buttons(device, server, teacher, empty_lesson):
    card = {"heaps": [1, 5], "moves": [{"add": [1]}, {"multiply": [2]}], "end": "max(a, b) >= 12"}
    lessons.add_round(empty_lesson, Card.from_json(card), on_table=True)
    join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)
    wall = device(PROJECTOR, teacher=teacher)
    wall.goto(server.url("projector", empty_lesson.pk))
    wall.keyboard.press(".")
    buttons = wall.locator(".operation")
    expect(buttons).to_have_text(["→ 2 +1 ×2", "→ 6 +1", "→ 10 ×2"], use_inner_text=True)
    wall.keyboard.type("3")
    expect(buttons.last).to_have_attribute("aria-pressed", "true")


def test_numbers_on_the_wall_and_in_a_pupils_paper_form(device, server, teacher, empty_lesson):
    lessons.add_round(empty_lesson, NO_REPEAT, on_table=True)
    lessons.add_round(empty_lesson, Card.from_json(QUEEN))
    pupil, _partner = join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)

    phone = phone_of(device, pupil)
    phone.goto(server.url("enter-game"))
    operate(phone, "→ 2 ×2")
    expect(phone.locator("[name=positions]")).to_have_value("1 > 2 {*2}")
    operate(phone, "→ 4 +2")
    expect(phone.get_by_role("button", name="→ 8 ×2")).to_be_disabled()

    wall = device(PROJECTOR, teacher=teacher)
    wall.goto(server.url("projector", empty_lesson.pk))
    wall.keyboard.press(".")
    operate(wall, "→ 2 ×2")
    operate(wall, "→ 4 +2")
    expect(wall.get_by_role("button", name="→ 8 ×2")).to_be_disabled()
    screenshot(wall, "board-wall-numbers")
    assert_whole(wall)

    start_round(empty_lesson, 2)
    wall.reload()
    wall.keyboard.press(".")
    expect(wall.locator(".square.piece")).to_be_visible()
    screenshot(wall, "board-wall-squares")
    assert_whole(wall)
    wall.keyboard.type("43")
    wall.keyboard.press("PageDown")
    expect(wall.locator(".trail span").last).to_have_text("→ (4, 3)")
