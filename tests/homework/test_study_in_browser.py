"""A pupil's own study, from the pages for home to her paper."""

from random import Random

import docx
from django.urls import reverse
from playwright.sync_api import expect

from experiments.journal.selectors import journal_of
from experiments.lessons.services.lessons import add_round
from experiments.models import Answer, Match
from experiments.paper.services.uploads import import_file
from nimclass.rules import GameState, builtin_cards
from nimclass.solver import Player
from tests.browser.support import PHONE, PROJECTOR, assert_accessible, assert_fits, follow
from tests.browser.tapping import tap_move
from tests.classroom import lesson_records
from tests.homework.files import every_kind_of_game
from tests.homework.test_in_browser import opened, text_to_send
from tests.results.test_word import text_of

PAIRS = [(f"Friend {n}", f"Friend {n + 1}") for n in (1, 3, 5, 7)]
# Plays each game between two friends and against the computer, by the board's own buttons.
PLAY_EVERY_CARD = """async () => {
  let seed = 1;
  const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const click = () => new Event("click", { bubbles: true });
  const results = [];
  for (const card of document.querySelectorAll(".problem")) {
    const find = (selector) => card.querySelector(selector);
    const taps = ".board-tools button, [data-stone], .heap-count, .operation, button.square";
    find("[name=first]").value = "Anna";
    find("[name=second]").value = "Boris";
    for (const start of ["[data-part=friends] button", "[data-part=computer]"]) {
      find(start).click();
      while (!/Winner|won/.test(find("[data-part=turn]").textContent)) {
        if (!find(".board.active")) await new Promise((done) => setTimeout(done));
        else if (!find(".board-confirm").disabled) find(".board-confirm").click();
        else any([...card.querySelectorAll(taps)]).dispatchEvent(click());
      }
      results.push(find("[data-part=turn]").textContent);
    }
  }
  return results;
}"""


def play(page, card, player, rng):
    page.get_by_role("button", name="Start the game").dblclick()
    state = GameState.start(card.rules, card.heaps)
    while not state.winner:
        before, state = state, state.move_to(player.move(card.rules, state.position, rng))
        tap_move(page, before.heaps, state.heaps)
    expect(page.get_by_text("Winner: Friend")).to_be_visible()


def test_is_misere_harder(browser, device, server, teacher, empty_lesson, tmp_path):
    games = {"nim": Player(1), "misere-nim": Player(0)}
    cards = [builtin_cards()[slug].starting_from([2, 4]) for slug in games]
    for card in cards:
        add_round(empty_lesson, card, [card.heaps], stage="before")
    desk = device(PROJECTOR, teacher=teacher)
    desk.goto(server.url("lesson-rounds", empty_lesson.pk))
    paths = [tmp_path / f"{slug}.html" for slug in games]
    for number, path in enumerate(paths):
        with desk.expect_download() as download:
            desk.get_by_role("link", name="Save as a page for home").nth(number).press("Enter")
        download.value.save_as(path)

    server.stop()
    chat, rng = [], Random(4)
    for first, second in PAIRS:
        with browser.new_context(viewport=PHONE, reduced_motion="reduce", offline=True) as phone:
            page = phone.new_page()
            for card, player, path in zip(cards, games.values(), paths, strict=True):
                page.goto(path.as_uri())
                page.get_by_label("Moves first").fill(first)
                page.get_by_label("Moves second").fill(second)
                play(page, card, player, rng)
                chat.append(f"[18:0{len(chat) % 10}] {first}: {text_to_send(page, first)} 👍")
                page.reload()
                expect(page.get_by_label("Moves first")).to_have_value(second)
                play(page, card, player, rng)
                chat.append(text_to_send(page, first))
            assert_fits(page)
            assert_accessible(page)
            with page.expect_download() as download:
                page.get_by_role("button", name="Save as a file").click()
            assert download.value.path().read_text().strip() == chat[-1]
    server.start()

    desk.goto(server.url("paper-upload", empty_lesson.pk))
    desk.get_by_label("Paste what pupils").fill("\n".join([*chat, "nimclass «Gleb» WzEs…"]))
    expect(desk.get_by_role("alert")).to_contain_text("Gleb. This text is cut short")
    follow(desk.get_by_role("button", name="Add what is ticked"))
    expect(desk.get_by_text("16 games were added")).to_be_visible()
    desk.goto(server.url("analytics", empty_lesson.pk))
    with desk.expect_navigation():
        desk.get_by_label("Compare by").select_option(label="Game")
    expect(desk.locator("#own-answer")).to_contain_text("Skill is higher for “Nim”")
    expect(desk.locator("#own-answer .point")).to_have_count(16)
    expect(desk.locator("#shuffles .barlayer")).to_be_visible()
    assert_accessible(desk)
    follow(desk.get_by_role("button", name="The report"))
    desk.get_by_label("Your paper's title").fill("Is misère harder?")
    with desk.expect_download() as download:
        desk.get_by_role("button", name="Download for Word").click()
    paper = docx.Document(download.value.path())
    assert paper.paragraphs[0].text == "Is misère harder?"
    assert "chart is missing" not in text_of(paper)
    assert "Figure 2. Could luck give this gap?" in text_of(paper)


def test_every_kind_of_game_comes_back_as_it_was_played(
    browser, tmp_path, transactional_db, empty_lesson
):
    page, _requests = opened(browser, tmp_path, problem_set := every_kind_of_game())
    expect(page.locator("[data-part=together]:not([hidden])")).to_have_count(
        len(problem_set.problems)
    )
    for answer in "The first player", "The second player":
        page.locator("#problem-3").get_by_role("button", name=answer).click()
    told = page.evaluate(PLAY_EVERY_CARD)
    imported = import_file(empty_lesson, text_to_send(page, "Anna"))
    assert (imported.added, imported.answers) == (len(told), 1)
    assert Answer.objects.get().winner == "first"
    winners = {"Winner: Anna": "first", "Winner: Boris": "second"}
    winners |= {"The computer won": "first", "You won!": "second"}
    assert [r.winner for r in lesson_records(empty_lesson)] == [winners[each] for each in told]
    assert journal_of(empty_lesson.school_class).columns[0].homework == len(problem_set.problems)
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Start afresh").click()
    expect(page.locator("#send")).to_contain_text("Games: 0. First answers: 0.")


def test_a_browser_that_stores_nothing_still_sends_a_challenge(
    browser, desk, tmp_path, transactional_db, empty_lesson
):
    card = builtin_cards()["take-five"]
    round_ = add_round(empty_lesson, card, [(7,), (12,)], kind="challenge")
    path = tmp_path / "page.html"
    path.write_bytes(desk.get(reverse("round-page", args=[empty_lesson.pk, round_.pk])).content)
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as phone:
        phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); };")
        page = phone.new_page()
        page.goto(path.as_uri())
        page.get_by_label("Starting position").select_option("(12)")
        page.get_by_role("button", name="I move first").click()
        tap_move(page, [12], [9])
        expect(page.get_by_text("This browser forgets")).to_be_visible()
        import_file(empty_lesson, text_to_send(page, "Anna"))
    match = Match.objects.get()
    assert (match.round, match.challenge, match.start, match.heaps) == (round_, True, [12], [6])
