import pytest

from experiments.joining import services as joining
from experiments.lessons.services import lessons, steps
from experiments.models import Match
from experiments.play.selectors.challenges import challenge_result
from experiments.play.services import pairing
from experiments.play.services.challenges import set_hints, take_challenge
from nimclass.rules import Seat, builtin_cards
from tests.classroom import (
    fresh,
    join_all,
    let_computer_move,
    match_of,
    move,
    play_out,
    start_round,
)

TAKE_FIVE = builtin_cards()["take-five"]
RUNGS = [(13,), (18,)]


@pytest.fixture
def ladder(empty_lesson):
    return lessons.add_round(empty_lesson, TAKE_FIVE, RUNGS, "after", kind="challenge")


def attempt(pupil, seat):
    """Takes the challenge, leaving a multiple of six whenever that is possible."""
    take_challenge(fresh(pupil), Seat(seat))
    let_computer_move(match_of(pupil))
    while (match := match_of(pupil)).in_play:
        (stones,) = match.heaps
        assert move(pupil, [stones - (stones % 6 or 1)]).result == "saved"
    return match


def test_a_win_leads_up_the_ladder_and_a_loss_to_another_try(empty_lesson, ladder):
    anna, boris, vera, _idle = join_all(empty_lesson, "Anna", "Boris", "Vera", "Gleb")
    start_round(empty_lesson)
    pairing.catch_up(fresh(anna))
    assert not Match.objects.exists()
    games = [attempt(anna, seat) for seat in ("first", "first", "second", "second")]
    assert [game.start for game in games] == [[13], [18], [18], [18]]
    assert [game.winner != game.computer for game in games] == [True, False, True, True]
    assert {(game.challenge, game.computer_level) for game in games} == {(True, "perfect")}
    attempt(boris, "second")
    attempt(boris, "first")
    take_challenge(fresh(vera), Seat.FIRST)
    take_challenge(fresh(vera), Seat.SECOND)
    steps.end_round(empty_lesson)
    assert Match.objects.get(first=vera.pupil).status == "unfinished"
    assert Match.objects.count() == 7
    result = challenge_result(ladder)
    assert (result.took_part, result.first_try, result.beat) == (3, 1, 2)
    assert result.rungs == [((13,), 2), ((18,), 1)]


def test_two_on_one_device_take_turns_on_ladders_of_their_own(empty_lesson, ladder):
    (host,) = join_all(empty_lesson, "Anna")
    guest = joining.share_device(host, "Boris")
    start_round(empty_lesson)
    games = [attempt(host, seat) for seat in ("first", "second", "second", "first")]
    assert [game.pupil_ids for game in games] == [[host.pupil_id], [guest.pupil_id]] * 2
    assert [game.start for game in games] == [[13], [13], [18], [13]]


def test_hints_begin_with_the_next_game_and_count_nowhere(empty_lesson, ladder):
    (anna,) = join_all(empty_lesson, "Anna")
    start_round(empty_lesson)
    take_challenge(fresh(anna), Seat.SECOND)
    set_hints(anna, True)
    assert not attempt(anna, "second").hints
    assert attempt(anna, "first").hints
    assert attempt(anna, "second").start == [18]
    assert challenge_result(ladder).beat == 0
    set_hints(anna, False)
    assert attempt(anna, "first").start == [13]


@pytest.mark.parametrize("stage", ["before", "after"])
def test_fast_finishers_begin_the_ladder_only_after_the_explanation(empty_lesson, stage):
    lessons.add_round(empty_lesson, TAKE_FIVE, [(3,)], stage, games_per_pair=1)
    ladder = lessons.add_round(empty_lesson, TAKE_FIVE, RUNGS, stage, kind="challenge")
    anna, _boris = join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)
    play_out(match_of(anna))
    assert attempt(anna, "first").challenge == (stage == "after")
    start_round(empty_lesson, 2)
    assert attempt(anna, "first").start == ([18] if stage == "after" else [13])
    assert challenge_result(ladder).first_try == 1


def test_a_fast_finishers_first_try_goes_on_when_the_challenge_opens(empty_lesson):
    lessons.add_round(empty_lesson, TAKE_FIVE, [(3,)], "after", games_per_pair=1)
    ladder = lessons.add_round(empty_lesson, TAKE_FIVE, RUNGS, "after", kind="challenge")
    anna, _boris = join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)
    play_out(match_of(anna))
    take_challenge(fresh(anna), Seat.FIRST)
    move(anna, [12])
    begun = match_of(anna)
    start_round(empty_lesson, 2)
    assert attempt(anna, "second") == begun
    assert challenge_result(ladder).first_try == 1


def test_a_round_from_home_does_not_part_fast_finishers_from_their_ladder(empty_lesson):
    lessons.add_round(empty_lesson, TAKE_FIVE, [(3,)], "after", games_per_pair=1)
    at_home = {"kind": "challenge", "from_home": True, "state": "ended"}
    lessons.add_round(empty_lesson, TAKE_FIVE, RUNGS, "after", **at_home)
    ladder = lessons.add_round(empty_lesson, TAKE_FIVE, RUNGS, "after", kind="challenge")
    anna, _boris = join_all(empty_lesson, "Anna", "Boris")
    start_round(empty_lesson)
    play_out(match_of(anna))
    attempt(anna, "first")
    assert challenge_result(ladder).first_try == 1
