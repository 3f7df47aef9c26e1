"""What a phone shows at each step, and its vote."""

import re

import pytest
from django.urls import reverse

from experiments.joining import services as joining
from experiments.lessons.services import lessons, steps
from experiments.models import Match, Prediction, Reveal, Step
from experiments.play.services import pairing
from experiments.play.services.challenges import take_challenge
from experiments.play.services.votes import vote
from nimclass.rules import Seat, builtin_cards
from tests.classroom import (
    fresh,
    join_all,
    match_of,
    open_lesson,
    play_out,
    pupil_client,
    screen_of,
    start_round,
)
from tests.matches.played_lesson import played_lesson


def shown(attendance):
    return pupil_client(attendance).get("/play/screen/").text


@pytest.fixture
def voting(teacher):
    lesson = open_lesson(teacher, vote=True)
    steps.go_to(lesson, Step.VOTE, lesson.rounds.get())
    return lesson


def test_going_back_after_the_results_does_not_reopen_the_vote(voting):
    anna, boris = join_all(voting, "Anna", "Boris")
    assert vote(fresh(anna), "luck")
    start_round(voting)
    play_out(match_of(anna))
    for step in (Step.LOOK, Step.PLAY, Step.VOTE):
        steps.go_to(voting, step, voting.round)
    assert not vote(fresh(anna), "second", voting.round_id)
    assert not vote(fresh(boris), "second", voting.round_id)
    assert Prediction.objects.get().choice == "luck"
    assert "The vote is closed" in shown(anna)


def test_a_delayed_vote_counts_during_its_round_but_changes_none(voting):
    anna, boris = join_all(voting, "Anna", "Boris")
    start_round(voting)
    assert vote(fresh(anna), "first", voting.round_id)
    assert vote(fresh(anna), "first", voting.round_id)
    assert not vote(fresh(anna), "second", voting.round_id)
    steps.go_to(voting, Step.LOOK, voting.round)
    assert not vote(fresh(boris), "second", voting.round_id)
    assert Prediction.objects.get().choice == "first"


@pytest.mark.parametrize("step", [Step.LOOK, Step.EXPLAIN])
def test_nothing_leads_away_while_the_wall_teaches(lesson, pair, step):
    steps.go_to(lesson, step, lesson.round)
    page = shown(pair[0])
    assert "Eyes up!" in page
    assert not re.search(r"<(a|button|form)\b", page)


def test_what_changed_shows_the_loser_the_slip(teacher):
    played = played_lesson(teacher)
    steps.go_to(played.lesson, Step.COMPARE, played.round)
    assert "slipped" not in shown(played.boris)
    for step in (Step.EXPLAIN, Step.COMPARE):
        steps.go_to(played.lesson, step, played.round)
    assert "(1, 3) → (1, 2). Leaving (1, 1) would have won." in shown(played.boris)
    assert "slipped" not in shown(played.anna)


@pytest.mark.parametrize(
    ("stage", "seat", "said"),
    [
        ("after", Seat.FIRST, "(8) → (7). Leaving (6) would have won."),
        ("after", Seat.SECOND, "from here, the first player wins."),
        ("before", Seat.FIRST, None),
    ],
)
def test_a_lost_challenge_is_explained_only_after_the_explanation(empty_lesson, stage, seat, said):
    lessons.add_round(empty_lesson, builtin_cards()["take-five"], [(8,)], stage, kind="challenge")
    (anna,) = join_all(empty_lesson, "Anna")
    start_round(empty_lesson)
    take_challenge(fresh(anna), seat)
    play_out(match_of(anna))
    page = shown(anna)
    assert "Try again" in page
    assert said in page if said else "notice" not in page


def test_the_explorer_cannot_choose_a_pupils_seat(empty_lesson):
    lessons.add_round(empty_lesson, builtin_cards()["nim"], [], "after", kind="challenge")
    (anna,) = join_all(empty_lesson, "Anna")
    start_round(empty_lesson)
    steps.set_reveal(empty_lesson, Reveal.METHOD)
    assert pupil_client(anna).get(reverse("game", args=["nim"])).status_code == 403
    steps.end_round(empty_lesson)
    assert pupil_client(anna).get(reverse("game", args=["nim"])).status_code == 200


@pytest.mark.parametrize(
    ("stop", "reason"),
    [
        (lambda pupil: pairing.give_up(pupil, pupil.match_id), "gave_up"),
        (pairing.stop_game_of, "teacher"),
        (pairing.leave_table, "left"),
    ],
)
def test_the_partner_learns_why_a_game_was_stopped(pair, stop, reason):
    stop(fresh(pair[0]))
    assert screen_of(fresh(pair[1]))["match"]["board"]["stop"] == reason


def test_a_round_is_not_resumed_for_a_pupil_who_now_shares_a_device(lesson, pair):
    play_out(match_of(pair[0]))
    steps.go_to(lesson, Step.LOOK, lesson.round)
    guest = joining.share_device(fresh(pair[0]), "Dina")
    start_round(lesson)
    pairing.catch_up(fresh(pair[0]))
    assert set(Match.objects.last().pupil_ids) == {pair[0].pupil_id, guest.pupil_id}
