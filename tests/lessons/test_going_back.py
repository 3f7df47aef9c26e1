"""Back undoes Next."""

import pytest
from django.urls import reverse

from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.services import lessons, steps
from experiments.models import Match, Reveal, Step
from experiments.play.selectors.challenges import challenge_result
from experiments.play.services import votes
from experiments.play.services.challenges import set_hints, take_challenge
from experiments.play.services.devices import leave
from nimclass.rules import Seat, builtin_cards
from tests import classroom
from tests.classroom import fresh, go_next, join_all, match_of, move, open_lesson, play_out


def press(desk, lesson, button):
    classroom.press(desk, lesson, button)
    return lesson.step, lesson.round and lesson.round.number, lesson.slide, lesson.reveal


def test_a_round_in_which_nobody_moved_leaves_no_trace(desk, lesson, pair):
    press(desk, lesson, "back")
    assert (Match.objects.count(), lesson.rounds.first().state) == (0, "planned")
    assert press(desk, lesson, "next")[:2] == (Step.PLAY, 1)
    assert match_of(pair[0]).in_play


def test_a_game_in_play_goes_on_after_a_slip_in_either_direction(desk, lesson, pair):
    move(pair[0], [2, 2, 1])
    for slip, remedy, heaps in (("next", "back", [2, 2, 0]), ("back", "next", [2, 1, 0])):
        press(desk, lesson, slip)
        assert press(desk, lesson, remedy)[:2] == (Step.PLAY, 1)
        assert move(pair[Match.objects.get().ply % 2], heaps).result == "saved"
    assert Match.objects.get().ply == 3


def test_a_game_that_a_pupil_left_is_not_revived(desk, lesson, pair):
    move(pair[0], [2, 2, 1])
    leave(fresh(pair[1]))
    press(desk, lesson, "next")
    press(desk, lesson, "back")
    assert Match.objects.get().status == "unfinished"


def test_back_retraces_every_slide_and_closes_what_next_opened(desk, lesson, pair):
    forward = [press(desk, lesson, "next")]
    while Classroom(lesson).next:
        forward.append(press(desk, lesson, "next"))
    assert {reveal for *_place, reveal in forward} == set(Reveal)
    assert [press(desk, lesson, "back") for _place in forward[1:]] == forward[-2::-1]


def test_finishing_before_the_explanation_warns_that_it_opens_the_theory(desk, lesson):
    page, warning = reverse("lesson", args=[lesson.pk]), "lets pupils read how to win"
    assert warning in desk.get(page).text
    steps.go_to(lesson, Step.EXPLAIN, lesson.rounds.last())
    assert warning not in desk.get(page).text


def test_the_wall_never_counts_more_votes_than_voters(desk, teacher):
    lesson = open_lesson(teacher, vote=True)
    anna, _boris, _vera = join_all(lesson, "Anna", "Boris", "Vera")
    go_next(lesson)
    votes.vote(fresh(anna), "luck")
    leave(fresh(anna))
    assert "Voted: 1 of 3" in desk.get(reverse("projector", args=[lesson.pk])).text


def test_a_pause_and_the_games_outlast_a_switch_to_matches_and_back(lesson, pair):
    move(pair[0], [2, 2, 1])
    steps.set_paused(lesson, True)
    for no_phones in (True, False):
        steps.set_no_phones(lesson, no_phones)
        assert lesson.rounds.first().state == "paused"
    assert (match_of(pair[1]).in_play, match_of(pair[1]).heaps) == (True, [2, 2, 1])


def test_back_undoes_one_more_quick_round(desk, lesson, pair):
    for _slide in ("second round", "seats", "verdict"):
        at_the_verdict = press(desk, lesson, "next")
    rounds = list(lesson.rounds.values_list("pk", "number"))
    desk.post(reverse("one-more-round", args=[lesson.pk]))
    assert match_of(pair[0]).round.extra
    assert press(desk, lesson, "back") == at_the_verdict
    assert list(lesson.rounds.values_list("pk", "number")) == rounds


def test_next_and_back_around_one_more_round_return_to_its_games(desk, lesson, pair):
    lessons.add_round(lesson, builtin_cards()["take-five"], [(9,)], kind="challenge")
    steps.go_to(lesson, Step.LOOK, lesson.rounds.last(), "verdict")
    desk.post(reverse("one-more-round", args=[lesson.pk]))
    game = match_of(pair[0])
    assert press(desk, lesson, "next")[0] == Step.LOOK
    press(desk, lesson, "back")
    assert (lesson.round, match_of(pair[0]), match_of(pair[0]).in_play) == (game.round, game, True)


def test_back_keeps_a_pause_and_undoes_the_end_of_a_round(desk, lesson, pair):
    steps.set_paused(lesson, True)
    steps.end_round(lesson)
    press(desk, lesson, "next")
    states = []
    for _press in range(2):
        assert press(desk, lesson, "back")[:2] == (Step.PLAY, 1)
        states.append(lesson.round.state)
    assert (states, match_of(pair[0]).in_play) == (["ended", "paused"], True)


@pytest.mark.parametrize("begins_early", [True, False])
def test_back_from_the_challenge_spoils_no_first_try(desk, teacher, begins_early):
    lesson = open_lesson(teacher, "take-five", starts=[(6,)], stage="after", games_per_pair=1)
    ladder = lessons.add_round(lesson, lesson.rounds.get().card, [(7,)], "after", kind="challenge")
    anna, _boris = join_all(lesson, "Anna", "Boris")
    press(desk, lesson, "next")
    play_out(match_of(anna))
    for action in ("challenge", "next") if begins_early else ("next", "challenge"):
        take_challenge(fresh(anna), Seat.FIRST) if action == "challenge" else go_next(lesson)
    move(fresh(anna), [6])
    press(desk, lesson, "back")
    assert move(fresh(anna), [0]).result == "saved"
    assert challenge_result(ladder).first_try == 1


def test_a_winner_who_leaves_or_gets_hints_stays_in_the_total(desk, teacher):
    lesson = open_lesson(teacher, "take-five", starts=[(3,)], kind="challenge")
    pupils = join_all(lesson, "Anna", "Boris", "Vera")
    go_next(lesson)
    for pupil in pupils[:2]:
        take_challenge(fresh(pupil), Seat.FIRST)
        move(fresh(pupil), [0])
    leave(fresh(pupils[0]))
    set_hints(pupils[1], True)
    assert "<b>2</b> of 3" in desk.get(reverse("projector", args=[lesson.pk])).text
