"""One lesson from the first page to the verdict: a teacher, a projector and five pupils."""

import json

from playwright.sync_api import expect

from experiments.models import Lesson, Match, Move
from nimclass import cli
from tests.browser.phones import banner, expect_heaps, join_by_code, open_options, play_to_the_end
from tests.browser.support import (
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
    settle,
)
from tests.browser.tapping import board_heaps, tap_move, tap_stone

NAMES = ["Anna", "Boris", "Vera", "Gleb", "<b>Dina</b>"]


def perfect(heaps):
    """Takes of 1 to 3: leave a multiple of 4 where that can be done."""
    return [heaps[0] - (heaps[0] % 4 or 1)]


def check(page, name):
    screenshot(page, f"lesson-{name}")
    assert_fits(page)
    assert_accessible(page)


def define_game_and_open_lesson(teacher_page):
    teacher_page.goto("/games/new/")
    teacher_page.get_by_label("Name of the game").fill("Our nine")
    teacher_page.get_by_label("Heaps at the start").fill("9")
    teacher_page.get_by_label("How many stones").first.select_option("range")
    teacher_page.locator("[name$=most]").first.fill("3")
    teacher_page.get_by_role("button", name="Save the game").click()
    teacher_page.wait_for_url("**/game/our-nine/")

    teacher_page.goto("/")
    check(teacher_page, "home")
    follow(teacher_page.get_by_role("link", name="Start a lesson"))
    teacher_page.get_by_label("Class", exact=True).fill("7B")
    teacher_page.get_by_label("Game", exact=True).select_option(label="Our nine (9): −1…3")
    check(teacher_page, "new")
    teacher_page.get_by_role("button", name="Open the lesson").first.click()
    expect(teacher_page.get_by_text("Phones cannot connect?")).to_be_visible()
    check(teacher_page, "live-join")
    return Lesson.objects.get()


def press_next(teacher_page, label):
    expect(teacher_page.locator("#next")).to_contain_text(label)
    teacher_page.locator("#next").click()
    settle(teacher_page)


def test_a_whole_lesson(device, teacher, teacher_page, server, capsys):
    teacher_page.on("dialog", lambda dialog: dialog.accept())
    lesson = define_game_and_open_lesson(teacher_page)
    wall = device(PROJECTOR, teacher=teacher)
    wall.goto(server.url("projector", lesson.pk))
    code = wall.locator(".join-code").inner_text()
    phones = {name: join_by_code(device(), code, name) for name in NAMES}
    anna = phones["Anna"]
    assert anna.evaluate("window.isSecureContext") is False
    expect(wall.locator(".joined-names li")).to_have_text(NAMES[::-1])
    check(wall, "wall-join")
    check(anna, "phone-joined")

    press_next(teacher_page, "Predict")
    for phone, choice in zip(
        phones.values(), ["luck", "luck", "luck", "first", "second"], strict=True
    ):
        phone.locator(f"[data-choice={choice}]").tap()
        expect(phone.locator(f"[data-choice={choice}]")).to_have_attribute("aria-pressed", "true")
    expect(wall.get_by_text("Voted: 5 of 5")).to_be_visible()
    check(wall, "wall-vote")
    check(anna, "phone-vote")

    press_next(teacher_page, "Play")
    expect(teacher_page.locator(".mini-board")).to_have_count(3)
    tables = [
        [phones[str(pupil)] for pupil in (match.first, match.second) if pupil]
        for match in Match.objects.all()
    ]
    (first, second), other_pair, (odd,) = sorted(tables, key=len, reverse=True)
    expect(odd.get_by_text("You play the computer")).to_be_visible()

    # A reload in the middle of a game costs nothing.
    expect(banner(first)).to_have_text("Your turn")
    tap_stone(first, 0, 7)
    expect(first.get_by_text("This leaves (7)")).to_be_visible()
    check(first, "phone-picking")
    tap_move(first, [9], [8])
    tapped = [(first, [9], [8])]
    expect(banner(second)).to_have_text("Your turn")
    screenshot(second, "lesson-phone-reply")
    second.reload()
    expect(banner(second)).to_have_text("Your turn")
    assert board_heaps(second) == [8]
    check(teacher_page, "live-play")

    for pair in ([first, second], other_pair):
        tapped += play_to_the_end(pair, perfect)
        expect(banner(pair[0])).to_have_text("You win!")
        screenshot(pair[0], "lesson-phone-won")
        for phone in pair:
            phone.get_by_role("button", name="Next game").tap()
            expect(phone.get_by_text("Game 2 of 2.")).to_be_visible()
        tapped += play_to_the_end(pair, perfect)
        expect(banner(pair[1])).to_have_text("You win!")
    tapped += play_to_the_end([odd], perfect)

    # Two on one device, with a move taken back.
    open_options(odd)
    odd.get_by_role("link", name="Two of us on this device").tap()
    odd.locator("#name").fill("Egor")
    odd.keyboard.press("Enter")
    tap_move(odd, [9], [6])
    expect(odd.get_by_text("Last move: (9) → (6)")).to_be_visible()
    check(odd, "phone-shared")
    odd.get_by_role("button", name="Undo the move").tap()
    expect_heaps(odd, [9])
    tapped += play_to_the_end([odd], perfect)
    assert [move.heaps for move in Move.objects.filter(retracted=True)] == [[6]]

    # A game from the table, which the second player won.
    open_options(anna)
    follow(anna.get_by_role("link", name="We played on the table"))
    anna.get_by_label("Who did you play?").select_option(label="Boris")
    anna.get_by_role("group", name="Who moved first?").get_by_label("I did").check()
    anna.get_by_label("The game so far").fill("9 > 6 > 4 > 3 > 0")
    expect(anna.get_by_text("Your partner wins.")).to_be_visible()
    anna.get_by_role("button", name="Save the game").tap()
    expect(anna.get_by_text("Your game is saved.")).to_be_visible()
    anna.goto("/play/")

    expect(wall.locator(".split b")).to_have_text(["5", "1"])
    expect(wall.get_by_text("not chance")).to_have_count(0)
    check(wall, "wall-play")

    press_next(teacher_page, "Look")
    expect(wall.locator(".stand-in")).to_contain_text("5 of 6")
    expect(teacher_page.locator(".chart")).to_contain_text("This class")
    check(wall, "wall-look")
    press_next(teacher_page, "Next slide")
    expect(wall.get_by_text("but the moves say more")).to_be_visible()
    check(teacher_page, "live-look")
    press_next(teacher_page, "Next slide")
    expect(wall.get_by_text("Who plays how?").first).to_be_visible()
    press_next(teacher_page, "Next slide")
    expect(wall.locator(".answers b")).to_have_text(["1", "1", "3"])
    assert anna.goto(server.url("round-explorer", lesson.rounds.get().pk)).status == 403
    anna.goto("/play/")
    press_next(teacher_page, "Guess")
    screenshot(teacher_page, "lesson-live-guess")
    screenshot(wall, "lesson-wall-guess")
    screenshot(anna, "lesson-phone-guess")
    press_next(teacher_page, "Explain")
    expect(anna.get_by_text("Eyes up!")).to_be_visible()
    expect(anna.locator("main a:visible")).to_have_count(0)
    while teacher_page.locator("#next").count():
        press_next(teacher_page, "Next slide")
    expect(wall.get_by_text("Making a fixed total: 4").first).to_be_visible()
    check(wall, "wall-explain")
    teacher_page.locator("#finish").click()
    expect(anna.get_by_text("The lesson is over")).to_be_visible()
    check(anna, "phone-over")

    teacher_page.get_by_role("link", name="See the results").click()
    expect(teacher_page.locator("#chance h2")).to_have_text("This is not chance.")
    on_page = teacher_page.locator("#chance")
    # A move is a decision where the heap is no multiple of 4, and more than one stone is left.
    # The game from the table adds three: a slip at 9, and winning moves at 6 and at 3.
    decisions = [after for _page, before, after in tapped if before[0] % 4 and before[0] > 1]
    assert all(after[0] % 4 == 0 for after in decisions)
    found, made = len(decisions) + 2, len(decisions) + 3
    expect(on_page).to_contain_text(f"Winning moves found: {found} of {made}.")
    expect(on_page).to_contain_text("did win, in 5 games of 6.")
    expect(teacher_page.locator("#totals tfoot td")).to_have_text("7")

    with teacher_page.expect_download() as download:
        teacher_page.locator("[value='records.csv']").click()
    assert cli.main(["analyse", str(download.value.path()), "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["decisions"]["hits"], figures["decisions"]["n"]) == (found, made)
    assert [(each["first_wins"], each["n"]) for each in figures["starts"]] == [(5, 6)]
    assert figures["overall"]["verdict"] == "not_chance"
