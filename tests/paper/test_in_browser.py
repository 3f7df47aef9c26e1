"""A lesson with real matches: the class list, the sheet, the grid, a file, and pupils' entries."""

from itertools import permutations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from experiments.joining.services import join
from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.web.access import DEVICE_COOKIE
from nimclass.records import format_positions
from nimclass.rules import builtin_cards
from tests.browser.support import assert_accessible, assert_fits, follow
from tests.browser.tapping import tap_move
from tests.classroom import add_pupil, lesson_records

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def lesson(teacher):
    lesson = create_lesson(teacher.classes.create(name="9A"), "Is it chance?")
    add_round(lesson, builtin_cards()["twin-heaps"], [(3, 3)], state="ended")
    add_round(lesson, builtin_cards()["take-five"], [(9,)])
    for name in ("Anna Orlova", "Boris Kim"):
        add_pupil(lesson.school_class, name)
    return lesson


def games(lesson):
    records = lesson_records(lesson)
    return [(r.round, r.first, format_positions(r.positions), r.winner) for r in records]


def test_a_class_list_is_previewed_then_imported(teacher_page, server, lesson):
    page = teacher_page
    page.goto(server.url("class-pupils", lesson.school_class_id))
    page.get_by_label("Type or paste").fill("anna orlova\nVera Lee")
    expect(page.get_by_text("1 new pupil")).to_be_visible()

    page.get_by_label("Or choose a file").set_input_files(DATA / "rosters" / "journal.xlsx")
    expect(page.get_by_role("checkbox", name="Пётр Зайцев")).to_be_checked()
    expect(page.get_by_text("Список класса 9А")).to_be_visible()
    page.get_by_label("Column of surnames").select_option("")
    page.get_by_role("checkbox", name="Пётр", exact=True).uncheck()
    assert_accessible(page)
    page.get_by_role("button", name="Add the ticked names").click()
    expect(page.get_by_text("3 pupils were added.")).to_be_visible()

    follow(page.get_by_role("link", name="Анна"))
    assert_accessible(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete the pupil").click()
    names = ["Юлия", "Фёдор", "Anna Orlova", "Boris Kim"]
    expect(page.locator(".pupil-list a")).to_have_text(names)


def test_games_are_typed_by_keyboard_and_a_slip_loses_nothing(teacher_page, server, lesson):
    page = teacher_page
    page.goto(server.url("lesson-paper", lesson.pk))
    expect(page.locator("[name=first]").first).to_be_focused()
    page.keyboard.type("a\nb")
    page.keyboard.press("Tab")
    page.keyboard.type("3 1.1 1.1.0\n\n" + "b\na\n\n1\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("2\nVera\nb\n2\n")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Correct the marked rows")).to_be_visible()
    expect(page.get_by_text("no move from (9) to (2)")).to_be_visible()
    assert_accessible(page)

    page.close()
    page = page.context.new_page()
    page.goto(server.url("lesson-paper", lesson.pk))
    page.locator("[name=positions][aria-invalid=true]").fill("9 > 6")
    expect(page.get_by_text("Unfinished game", exact=True)).to_be_visible()
    page.get_by_role("button", name="Save the games").click()
    expect(page.get_by_text("3 games were added.")).to_be_visible()
    expect(page.locator("[name=first]").first).to_have_value("")
    assert games(lesson) == [
        ("1", "Anna Orlova", "3 3 > 1 3 > 1 1 > 1 > 0", "second"),
        ("1", "Boris Kim", "3 3", "first"),
        ("2", "Vera", "9 > 6", None),
    ]


def test_the_sheet_prints_alone_and_a_file_is_previewed(teacher_page, server, lesson):
    page = teacher_page
    page.goto(server.url("paper-sheet", lesson.pk))
    assert_accessible(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("cell", name="3 3 >")).to_have_count(2)
    expect(page.get_by_role("link")).to_have_count(0)
    page.emulate_media(media="screen")

    follow(page.get_by_role("link", name="From home, or from a file"))
    bad = b"game,first,second,positions\nnim,A,B,10.2"
    file = page.get_by_label("A records file")
    file.set_input_files({"name": "bad.csv", "mimeType": "text/csv", "buffer": bad})
    expect(page.get_by_role("listitem").filter(has_text="Row 2")).to_contain_text(
        "fraction or a date"
    )
    assert_accessible(page)
    file.set_input_files(DATA / "typed-1251.csv")
    page.get_by_role("button", name="Add what is ticked").click()
    expect(page.get_by_text("4 games were added.")).to_be_visible()
    assert len(games(lesson)) == 4

    longer = (DATA / "typed-1251.csv").read_bytes() + b"\n"
    file.set_input_files({"name": "typed-1251.csv", "mimeType": "text/csv", "buffer": longer})
    expect(page.get_by_text("Like games that are saved already: 4")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("All these are other games").check()
    page.locator("[name=add]").first.uncheck()
    follow(page.get_by_role("button", name="Add what is ticked"))
    expect(page.get_by_text("3 games were added. Rows left out: 1.")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo the upload").first.click()
    expect(page.get_by_text("The upload is undone.")).to_be_visible()
    assert len(games(lesson)) == 3


def test_the_grid_survives_a_lost_reply_and_a_sign_out_and_asks_about_equal_rows(
    teacher_page, server, lesson
):
    page = teacher_page
    page.goto(server.url("lesson-paper", lesson.pk))
    expect(page.locator("[name=first]").first).to_be_focused()
    page.keyboard.type("a\nb\n\n1\n" * 2)
    save = page.get_by_role("button", name="Save the games")
    save.click()
    expect(page.get_by_text("A row above has such a game")).to_be_visible()
    expect(page.get_by_text("may count twice")).to_be_visible()
    assert_accessible(page)
    assert games(lesson) == []

    # The server saves the rows, and the page hears only of a failure.
    page.evaluate("""() => {
        const send = window.fetch;
        window.fetch = (...request) => send(...request).then(() => Promise.reject(new TypeError()));
    }""")
    page.get_by_role("button", name="The rows are right").click()
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    assert len(games(lesson)) == 2

    page.reload()
    page.locator("[name=winner]").first.fill("2")
    (session,) = (each for each in page.context.cookies() if "session" in each["name"])
    page.context.clear_cookies(name=session["name"])
    save.click()
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    page.context.add_cookies([session])
    save.click()
    expect(page.get_by_text("1 game was corrected.")).to_be_visible()
    assert [game[-1] for game in games(lesson)] == ["second", "first"]

    lesson.school_class.simulated = True
    lesson.school_class.save()
    page.reload()
    expect(page.get_by_text("This class is simulated")).to_be_visible()


def entry_page(device, server, lesson, name):
    page = device()
    cookie = {"name": DEVICE_COOKIE, "value": join(lesson, name).token, "url": server.origin}
    page.context.add_cookies([cookie])
    page.goto(server.url("enter-game"))
    return page


def answer(page, question, choice):
    page.get_by_role("group", name=question).get_by_label(choice).check()


def test_a_pupil_s_games_survive_no_connection_and_back(device, server, lesson):
    lesson.rounds.filter(number=1).update(starts_json=[[3, 3], [2, 4]])
    anna = entry_page(device, server, lesson, "Anna Orlova")
    save = anna.get_by_role("button", name="Save the game")
    expect(anna.get_by_label("The game so far")).to_have_value("")
    anna.get_by_label("Who did you play?").select_option(label="Boris Kim")
    answer(anna, "Who moved first?", "I did")
    anna.get_by_role("button", name="(3, 3)").tap()
    tap_move(anna, [3, 3], [3, 1])
    expect(anna.get_by_text("Move 2: your partner’s")).to_be_visible()
    anna.get_by_role("button", name="Take the move back").tap()
    expect(anna.get_by_text("Move 1: yours")).to_be_visible()
    tap_move(anna, [3, 3], [0, 3])
    anna.reload()
    tap_move(anna, [0, 3], [0, 0])
    expect(anna.get_by_text("Your partner wins.")).to_be_visible()
    assert_fits(anna)
    assert_accessible(anna)

    anna.context.set_offline(True)
    save.tap()
    expect(anna.locator("[data-notice=offline]")).to_be_visible()
    anna.context.set_offline(False)
    expect(anna.get_by_text("Your game is saved.")).to_be_visible()
    expect(anna.get_by_label("The game so far")).to_have_value("")

    anna.go_back()
    anna.get_by_label("Who did you play?").select_option(label="Boris Kim")
    answer(anna, "Who moved first?", "My partner")
    anna.get_by_label("The game so far").fill("2 4 > 2 > 0")
    save.dblclick()
    expect(anna.get_by_role("listitem").filter(has_text="Winner")).to_have_count(2)
    assert games(lesson) == [
        ("1", "Anna Orlova", "3 3 > 3 > 0", "second"),
        ("1", "Boris Kim", "2 4 > 2 > 0", "second"),
    ]

    anna.go_back()
    anna.get_by_label("Who did you play?").select_option(label="Boris Kim")
    answer(anna, "Who moved first?", "My partner")
    anna.get_by_label("The game so far").fill("2 4 > 2 > 0")
    follow(save)
    follow(anna.get_by_role("button", name="No, mine is another game"))
    assert len(games(lesson)) == 3


def test_partners_who_both_claim_the_first_move_reach_the_teacher(
    teacher_page, device, server, lesson
):
    teacher_page.goto(server.url("lesson", lesson.pk))
    for name, partner in permutations(("Anna Orlova", "Boris Kim")):
        page = entry_page(device, server, lesson, name)
        page.get_by_label("Who did you play?").select_option(label=partner)
        page.get_by_label("The game so far").fill("3 3 > 2")
        expect(page.get_by_text("no move from (3, 3) to (2)")).to_be_visible()
        page.get_by_label("The game so far").fill("3 3")
        answer(page, "Who moved first?", "I did")
        answer(page, "Who won?", "I did")
        with page.expect_navigation():
            page.get_by_role("button", name="Save the game").tap()
    expect(page.get_by_role("heading", name="Is this the same game?")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Yes, it is the same game").click()
    expect(page.get_by_text("The two entries differ.")).to_be_visible()
    expect(page.get_by_label("Who did you play?")).to_have_value("")

    follow(teacher_page.get_by_role("link", name="Decide which is right"))
    assert_accessible(teacher_page)
    teacher_page.get_by_role("button", name="This one is right").last.click()
    expect(teacher_page.get_by_text("1 game was corrected.")).to_be_visible()
    assert games(lesson) == [("1", "Boris Kim", "3 3", "first")]
