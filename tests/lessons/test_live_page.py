from playwright.sync_api import expect

from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.selectors.progress import Progress
from experiments.models import Lesson, Match, Round
from experiments.play.services import challenges, pairing
from nimclass.rules import Seat
from tests.browser.support import screenshot, settle
from tests.classroom import fresh, join_all, match_of, open_lesson, play_out, start_round


def progress(lesson):
    return Classroom(Lesson.objects.get(pk=lesson.pk)).progress


def test_progress_counts_games_and_pairs_up_to_the_last_game(teacher):
    lesson = open_lesson(teacher, games_per_pair=2)
    pupils = join_all(lesson, "Anna", "Boris", "Vera", "Gleb")
    start_round(lesson)
    anna = pupils[0]
    other = next(each for each in pupils if match_of(each) != match_of(anna))
    seen = [progress(lesson)]
    for pupil in (anna, anna, other, other):
        play_out(match_of(pupil))
        pairing.next_game(fresh(pupil))
        seen.append(progress(lesson))
    assert [(each.game, each.done, each.total, each.percent) for each in seen] == [
        (1, 0, 2, 0),
        (1, 0, 2, 25),
        (1, 1, 2, 50),
        (2, 1, 2, 75),
        (2, 2, 2, 100),
    ]


def test_the_odd_pupil_is_a_pair_and_a_stopped_game_is_no_progress(lesson):
    anna, *_others = join_all(lesson, "Anna", "Boris", "Vera")
    start_round(lesson)
    pairing.stop_game_of(fresh(anna))
    assert progress(lesson) == Progress(game=1, games=2, done=0, total=2, percent=0)


def test_a_challenge_counts_pupils(teacher):
    lesson = open_lesson(teacher, kind=Round.Kind.CHALLENGE)
    anna, *_others = join_all(lesson, "Anna", "Boris", "Vera", "Gleb")
    start_round(lesson)
    challenges.take_challenge(fresh(anna), Seat.FIRST)
    Match.objects.update(status="finished", winner="second")
    assert progress(lesson) == Progress(game=1, games=1, done=1, total=4, percent=25)


def test_commands_leave_the_teacher_where_they_were(teacher_page, server, lesson):
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson)
    page = teacher_page
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(server.url("lesson", lesson.pk))
    expect(page.get_by_text("Pairs done: 0 of 1")).to_be_visible()

    page.get_by_role("button", name="Show aliases").focus()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Show names")).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0

    # The list goes on while a row is open and being typed in.
    row = page.locator(f"#pupil-{anna.pk}")
    row.locator("summary").click()
    row.get_by_label("Name").fill("Ann")
    join_all(lesson, "Vera")
    expect(page.locator("summary", has_text="Vera")).to_be_visible()
    page.keyboard.type("ette")

    # The reply is lost, and the page asks again.
    def lose_reply(route):
        local = route.request.url.replace("nimclass.test", "127.0.0.1")
        headers = {**route.request.all_headers(), "origin": local.split("/lessons")[0]}
        assert route.fetch(url=local, headers=headers, max_redirects=0).status == 302
        route.abort()

    page.route(server.url("lesson-pupil", lesson.pk, anna.pk), lose_reply, times=1)
    page.keyboard.press("Enter")
    expect(row.locator("summary")).to_contain_text("Annette")
    settle(page)

    row.get_by_label("Name").fill(" ")
    page.keyboard.press("Enter")
    expect(page.locator(".messages .error")).to_be_in_viewport()
    screenshot(page, "live-refusal", full_page=False)


def test_a_double_tap_of_next_skips_nothing(teacher_page, server, lesson):
    start_round(lesson)
    page = teacher_page
    page.goto(server.url("projector", lesson.pk))
    page.locator("#next").dblclick()
    settle(page)
    assert Lesson.objects.get().round.number == 2
