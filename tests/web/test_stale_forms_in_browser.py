"""What a browser remembers, after Back or in a draft, overwrites nothing newer."""

from django.urls import reverse
from playwright.sync_api import expect

from experiments.lessons.services import steps
from experiments.models import Game, Step
from tests.browser.support import PROJECTOR, follow, settle
from tests.classroom import add_pupil, open_lesson
from tests.questions.asked import ask, marks


def save_game(page):
    follow(page.get_by_role("button", name="Save the game"))
    return Game.objects.get().card_json["moves"]


def test_back_after_saving_a_game_shows_the_game_as_it_was_saved(teacher_page, teacher):
    moves = [{"take": [7]}, {"divide": [2], "round": "down"}]
    card = {"slug": "own", "name": "Own", "heaps": [30], "moves": moves}
    teacher.games.create(slug="own", card_json=card)
    page = teacher_page
    page.goto("/game/own/edit/")
    page.get_by_role("button", name="Remove this kind of move").last.click()
    page.get_by_role("button", name="Allow another kind of move").click()
    page.get_by_label("A move may").last.select_option("divide")
    page.locator("[name=moves-2-divisors]").fill("3")
    saved = save_game(page)
    assert saved == [{"take": [7]}, {"divide": [3], "round": "down"}]
    page.go_back()
    expect(page.get_by_label("A move may").last).to_have_value("divide")
    assert save_game(page) == saved


def test_an_old_draft_asks_before_it_replaces_newer_marks(device, teacher, lesson):
    quiz, anna = ask(lesson), add_pupil(lesson.school_class, "Anna")
    one, other = device(PROJECTOR, teacher=teacher), device(PROJECTOR, teacher=teacher)
    for page, signs in ((one, "--"), (other, "++")):
        page.goto(f"/lessons/{lesson.pk}/questions/")
        page.get_by_label("Paper marks: Anna").fill(signs)
    follow(other.get_by_role("button", name="Save the marks"))
    one.reload()
    expect(one.get_by_label("Paper marks: Anna")).to_have_value("--")
    follow(one.get_by_role("button", name="Save the marks"))
    expect(one.get_by_text("were marked after you opened the page")).to_be_visible()
    assert marks(quiz, anna) == {1: True, 2: True}
    follow(one.get_by_role("button", name="Save the marks"))
    assert marks(quiz, anna) == {1: False, 2: False}


def test_hands_that_are_counted_faster_than_they_are_saved_are_no_conflict(teacher_page, teacher):
    lesson = open_lesson(teacher, vote=True)
    steps.set_no_phones(lesson, True)
    steps.go_to(lesson, Step.VOTE, lesson.rounds.get())
    teacher_page.goto(reverse("projector", args=[lesson.pk]))
    teacher_page.get_by_label("It is luck").evaluate(
        """field => [5, 6, 7].forEach(hands => {
            field.value = hands;
            field.dispatchEvent(new Event("change", {bubbles: true}));
        })"""
    )
    settle(teacher_page)
    assert lesson.rounds.get().hands == {"luck": 7}


def test_a_draft_is_old_only_in_the_rows_that_it_brings_back(teacher_page, desk, lesson):
    quiz, page, url = ask(lesson), teacher_page, reverse("lesson-questions", args=[lesson.pk])
    anna, boris = (add_pupil(lesson.school_class, name) for name in ("Anna", "Boris"))
    desk.post(url, {"quiz": quiz.pk, f"marks-{anna.pk}": "--"})
    page.goto(url)
    page.get_by_label("Paper marks: Boris").fill("+-")
    desk.post(url, {"quiz": quiz.pk, f"marks-{anna.pk}": "++"})
    page.reload()
    page.get_by_label("Paper marks: Anna").fill("--")
    follow(page.get_by_role("button", name="Save the marks"))
    assert [marks(quiz, anna), marks(quiz, boris)] == [{1: False, 2: False}, {1: True, 2: False}]
