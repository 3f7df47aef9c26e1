from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from experiments.lessons.selectors.agenda import agenda_of
from experiments.lessons.services import lessons, steps
from experiments.models import Lesson, Match, Move, Prediction, Pupil, Reveal, Step
from experiments.play.services import votes
from nimclass.rules import builtin_cards
from tests.classroom import (
    fresh,
    go_next,
    join_all,
    match_of,
    open_lesson,
    play_out,
    pupil_client,
    screen_of,
    start_round,
)

ROUND = {"game": "take-five", "stage": "before", "games_per_pair": 2, "computer_level": "good"}


def press(desk, lesson, **form):
    desk.post(reverse("lesson-command", args=[lesson.pk]), form)
    lesson.refresh_from_db()


def page(desk, route, lesson):
    return desk.get(reverse(route, args=[lesson.pk])).text


def test_next_walks_the_agenda_and_reveals_in_two_steps(teacher):
    lesson = open_lesson(teacher, "nim", vote=True)
    lessons.add_round(lesson, builtin_cards()["nim"], stage="after")
    lessons.add_round(lesson, builtin_cards()["wythoff"])
    walked = []
    while not lesson.closed:
        walked.append((lesson.step, lesson.reveal))
        go_next(lesson)
    before = [("play", 0), ("look", 1), ("conjecture", 1), ("explain", 2)]
    after = [("play", 2), ("revote", 2), ("compare", 2)]
    assert walked == [("join", 0), ("vote", 0), *before, *after, *before]


def test_a_double_click_on_next_starts_the_round_once(desk, lesson):
    join_all(lesson, "Anna", "Boris")
    for _click in range(2):
        press(desk, lesson, step=agenda_of(lesson.rounds.all())[1].key)
    assert Match.objects.get().in_play


def test_a_vote_can_change_until_the_round_starts(teacher):
    lesson = open_lesson(teacher, vote=True)
    (anna,) = join_all(lesson, "Anna")
    go_next(lesson)
    votes.vote(fresh(anna), "luck")
    votes.vote(fresh(anna), "first")
    go_next(lesson)
    votes.vote(fresh(anna), "second")
    assert Prediction.objects.get().choice == "first"


def test_the_mirrored_pages_show_no_theory_unasked(desk, lesson, pair):
    play_out(match_of(pair[0]))
    for route in ("lesson", "projector"):
        assert "Perfect play" not in page(desk, route, lesson)
    steps.go_to(lesson, Step.LOOK, lesson.rounds.last())
    assert "Perfect play" in page(desk, "projector", lesson)
    press(desk, lesson, do="hide")
    assert "Perfect play" not in page(desk, "projector", lesson)


def test_the_projector_can_show_aliases(desk, lesson):
    (anna,) = join_all(lesson, "Anna")
    press(desk, lesson, do="aliases")
    wall = page(desk, "projector", lesson)
    assert ("Fox" in wall, "Anna" in wall) == (True, False)
    assert "Fox" in pupil_client(anna).get("/play/").text


def test_theory_is_closed_to_pupils_and_visitors_until_the_method(desk, lesson, pair):
    def statuses():
        clients = (desk, pupil_client(pair[0]), Client())
        return [client.get(reverse("game", args=["nim"])).status_code for client in clients]

    steps.set_reveal(lesson, Reveal.RESULTS)
    assert statuses() == [200, 403, 403]
    press(desk, lesson, do="reveal-method")
    assert statuses() == [200, 200, 200]
    press(desk, lesson, do="hide")
    Lesson.objects.update(active_at=timezone.now() - timedelta(days=1))
    assert statuses() == [200, 403, 200]


def test_the_teacher_sees_who_is_stuck_or_offline(desk, lesson, pair):
    assert "over a minute" not in page(desk, "lesson", lesson)
    long_ago = timezone.now() - timedelta(minutes=2)
    Match.objects.update(changed_at=long_ago)
    lesson.attendances.update(online_until=long_ago)
    live = page(desk, "lesson", lesson)
    assert "No move for over a minute" in live
    assert live.count(">offline<") == 4


def test_rounds_are_added_reordered_and_deleted(desk, lesson):
    desk.post(reverse("round-new", args=[lesson.pk]), {**ROUND, "starts": "7; 9"})
    added = lesson.rounds.last()
    desk.post(reverse("round-command", args=[lesson.pk, added.pk]), {"do": "up"})
    first = lesson.rounds.first()
    desk.post(reverse("round-command", args=[lesson.pk, first.pk]), {"do": "delete"})
    assert [(r.number, r.starts) for r in lesson.rounds.all()] == [(1, [(7,), (9,)]), (2, [(50,)])]
    assert 'value="7; 9"' in desk.get(reverse("round-edit", args=[lesson.pk, added.pk])).text


@pytest.mark.parametrize(("starts", "reason"), [("2000", "too large"), ("seven", "seven")])
def test_a_bad_start_is_refused_and_kept_in_the_form(desk, lesson, starts, reason):
    text = desk.post(reverse("round-new", args=[lesson.pk]), {**ROUND, "starts": starts}).text
    assert reason in text
    assert f'value="{starts}"' in text
    assert lesson.rounds.count() == 2


def test_a_played_round_cannot_be_changed(desk, lesson, pair):
    steps.end_round(lesson)
    ids = [lesson.pk, lesson.round_id]
    assert "has been played" in desk.post(reverse("round-edit", args=ids), ROUND).text
    desk.post(reverse("round-command", args=ids), {"do": "delete"})
    assert lesson.rounds.first().card.slug == "three-two-one"


def test_a_class_is_deleted_for_good(desk, lesson, pair):
    play_out(match_of(pair[0]))
    desk.post(reverse("class-delete", args=[lesson.school_class_id]))
    assert [model.objects.count() for model in (Lesson, Pupil, Match, Move)] == [0, 0, 0, 0]


def explorer_status(attendance):
    return pupil_client(attendance).get(reverse("game", args=["nim"])).status_code


def test_the_explorer_gives_no_hints_in_a_game_after_the_explanation(teacher):
    lesson = open_lesson(teacher, stage="after")
    anna, _boris = join_all(lesson, "Anna", "Boris")
    steps.set_reveal(lesson, Reveal.METHOD)
    start_round(lesson)
    assert explorer_status(anna) == 403
    play_out(match_of(anna))
    assert explorer_status(anna) == 200


def test_after_a_lesson_only_their_own_next_one_closes_the_theory(teacher, lesson, pair):
    steps.close_lesson(lesson)
    open_lesson(teacher, class_name="9A")
    assert explorer_status(pair[0]) == 200
    open_lesson(teacher)
    assert explorer_status(pair[0]) == 403


def test_changing_the_game_during_a_vote_starts_the_vote_again(desk, teacher):
    lesson = open_lesson(teacher, vote=True)
    anna, boris = join_all(lesson, "Anna", "Boris")
    go_next(lesson)
    votes.vote(fresh(anna), "luck")
    shown = screen_of(fresh(boris))["key"]
    desk.post(reverse("round-edit", args=[lesson.pk, lesson.round_id]), {**ROUND, "vote": "on"})
    assert not Prediction.objects.exists()
    assert screen_of(fresh(boris))["key"] != shown
