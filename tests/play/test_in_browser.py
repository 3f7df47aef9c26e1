"""What goes wrong in real rooms, as the pupils' phones meet it."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from playwright.sync_api import expect

from experiments.lessons.services import steps
from experiments.models import Match, Move
from experiments.play.services import devices, pairing
from tests.browser.phones import banner, expect_heaps, phone_of, play_to_the_end
from tests.browser.support import assert_accessible, assert_fits, screenshot
from tests.browser.tapping import tap_move
from tests.classroom import fresh, join_all, match_of, open_lesson, play_out, seated, start_round

SOCKETS = re.compile("/socket/")


@pytest.fixture
def lesson(teacher, monkeypatch):
    # However slow the machine, nobody is handed to the computer unasked.
    monkeypatch.setattr(pairing, "WAIT_FOR_PARTNER", timedelta(hours=1))
    return open_lesson(teacher, "three-two-one", "take-five", "big-nim")


def block_sockets(page):
    page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(url) { super(url + 'no/'); } };"
    )


def test_a_move_made_without_wifi_arrives_once_it_is_back(device, server, pair):
    first, second = (phone_of(device, pupil) for pupil in pair)
    expect(banner(first)).to_have_text("Your turn")
    first.context.set_offline(True)
    # Offline emulation leaves open sockets alone.
    server.stop()
    expect(first.get_by_text("Reconnecting")).to_be_visible()
    expect(second.get_by_text("Reconnecting")).to_be_visible()
    tap_move(first, [3, 2, 1], [1, 2, 1])
    screenshot(first, "trouble-offline")

    server.start()
    expect(second.get_by_text("Reconnecting")).to_be_hidden()
    assert Move.objects.count() == 0
    first.context.set_offline(False)
    expect(banner(second)).to_have_text("Your turn")
    expect_heaps(second, [1, 2, 1])
    expect(first.get_by_text("Reconnecting")).to_be_hidden()
    assert Move.objects.count() == 1


def test_play_goes_on_when_sockets_are_blocked(device, teacher_page, server, lesson, pair):
    block_sockets(teacher_page)
    teacher_page.goto(server.url("lesson", lesson.pk))
    phones = [phone_of(device, pupil, block_sockets) for pupil in pair]
    play_to_the_end(phones, lambda heaps: [0 if heap == max(heaps) else heap for heap in heaps])
    expect(banner(phones[0])).to_have_text("You win!")
    expect(teacher_page.locator("[data-tally=first]")).to_have_text("1")
    assert Move.objects.count() == 3


def test_a_phone_with_no_socket_asks_for_the_computers_reply_before_its_next_poll(device, lesson):
    def never_poll(page):
        block_sockets(page)
        page.add_init_script("window.setInterval = () => 0")

    (anna,) = join_all(lesson, "Anna")
    start_round(lesson)
    Match.objects.update(first=anna.pupil, second=None)
    phone = phone_of(device, anna, never_poll)
    tap_move(phone, [3, 2, 1], [1, 2, 1])
    expect(phone.locator(".heap-count")).not_to_have_text(["3", "2", "1"])
    expect(phone.locator(".board.active")).to_be_visible()
    assert Move.objects.count() == 2


def test_an_old_tab_gets_the_true_board(device, pair):
    def hear_nothing(page):
        def relay(line):
            real = line.connect_to_server()
            real.on_message(lambda text: text.startswith('{"type": "board"') or line.send(text))

        page.route_web_socket(SOCKETS, relay)

    old, new = phone_of(device, pair[0], hear_nothing), phone_of(device, pair[0])
    tap_move(new, [3, 2, 1], [1, 2, 1])
    expect(banner(new)).to_contain_text("to move")
    tap_move(old, [3, 2, 1], [3, 0, 1])
    expect_heaps(old, [1, 2, 1])
    assert [move.heaps for move in Move.objects.all()] == [[1, 2, 1]]


def test_a_phone_that_slept_through_the_start_gets_a_game(device, lesson):
    anna, boris = join_all(lesson, "Anna", "Boris")
    lesson.attendances.update(online_until=lesson.created_at)
    start_round(lesson)
    assert not Match.objects.exists()
    early = phone_of(device, anna)
    expect(early.get_by_text("Looking for a partner")).to_be_visible()
    screenshot(early, "trouble-waiting")
    expect(phone_of(device, boris).get_by_text("Your partner is Anna.")).to_be_visible()
    expect(early.get_by_text("Your partner is Boris.")).to_be_visible()


def test_a_pause_a_leaver_and_a_lost_phone(device, lesson, pair):
    phone = phone_of(device, pair[0])
    steps.set_paused(lesson, True)
    expect(banner(phone)).to_have_text("The teacher has paused the game")
    expect(phone.locator(".board.active")).to_have_count(0)
    steps.set_paused(lesson, False)
    tap_move(phone, [3, 2, 1], [3, 2, 0])
    expect(banner(phone)).to_contain_text("to move")

    devices.release(fresh(pair[0]))
    phone.get_by_role("button", name=str(pair[0].pupil)).tap()
    expect_heaps(phone, [3, 2, 0])

    devices.leave(fresh(pair[1]))
    expect(banner(phone)).to_have_text("The game was stopped")
    expect(phone.get_by_text("Your partner has left it.")).to_be_visible()
    phone.get_by_role("button", name="Next game").tap()
    phone.get_by_role("button", name="Play the computer").tap()
    expect(phone.get_by_text("You play the computer (level: Good).")).to_be_visible()


def test_a_game_is_played_by_keyboard_alone(device, pair):
    phones = [phone_of(device, pupil, has_touch=False) for pupil in pair]

    def tab_to(page, selector):
        for _press in range(25):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {selector}")

    for heap, stones in enumerate([3, 2, 1]):
        page = phones[heap % 2]
        expect(banner(page)).to_have_text("Your turn")
        tab_to(page, f"[data-key=heap-{heap}]")
        tab_to(page, f"[data-key=dial-0-{stones}]")
        tab_to(page, ".board-confirm")
    expect(banner(phones[0])).to_have_text("You win!")


@pytest.mark.parametrize(("number", "after"), [(2, [45]), (3, [101, 234, 143])])
def test_large_heaps_fit_a_phone_in_russian(device, lesson, number, after):
    anna, _boris = join_all(lesson, "Анна", "Борис")
    start_round(lesson, number)
    phone = phone_of(device, seated(match_of(anna))[0], language="ru", dark=number == 3)
    phone.locator(".heap-count").last.tap()
    if number == 2:
        phone.locator("[data-key=dial-0-5]").tap()
    else:
        phone.get_by_role("spinbutton").fill("999")
        expect(phone.locator(".board-confirm")).to_be_disabled()
        phone.get_by_role("spinbutton").fill("139")
    screenshot(phone, f"trouble-large-{number}", full_page=False)
    assert_fits(phone)
    assert_accessible(phone)
    expect(phone.locator(".board-confirm")).to_be_in_viewport(ratio=1)
    for control in phone.locator(".board button:visible, .board input").all():
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
    phone.get_by_role("button", name="Сделать ход").tap()
    expect(banner(phone)).to_contain_text("Ходит")
    assert Move.objects.get().heaps == after


def test_the_pupils_first_load_is_under_100_kb(device, pair):
    phone = phone_of(device, pair[0])
    expect(banner(phone)).to_have_text("Your turn")
    sizes = phone.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 100_000


def test_a_tap_that_was_not_saved_leaves_no_stuck_screen(device, pair, monkeypatch):
    def database_down(attendance):
        raise OperationalError

    play_out(match_of(pair[0]))
    phone = phone_of(device, pair[0])
    with monkeypatch.context() as patch:
        patch.setattr(pairing, "next_game", database_down)
        phone.get_by_role("button", name="Next game").tap()
        expect(phone.get_by_text("Not saved")).to_be_visible()
    phone.get_by_role("button", name="Next game").tap()
    expect(phone.get_by_text("Game 2 of 2.")).to_be_visible()
    expect(phone.get_by_text("Not saved")).to_be_hidden()


# A server that takes sockets and requests but never answers.
SILENT_SERVER = """
window.asked = [];
const note = () => asked.push(Date.now());
window.WebSocket = class {
  static OPEN = 1;
  constructor() { note(); setTimeout(() => { this.readyState = 1; this.onopen(); }, 10); }
  send() { note(); }
  close() { this.readyState = 3; }
};
window.fetch = (url, { signal }) => {
  note();
  return new Promise((_answer, fail) => signal.addEventListener("abort", fail));
};
"""
SAY_BUSY = """
const Silent = WebSocket;
window.WebSocket = class extends Silent {
  constructor() { super(); setInterval(() => this.onmessage({ data: '{"type": "busy"}' }), 2000); }
};
"""


def test_a_phone_asks_a_slow_or_silent_server_less_and_not_more(device, pair):
    def asked_each_minute(pupil, script):
        def prepare(page):
            page.clock.install(time=0)
            page.clock.pause_at(3600)
            page.add_init_script(script)

        phone = phone_of(device, pupil, prepare)
        counts = []
        for _minute in range(4):
            phone.clock.run_for(60_000)
            counts.append(phone.evaluate("asked.splice(0).length"))
        return counts

    # One socket and one message, and then it waits.
    assert asked_each_minute(pair[0], SILENT_SERVER + SAY_BUSY) == [2, 0, 0, 0]
    first, *later = asked_each_minute(pair[1], SILENT_SERVER)
    # A phone of a healthy server is heard from every 8 seconds.
    assert 2 < first <= 12
    assert 0 < max(later) <= 60 // 8
