"""The game form and the explorer, as a teacher uses them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from experiments.models import Game
from nimclass.rules import Position, builtin_cards
from nimclass.rules.position import heaps_after
from nimclass.solver import solver_for
from tests.browser.support import (
    PHONE,
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
)
from tests.browser.tapping import board_heaps, confirm_move, tap_stone

SOLUTIONS = Path(__file__).parents[1] / "data" / "builtin-solutions.jsonl"


def check(page, name):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert_fits(page)
    assert_accessible(page)
    screenshot(page, name)


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.tap()


def choose_moves(page, *kinds):
    for number, kind in enumerate(kinds):
        if number:
            press(page, "Allow another kind of move")
        page.get_by_label("A move may").last.select_option(label=kind)


def define_wythoff(page):
    choose_moves(page, "take stones from one heap", "take equally from two heaps")


def define_kayles(page):
    choose_moves(page, "knock neighbouring stones out of a row")
    page.get_by_label("How many neighbouring stones").fill("1 2")


def define_doubling(page):
    choose_moves(page, "add stones to a heap", "multiply a heap")
    page.get_by_label("The number that ends the game").fill("77")


def tap_wythoff(page, heaps, move):
    after = heaps_after(heaps, move)
    if len(move) == 2:
        press(page, "Take equally from two")
    tap_stone(page, move[0][0], after[move[0][0]])


def tap_kayles(page, heaps, move):
    ((heap, parts),) = move
    first = parts[0] if parts else 0
    for stone in range(first, first + heaps[heap] - sum(parts)):
        tap_stone(page, heap, stone)


def tap_doubling(page, heaps, move):
    ((heap, (grown,)),) = move
    press(page, "Add" if grown == heaps[heap] + 1 else "Multiply")
    tap_stone(page, heap, 0)


def winning_move(rules, heaps):
    """A move on the board as it lies, where emptied heaps keep their place."""
    places = sorted((stones, place) for place, stones in enumerate(heaps) if stones)
    position = Position.of(heaps)
    best = solver_for(rules).winning_moves(position)[0]
    move = next(move for move in rules.moves(position) if rules.play(position, move) == best)
    return tuple(sorted((places[index][1], parts) for index, parts in move))


def board(page):
    places = page.locator(".practice [data-part=game] .heap").evaluate_all(
        "rows => rows.map((row) => Number(row.dataset.heap))"
    )
    heaps = dict(zip(places, board_heaps(page), strict=True))
    return [heaps.get(place, 0) for place in range(max(places) + 1)]


@pytest.mark.parametrize(
    ("slug", "define", "tap"),
    [
        ("wythoff", define_wythoff, tap_wythoff),
        ("kayles", define_kayles, tap_kayles),
        ("doubling", define_doubling, tap_doubling),
    ],
)
def test_a_game_is_defined_in_the_form_and_won_by_tapping(
    device, server, teacher, slug, define, tap
):
    known = builtin_cards()[slug]
    solutions = map(json.loads, SOLUTIONS.read_text(encoding="utf-8").splitlines())
    answer = next(each for each in solutions if each["slug"] == slug)
    page = device(teacher=teacher)
    page.goto(server.url("games"))
    follow(page.get_by_role("link", name="New game"))
    page.get_by_label("Name of the game").fill("Our problem")
    page.get_by_label("Heaps at the start").fill(" ".join(map(str, known.heaps)))
    define(page)
    expect(page.locator(".preview")).to_contain_text(
        f"the first player wins. The winner needs {answer['moves_to_win']} moves"
    )
    check(page, f"game-form-{slug}")
    press(page, "Save the game")

    winning = page.locator(".winning-moves a")
    expect(winning).to_have_count(len(answer["winning_moves"]))
    assert set(winning.all_inner_texts()) == {
        f"→ {Position.of(heaps)}" for heaps in answer["winning_moves"]
    }
    assert Game.objects.get().card.rules == known.rules
    follow(page.get_by_role("link", name="Play this against the computer"))
    page.get_by_label("level").select_option("perfect")
    press(page, "Start the game")

    turn = page.locator(".turn.mine, .turn.won")
    while turn.inner_text() == "Your turn":
        heaps = board(page)
        tap(page, heaps, winning_move(known.rules, heaps))
        confirm_move(page)
    expect(turn).to_have_text("You won!")


def test_a_mistake_in_the_form_loses_nothing(teacher_page, server):
    page = teacher_page
    page.goto(server.url("game-copy", "lasker"))
    page.get_by_role("button", name="Remove this kind of move").last.click()
    page.get_by_label("How many stones", exact=True).first.select_option("list")
    numbers = page.get_by_label("The numbers allowed").first
    numbers.fill("1, two")
    page.get_by_label("loses the game").check()
    page.get_by_role("button", name="Save the game").click()

    expect(page.locator(".errorlist")).to_contain_text("not “two”")
    expect(numbers).to_have_value("1, two")
    check(page, "game-form-mistake")
    numbers.fill("1, 2")
    expect(page.locator(".preview")).to_contain_text(
        "take 1 or 2 stones from one heap. Whoever takes the last stone loses."
    )


def test_the_graph_is_marked_from_the_end_by_keyboard(device, server):
    page = device(PROJECTOR)
    page.goto(server.url("game", "three-two-one"))
    reason = page.locator(".graph-reason")

    page.get_by_role("button", name="Mark from the end").press("Enter")
    expect(reason).to_have_text("(0) is losing: there is no move to make.")
    expect(page.locator(".node.unmarked")).to_have_count(13)
    for _ in range(13):
        page.keyboard.press("Enter")
    expect(reason).to_have_text("(3, 2, 1) is losing: every move leads to a winning position.")
    expect(page.locator(".edge.current")).to_have_count(6)
    page.get_by_role("button", name="Step back").click()
    expect(page.locator(".node.unmarked")).to_have_count(1)
    check(page, "explorer-graph")

    page.get_by_role("link", name="(3, 1) is winning").click()
    expect(page.get_by_label("Try another starting position")).to_have_value("3,1")
    expect(page.locator(".why-title").first).to_contain_text("Symmetry")


def test_the_pages_fit_a_phone_in_russian_and_in_the_dark(device, server, teacher):
    page = device(PHONE, language="ru", dark=True, teacher=teacher)
    for route, *args in [("games",), ("games-import",), ("game", "big-nim"), ("game", "take-five")]:
        page.goto(server.url(route, *args))
        check(page, "-".join([route, *args]))

    page.get_by_label("Другая начальная позиция").fill("36")
    press(page, "Решить")
    expect(page.get_by_role("heading", name="выигрывает второй игрок")).to_be_visible()


def test_the_official_sample_is_entered_with_drop_downs_and_answered(teacher_page, server):
    page = teacher_page
    page.goto(server.url("game-new"))
    page.get_by_label("Name of the game").fill("Sample")
    page.get_by_label("Heaps at the start").fill("62")
    page.get_by_label("How many stones", exact=True).select_option("list")
    page.get_by_label("The numbers allowed").fill("2 or 5")
    page.get_by_role("button", name="Allow another kind of move").click()
    page.get_by_label("A move may").last.select_option(label="divide a heap")
    page.get_by_label("Divided by").last.fill("3")
    page.get_by_label("The game ends", exact=True).select_option("total_falls")
    page.get_by_label("The number that ends the game").fill("19")
    expect(page.locator(".first-moves li")).to_have_text(["(60)", "(57)", "(20)"])
    check(page, "game-form-sample")
    page.get_by_role("button", name="Save the game").click()

    page.get_by_label("Try another starting position").fill("S")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("[data-question=lost-in-one]")).to_contain_text("S = 60, 61")
    check(page, "explorer-exam")
