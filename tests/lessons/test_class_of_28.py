"""An imported class goes through "Is it chance?", in Russian, with all that a real day brings.

Four pupils use browsers. The others are simulated, and play through the same services.
"""

import random
from datetime import timedelta

from playwright.sync_api import expect

from experiments.models import Lesson, Match
from experiments.play.services import computer, pairing, votes
from experiments.play.services.challenges import take_challenge
from experiments.play.services.moves import MoveRequest, computers_move, play_moves
from nimclass.rules import Seat
from nimclass.solver import Player
from tests.browser.phones import banner, open_options, play_to_the_end
from tests.browser.support import (
    PHONE,
    PROJECTOR,
    assert_accessible,
    assert_fits,
    follow,
    screenshot,
    settle,
)
from tests.browser.tapping import board_heaps, tap_move
from tests.classroom import fresh, join_all

NAMES = [f"Ученик {number:02}" for number in range(1, 29)]


class Classmates:
    """The simulated pupils."""

    def __init__(self, lesson, names):
        self.lesson, self.dice = lesson, random.Random(5)
        self.pupils = {each.pupil_id: each for each in join_all(lesson, *names)}

    def vote(self):
        for each in self.pupils.values():
            votes.vote(fresh(each), self.dice.choice(["first", "second", "luck", "luck"]))

    def move(self, skill):
        """One move in every game where it is their turn. Returns whether there was any."""
        requests = []
        for match in Match.objects.filter(status="playing").select_related("round"):
            if computer.owes_move(match) and match.pupil_ids[0] in self.pupils:
                requests.append(computers_move(match))
            elif pupil := self.pupils.get(match.pupil_id_at(match.turn)):
                after = Player(skill).move(match.round.card.rules, match.state.position, self.dice)
                heaps = None if match.dice else list(after.heaps)
                requests.append(MoveRequest(pupil, match.pk, match.version, heaps))
        assert all(outcome.result == "saved" for outcome in play_moves(requests))
        return bool(requests)

    def take_challenge(self, skill):
        for each in self.pupils.values():
            take_challenge(fresh(each), Seat.FIRST)
        while self.move(skill):
            pass

    def play(self, skill):
        for _game in range(2):
            while self.move(skill):
                pass
            for each in self.pupils.values():
                if (match := fresh(each).match) and match.game_number == 1:
                    pairing.next_game(fresh(each))


def tap_name(page, name):
    page.get_by_role("button", name=name).tap()
    expect(page.locator("#play")).to_be_visible()
    return page


def take_most(heaps):
    return [max(heaps[0] - 5, 0)]


def leave_sixes(heaps):
    return [heaps[0] - (heaps[0] % 6 or 1)]


def test_a_class_of_28(device, teacher, server, monkeypatch):
    # The latecomer would rather wait for a classmate than play the computer.
    for patience in ("WAIT_FOR_PARTNER", "WAIT_FOR_GAME_TO_END"):
        monkeypatch.setattr(pairing, patience, timedelta())
    desk = device(PHONE, language="ru", teacher=teacher)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.goto("/")
    follow(desk.get_by_role("link", name="Начать урок"))
    desk.get_by_label("Класс", exact=True).fill("7Б")
    desk.keyboard.press("Enter")
    follow(desk.get_by_role("link", name="Список класса"))
    listed = "\n".join(["№;Имя", *(f"{at};{name}" for at, name in enumerate(NAMES, 1))])
    file = {"name": "7Б.csv", "mimeType": "text/csv", "buffer": listed.encode("cp1251")}
    desk.locator("input[type=file]").set_input_files(file)
    expect(desk.get_by_role("checkbox", checked=True)).to_have_count(28)
    desk.locator("button.primary:visible").first.tap()
    expect(desk.locator(".pupil-list a")).to_have_count(28)

    lesson = Lesson.objects.get()
    desk.goto(server.url("lesson", lesson.pk))
    wall = device(PROJECTOR, language="ru", teacher=teacher)
    wall.goto(server.url("projector", lesson.pk))

    def new_phone(name):
        page = device(language="ru")
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(server.url("join-lesson", lesson.code))
        screenshot(page, "class-phone-names")
        return tap_name(page, name)

    def press_next(wall_shows, name):
        desk.locator("#next").tap()
        settle(desk)
        expect(wall.get_by_text(wall_shows).first).to_be_attached()
        look(name)

    def look(name):
        screenshot(wall, f"class-wall-{name}")
        screenshot(desk, f"class-desk-{name}")
        assert_fits(desk)
        assert wall.locator(".wall-content").evaluate("e => e.scrollHeight <= e.clientHeight + 1")

    # 23 come on time, one comes late and four are absent.
    classmates = Classmates(lesson, NAMES[:20])
    shared = new_phone(NAMES[20])
    shared.get_by_role("link", name="Нас двое").tap()
    tap_name(shared, NAMES[21])
    dropout = new_phone(NAMES[22])
    expect(wall.locator(".joined-names li")).to_have_count(23)
    look("join")
    assert_accessible(desk)

    press_next("Меня никто не обыграет", "vote")
    classmates.vote()
    dropout.locator("[data-choice=luck]").tap()
    expect(wall.get_by_text("21 из 23")).to_be_visible()

    press_next("Играет кубик", "dice")
    shared.get_by_role("button", name="Бросить кубик").tap()
    expect(shared.locator("[data-part=rolled]")).not_to_be_empty()
    classmates.play(skill=0)

    press_next("Дальше бросает компьютер", "rolls")
    press_next("8 камней", "play")
    assert Match.objects.filter(dice=False).count() == 12
    expect(banner(dropout)).to_be_visible()
    open_options(dropout)
    dropout.get_by_role("button", name="Выйти").tap()
    expect(dropout.get_by_text("Как тебя зовут?")).to_be_visible()
    assert Match.objects.filter(status="unfinished", dice=False).count() == 1
    late = new_phone(NAMES[23])
    expect(late.get_by_text("Ты играешь с компьютером")).to_be_visible()
    play_to_the_end([late], take_most)
    play_to_the_end([shared], take_most)
    classmates.play(skill=0.5)
    open_options(late)
    late.get_by_role("button", name="Выйти").tap()
    expect(late.get_by_text("Как тебя зовут?")).to_be_visible()
    look("played")

    paper = desk.context.new_page()
    paper.goto(server.url("lesson-paper", lesson.pk))
    typed = {"first": NAMES[0], "second": NAMES[1], "positions": "9", "winner": "2"}
    for field, text in typed.items():
        paper.locator(f"[name={field}]").first.fill(text)
    paper.locator("#grid button.primary").tap()
    expect(paper.locator(".notice.success")).to_be_visible()
    paper.close()

    press_next("Бери от одного до пяти", "longer")
    classmates.play(skill=0.9)
    press_next("Обыграй идеальный компьютер", "challenge")
    classmates.take_challenge(skill=0)
    press_next("выигрывает ли первый игрок?", "starts")
    press_next("Для вывода нужно", "verdict")
    press_next("Кто как играет?", "ways")
    press_next("Часто ли побеждал тот, кому досталось столько камней?", "guess")
    while "Игра" not in desk.locator("#next").inner_text():
        press_next("", "explain")
    press_next("12 камней", "after")
    classmates.play(skill=0.95)
    press_next("Обыграй идеальный компьютер", "challenge-again")
    classmates.take_challenge(skill=1)
    shared.locator("[data-seat=first]").tap()
    for _move in range(4):
        expect(shared.locator(".board.active")).to_be_visible()
        tap_move(shared, heaps := board_heaps(shared), leave_sixes(heaps))
    expect(wall.locator(".big-count b")).to_have_text("21")
    press_next("Так это случайность?", "vote-again")
    classmates.vote()
    shared.locator("[data-choice=second]").first.tap()
    expect(wall.get_by_text("21 из 22")).to_be_visible()
    press_next("По победам и ходам вместе", "verdict-again")
    press_next("Кто обыграл", "challengers")
    expect(wall.locator(".big-count b").last).to_have_text("21")
    press_next("После объяснения результаты", "starts-again")
    press_next("Кто как играет?", "ways-again")
    press_next("Что изменилось?", "change")
    press_next("Дополнение до 6", "conclusion")
    desk.locator("#finish").tap()
    expect(wall.get_by_text("Урок окончен")).to_be_visible()

    desk.goto(server.url("analytics", lesson.pk))
    *parts, total = (int(text) for text in desk.locator("#totals td").all_inner_texts())
    games = list(Match.objects.filter(dice=False))
    between_pupils = [game for game in games if not game.computer]
    finished = sum(game.status == "finished" for game in between_pupils)
    assert sum(parts) == total == Match.objects.count()
    assert parts[:3] == [finished, len(between_pupils) - finished, len(games) - len(between_pupils)]
    assert min(parts[:3]) > 0
    assert {game.source for game in games} == {"live", "shared", "paper"}
    assert len({pupil for game in games for pupil in game.pupil_ids}) == 24
