from django.urls import reverse
from playwright.sync_api import expect

from experiments.games.services import save_game
from experiments.lessons.services.lessons import add_round
from experiments.models import Lesson, Plan
from nimclass.rules import Card, builtin_cards
from tests.browser.support import PROJECTOR, assert_accessible, assert_fits, follow, screenshot


def test_a_plan_keeps_its_typed_name_and_loses_one_round_to_a_double_click(device, teacher):
    page = device(PROJECTOR, teacher=teacher)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(reverse("plan", args=["is-it-chance"]))
    screenshot(page, "plan")
    with page.expect_navigation():
        page.get_by_role("button", name="Copy and edit").dblclick()
    page.get_by_label("Name of the plan").fill("Friday")
    with page.expect_navigation():
        page.get_by_role("button", name="Remove").nth(3).dblclick()
    expect(page.get_by_role("button", name="Remove")).to_have_count(5)
    expect(page.get_by_label("Name of the plan")).to_have_value("Friday")
    screenshot(page, "plan-edit")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("link", name="Start a lesson")).to_be_visible()
    assert [(plan.title, len(plan.rounds)) for plan in Plan.objects.all()] == [("Friday", 5)]

    follow(page.get_by_role("link", name="Edit"))
    page.get_by_role("button", name="Delete the plan").click()
    expect(page.get_by_text("The plan is deleted.")).to_be_visible()


def test_a_single_game_leads_to_better_starts(device, teacher, empty_lesson):
    add_round(empty_lesson, builtin_cards()["nim"], vote=True)
    page = device(language="ru", teacher=teacher)
    page.goto(reverse("lesson", args=[empty_lesson.pk]))
    follow(page.get_by_role("link", name="Проверить в планировщике"))
    button = page.get_by_role("button", name="Взять эти позиции")
    expect(button).to_be_visible()
    assert_fits(page)
    screenshot(page, "better-starts")
    button.dblclick()
    expect(page.get_by_text("Партий должно хватить")).to_be_visible()
    expect(page.get_by_text("Начальные позиции в раундах заменены.")).to_be_visible()


def test_a_teacher_copies_edits_and_rehearses_a_plan(teacher_page):
    page = teacher_page
    page.goto("/plans/")
    assert_accessible(page)
    page.get_by_role("heading", name="Twin heaps").click()
    page.get_by_role("button", name="Copy and edit").click()
    follow(page.get_by_role("link", name="Edit").first)
    page.get_by_label("Starting positions", exact=True).fill("2, 2")
    page.get_by_role("group", name="Play").get_by_label("Minutes").fill("9")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Add a round")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".timetable").get_by_text("9 min")).to_be_visible()

    page.get_by_label("Pupils expected").fill("2")
    page.get_by_role("button", name="Estimate again").click()
    games = sum(
        each["games_per_pair"] for each in Plan.objects.get().rounds if each["kind"] == "pairs"
    )
    expect(page.get_by_role("row", name="Games between").locator("td").last).to_have_text(
        str(games)
    )
    assert_accessible(page)

    page.get_by_role("button", name="Rehearse").click()
    expect(page.get_by_text("This is a rehearsal")).to_be_visible()
    assert Lesson.objects.get().rounds.first().starts == [(2, 2)]


def test_an_own_game_goes_into_a_plan_and_a_round_lets_go_of_its_old_starts(device, teacher):
    moves = [{"add": [1]}, {"multiply": [2]}]
    card = Card.from_json({"name": "Exam", "heaps": [17, 50], "moves": moves, "goal": 259})
    slug, page = save_game(teacher, card).slug, device(PROJECTOR, teacher=teacher)
    page.goto(reverse("plan", args=["is-it-chance"]))
    page.get_by_label("Game", exact=True).select_option(slug)
    with page.expect_navigation():
        page.get_by_role("button", name="Put this game into the plan").dblclick()
    expect(page.get_by_role("heading", name="Is it chance? · Exam")).to_be_visible()
    screenshot(page, "plan-with-own-game")

    page.goto(reverse("plan-round", args=[Plan.objects.get().pk, 2]))
    game, starts = page.get_by_label("Game", exact=True), page.get_by_label("Starting positions")
    saved = starts.input_value()
    game.select_option("nim")
    expect(starts).to_have_value("")
    game.select_option(slug)
    expect(starts).to_have_value(saved)
    game.select_option("take-five")
    expect(starts).to_have_attribute("placeholder", "Chosen to suit the game")
    follow(page.get_by_role("button", name="Save", exact=True))
    assert [len(start) for start in Plan.objects.get().rounds[1]["starts"]] == [1] * 8
