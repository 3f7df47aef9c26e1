import json
from dataclasses import replace

import pytest
from django.utils import translation
from playwright.sync_api import expect

from experiments.homework.page import homework_file
from nimclass.problems import Problem, ProblemSet, ready_sets
from nimclass.rules import GameState, builtin_cards
from nimclass.solver import solver_for
from tests.browser.support import PHONE, assert_fits, screenshot
from tests.homework.files import every_kind_of_game

pytestmark = pytest.mark.django_db(transaction=True)

# Plays each problem from both seats through the board's own tools, and notes all that it saw.
PLAY_AT_RANDOM = """(games) => {
  let seed = 1;
  const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const { toolFor } = modules["js/board/tools.js"];
  const move = (offers, heaps) => {
    if (offers[0].moves) return any(offers.flatMap((o) => o.moves).filter((m) => !m.forbidden));
    for (;;) {
      const tool = toolFor(any(offers), heaps);
      for (const tap of any([[1], [1, 2]])) {
        const heap = any([...heaps.keys()]);
        if (tool.canUse(heap)) tool.tap(heap, any([...Array(heaps[heap]).keys()]));
      }
      if (tool.result()) return { heaps: tool.result(), operation: "" };
    }
  };
  const scripts = [...document.getElementById("data").children];
  const [problems, ...tables] = scripts.map((script) => JSON.parse(script.textContent));
  return problems.map((problem) => {
    const table = new modules["js/homework/table.js"].Table(tables[problem.table]);
    const [start] = problem.variants[0].starts;
    return [...Array(games).keys()].map((game) => {
      const turns = [];
      let state = game % 2 ? table.reply("", start.heaps) : start;
      while (state.heaps && table.offers(state).length) {
        const offers = table.offers(state);
        const { heaps, operation } = move(offers, state.heaps);
        turns.push({ faced: state.heaps, offers, heaps, operation });
        state = table.reply(state.turn, heaps, operation);
      }
      return { turns, last: state.heaps || null, won: state.heaps ? table.wins(state) : state.won };
    });
  });
}"""

# What Chromium does now and then to a file: asked too soon, its storage stays cut off for good.
CUT_OFF_BEFORE_FIRST_FRAME = """{
  const real = Object.getOwnPropertyDescriptor(window, "localStorage").get.bind(window);
  const cutOff = Object.create({ getItem: () => null, setItem() {}, removeItem() {} });
  let drawn, given;
  requestAnimationFrame(() => (drawn = true));
  Object.defineProperty(window, "localStorage", { get: () => (given ||= drawn ? real() : cutOff) });
}"""


def opened(browser, tmp_path, problem_set, **options):
    path = tmp_path / "problems.html"
    path.write_bytes(homework_file(problem_set))
    context = browser.new_context(viewport=PHONE, reduced_motion="reduce", **options)
    requests = []
    context.on("request", lambda request: requests.append(request.url))
    page = context.new_page()
    page.goto(path.as_uri())
    if options.get("java_script_enabled", True):
        page.locator("body.live").wait_for()
    return page, requests


def text_to_send(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Copy the text").click()
    return page.get_by_label("The text to send").input_value()


def test_a_pupil_solves_and_plays_from_a_folder_with_no_network(browser, tmp_path):
    nim = builtin_cards()["nim"].starting_from([2, 1])
    problem = Problem(nim, "Nuts", "</script><b>{1} and {2}", "", "Even them.", own_numbers=True)
    problem_set = ProblemSet("Homework", "", (problem, ready_sets()["exam"].problems[1]))
    page, requests = opened(browser, tmp_path, problem_set)
    card, exam = page.locator("#problem-1"), page.locator("#problem-2")

    def press(name):
        card.get_by_role("button", name=name).click()

    def take_one(heap):
        press(f"Heap {heap},")
        press("Make the move")

    expect(card).to_contain_text("</script><b>2 and 1")
    press("The second player")
    expect(card).to_contain_text("Not so.")
    press("The first player")
    take_one(2)
    expect(card).to_contain_text("From (2) the second player moves to (0) and wins.")
    take_one(1)
    expect(card).to_contain_text("Right: that move wins.")
    press("The computer moves first")
    expect(card).to_contain_text("The computer left (1, 1).")
    take_one(1)
    expect(card).to_contain_text("The computer won")
    card.get_by_text("Solution").click()
    expect(card.get_by_text("Even them.")).to_be_visible()
    press("Try other numbers")
    card.get_by_text("Solution").click()
    expect(card.get_by_text("Even them.")).to_be_hidden()
    low, high = problem_set.problems[1].task.values
    tries = {low: "Write two", f"{low} 1": "Not so", f"{low} < S < {high}": "Write two"}
    for written, told in (tries | {f"S = {high}, {low}": "right"}).items():
        exam.get_by_role("textbox").fill(str(written))
        exam.get_by_role("button", name="Check").click()
        expect(exam.get_by_role("status")).to_contain_text(told)
    assert_fits(page)
    page.reload()
    expect(page.locator("#score")).to_have_text("Solved: 2 of 2")
    assert {url for url in requests if not url.startswith("data:")} == {page.url}

    still, _requests = opened(browser, tmp_path, problem_set, java_script_enabled=False)
    expect(still.get_by_text("open this file in a browser")).to_be_visible()
    still.locator("#problem-1").get_by_text("Solution").click()
    expect(still.get_by_text("Even them.")).to_be_visible()


def test_ticks_outlive_a_correction_and_two_tabs_agree(browser, tmp_path):
    lost = [Problem(builtin_cards()["nim"].starting_from([heap, heap])) for heap in (1, 2, 3, 4)]
    exam = ready_sets()["exam"].problems
    first, _requests = opened(browser, tmp_path, ProblemSet("Hmework", "", (*lost[:3], exam[0])))
    second = first.context.new_page()
    second.goto(first.url)

    for number, page in enumerate((first, second), start=1):
        page.locator(f"#problem-{number}").get_by_role("button", name="The second player").click()
    first.locator("#problem-4").get_by_role("textbox").fill("18")
    first.keyboard.press("Enter")
    for page in (first, second):
        expect(page.locator("nav .solved")).to_have_text(["1", "2", "4"])

    rules = replace(lost[0].card.rules, says="Take some.", sayings=("Take",))
    reworded = Problem(replace(lost[0].card, rules=rules), "Nuts", "{1} and {2} nuts", "Copy.")
    misere = Problem(replace(lost[1].card, rules=replace(rules, misere=True)))
    problems = (lost[3], lost[1], misere, reworded, exam[2], exam[0])
    with translation.override("ru"):
        (tmp_path / "problems.html").write_bytes(homework_file(ProblemSet("Дома", "", problems)))
    first.reload()
    expect(first.locator("nav .solved")).to_have_text(["2", "4", "6"])
    second.evaluate("localStorage.clear()")
    expect(first.locator("nav .solved")).to_have_count(0)

    first.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    first.locator("#problem-1").locator("[data-part=second]").click()
    expect(first.locator("nav .solved")).to_have_text(["1"])


def test_what_is_kept_does_not_depend_on_how_soon_the_page_loads(browser, tmp_path):
    problem = Problem(builtin_cards()["nim"].starting_from([2, 2]))
    page, _requests = opened(browser, tmp_path, ProblemSet("Homework", "", (problem,)))
    page.add_init_script(CUT_OFF_BEFORE_FIRST_FRAME)
    page.reload()
    page.get_by_role("button", name="The second player").click()
    page.get_by_role("button", name="I move first").click()
    text = text_to_send(page, "Anna")
    page.reload()
    page.locator("body.live").wait_for()
    assert "Games: 1. First answers: 1." in page.locator("#send").inner_text()
    assert page.locator("#score").inner_text() == "Solved: 1 of 1"
    assert text_to_send(page, "Anna") == text


def after_reply(state, heaps):
    """Checks that the computer's move is legal as the heaps lie, and wins if any does."""
    rules, solver = state.rules, solver_for(state.rules)
    allowed = solver.winning_moves(state.position) or rules.next_positions(state.position)
    after = next(each for each in allowed if each.heaps == rules.position(heaps).heaps)
    expected = state.move_to(after).heaps
    if len(expected) == len(heaps) == len(state.heaps):
        changes = [sorted(zip(state.heaps, each, strict=True)) for each in (expected, heaps)]
        assert changes[0] == changes[1]
    return state.play(heaps, after.operation)


def test_the_page_offers_what_the_rules_offer_and_replies_as_the_solver_does(browser, tmp_path):
    problem_set = every_kind_of_game()
    page, _requests = opened(browser, tmp_path, problem_set)
    played = json.loads(page.evaluate(f"JSON.stringify(({PLAY_AT_RANDOM})(6))"))
    for problem, games in zip(problem_set.problems, played, strict=True):
        for number, game in enumerate(games):
            state = GameState.start(problem.card.rules, problem.card.heaps)
            person = state.turn.other if number % 2 else state.turn
            for turn in game["turns"]:
                state = state if state.turn is person else after_reply(state, turn["faced"])
                for offer, shown in zip(state.offers, turn["offers"], strict=True):
                    if (listed := shown.pop("listed")) != "moves":
                        # An empty heap offers nothing, in more than one spelling.
                        entries = zip(state.heaps, offer[listed], strict=True)
                        offer[listed] = [entry if heap else [] for heap, entry in entries]
                    assert shown == offer
                state = state.play(turn["heaps"], turn["operation"])
            state = after_reply(state, game["last"]) if game["last"] else state
            assert state.winner is (person if game["won"] else person.other), problem.name


def test_an_exam_problem_that_is_too_large_to_play_is_still_checked(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.homework.contents.POSITIONS_FOR_PROBLEM", 10)
    problem = Problem(builtin_cards()["doubling"], exam="blunder", own_numbers=True)
    page, _requests = opened(browser, tmp_path, ProblemSet("No board", "", (problem,)))
    page.get_by_label("S =").fill(str(problem.task.values[0]))
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("Solved: 1 of 1")).to_be_visible()
    expect(page.get_by_role("button", name="I move first")).to_be_hidden()
    screenshot(page, "homework-without-a-board")
