import pytest
from django.urls import reverse
from playwright.sync_api import expect

from experiments.lessons.selectors.agenda import agenda_of
from experiments.lessons.selectors.explaining import explain_slides
from experiments.lessons.services import steps
from experiments.models import Lesson, Round, Step
from nimclass.explain.exam_slide import exam_slide
from nimclass.plans import ready_plans
from nimclass.problems.exam import exam_task
from nimclass.rules import Card, Position, builtin_cards
from nimclass.solver import solver_for
from tests.browser.support import PROJECTOR, assert_accessible
from tests.classroom import open_lesson
from tests.explain.random_cards import wins
from tests.sure_games import SURE_CARDS, SURE_PLANS

SPILLS = """() => [...document.querySelectorAll(".wall-content, .explain-slide")].some(
    (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)"""


def explaining(teacher, slug, slide="", **round_fields):
    lesson = open_lesson(teacher, slug, **round_fields)
    steps.go_to(lesson, Step.EXPLAIN, lesson.rounds.get(), slide)
    return lesson


def show(lesson, slide):
    steps.go_to(lesson, Step.EXPLAIN, lesson.round, slide)


@pytest.mark.parametrize("slug", SURE_CARDS)
def test_every_game_has_slides_that_end_in_the_true_winner(teacher, desk, slug):
    lesson = explaining(teacher, slug)
    concluded = []
    for slide in explain_slides(lesson.round):
        show(lesson, slide)
        page = desk.get(reverse("projector", args=[lesson.pk])).text
        assert "explain-slide" in page
        if slide.startswith("exam"):
            break
        proof = page
        concluded.append("So the first player wins." in page or "So the second" in page)

    assert concluded == [False] * (len(concluded) - 1) + [True]
    card = lesson.round.card
    assert ("So the first player wins." in proof) == solver_for(card.rules).wins(card.start)


def test_the_proof_gains_a_line_with_each_slide(teacher, desk):
    lesson = explaining(teacher, "take-five", "proof-2", starts=[(12,), (14,)])
    page = desk.get(reverse("projector", args=[lesson.pk])).text

    assert explain_slides(lesson.round)[:4] == ["map", "stones-1", "stones-2", "proof-0"]
    assert '<li aria-current="step">14 = 2 × 6 + 2.' in page
    assert "<li>Whatever the opponent takes" in page
    assert "The opponent is left with" not in page
    assert "How will the game end?" in page


def test_a_challenge_is_explained_by_its_first_rung(teacher, desk):
    lesson = explaining(teacher, "take-five", "proof-2", starts=[(9,), (50,)], kind="challenge")
    assert "9 = 1 × 6 + 3." in desk.get(reverse("projector", args=[lesson.pk])).text


def test_the_class_colours_the_map_from_the_end(teacher, teacher_page, server):
    wall, lesson = teacher_page, explaining(teacher, "twenty-one")
    wall.goto(server.url("projector", lesson.pk))
    says, coloured = wall.locator(".says"), wall.locator(".spot:not([data-colour=blank])")

    wall.get_by_role("button", name="2", exact=True).click()
    expect(says).to_have_text(
        "We cannot tell about 2 yet. Its moves lead to blank positions: 0, 1."
    )
    expect(coloured).to_have_count(0)
    wall.get_by_role("button", name="0", exact=True).click()
    for key in ("Tab", "Enter", "Tab", "Space"):
        wall.keyboard.press(key)
    expect(says).to_have_text("2 is winning: you can move to 1, which is losing.")
    expect(wall.locator(".follower .sign")).to_have_text(["+", "−"])
    assert_accessible(wall)

    show(lesson, "stones-1")
    expect(wall.get_by_text("Look at the stones")).to_be_visible()
    show(lesson, "map")
    expect(coloured).to_have_count(3)
    wall.reload()
    expect(coloured).to_have_count(3)

    wall.get_by_role("button", name="Colour the rest").click()
    expect(coloured).to_have_count(22)
    signs = ["+" if wins(lesson.round.card.rules, Position.of([n])) else "−" for n in range(22)]
    expect(wall.locator(".spot .sign")).to_have_text(signs)
    wall.get_by_role("button", name="Start again").click()
    expect(coloured).to_have_count(0)


def test_the_longest_slides_fit_the_wall_in_russian(teacher, device, server):
    wall = device(PROJECTOR, language="ru", teacher=teacher)
    for slug, slide in [
        ("wythoff", "map"),
        ("take-five", "stones-2"),
        ("big-nim", "proof-5"),
        ("take-or-divide", "exam-2"),
    ]:
        wall.goto(server.url("projector", explaining(teacher, slug, slide).pk))
        expect(wall.locator(".explain-slide")).to_be_visible()
        assert not wall.evaluate(SPILLS), slug


def test_every_ready_plan_explains_with_a_map_and_a_proof(db):
    for plan in map(ready_plans().get, SURE_PLANS):
        for item in agenda_of(plan.rounds):
            if item.step == Step.EXPLAIN:
                assert {"map", "proof-4"} <= set(
                    explain_slides(Round(lesson=Lesson()).set_planned(item.round))
                ), plan.key


def test_an_exam_game_asks_the_exams_questions_and_then_answers_them(teacher, desk):
    lesson = explaining(teacher, "doubling")
    show(lesson, explain_slides(lesson.round)[-1])
    answers = desk.get(reverse("projector", args=[lesson.pk])).text
    assert all(text in answers for text in ("(7, S)", "S = 18", "S = 31, 34", "S = 30, 33"))
    steps.go_to(lesson, Step.CONJECTURE, lesson.round, "exam-1")
    assert desk.get(reverse("projector", args=[lesson.pk])).text.count("S = ?") == 4


def test_the_wall_asks_about_the_same_values_of_s_as_a_problem():
    card = builtin_cards()["take-or-divide"]
    slide = exam_slide(card)
    assert exam_task(card, "won-in-two").start == f"{slide.start}, {slide.least} ≤ S ≤ {slide.most}"


def test_there_is_no_exam_slide_where_no_s_is_an_answer():
    far = {"heaps": [5], "moves": [{"add": [1]}, {"multiply": [2]}], "end": "total >= 50000"}
    assert exam_slide(Card.from_json(far)) is None
