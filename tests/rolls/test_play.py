"""The server rolls once for each move, whatever a pupil does."""

import json

import pytest
from django.urls import reverse

from experiments.joining.services import join, share_device
from experiments.models import Match
from experiments.play.services import challenges, moves, pairing
from experiments.play.services.moves import MoveRequest, play_moves
from nimclass.records import read_records, records_csv
from nimclass.rules import Seat
from tests.classroom import (
    fresh,
    join_all,
    lesson_records,
    let_computer_move,
    match_of,
    move,
    open_lesson,
    play_out,
    screen_of,
    seated,
    start_round,
)

PLIES = 12  # so many rolls are never the same by luck


def playing(teacher, *names, **fields):
    lesson = open_lesson(teacher, "roll-and-take", **{"starts": [[60]], **fields})
    pupils = join_all(lesson, *names)
    start_round(lesson)
    return lesson, *pupils


def board(pupil):
    return screen_of(fresh(pupil))["match"]["board"]


def rolls_met(pupil, plies=PLIES):
    """Takes one stone at a time, and gives the rolls that the pupils' boards showed."""
    met = []
    for _move in range(plies):
        let_computer_move(match_of(pupil))
        match, shown = match_of(pupil), board(pupil)
        mover = seated(match)[match.ply % 2]
        met.append(shown["roll"])
        assert shown["offers"][0]["amounts"] == [[[1, min(shown["roll"], match.heaps[0])]]]
        assert move(mover.host or mover, [match.heaps[0] - 1]).result == "saved"
    return met


def test_both_see_one_roll_and_the_log_and_the_export_keep_it(teacher):
    lesson, anna, boris = playing(teacher, "Anna", "Boris")
    assert board(anna) == board(boris) == board(anna)
    met = rolls_met(anna)
    assert len(set(met)) > 2
    assert board(boris)["rolled"] == str(met[-1])
    (record,) = read_records(records_csv(lesson_records(lesson)))
    assert record.rolls == " ".join(map(str, met))
    assert match_of(anna).seed not in json.dumps(screen_of(fresh(anna)))


def test_a_move_cannot_bring_its_own_roll_or_come_twice(teacher):
    _lesson, anna, _boris = playing(teacher, "Anna", "Boris")
    while (roll := board(anna)["roll"]) == 6:
        rolls_met(anna, 1)
    match = match_of(anna)
    mover, stones = seated(match)[match.ply % 2], match.heaps[0]

    def send(taken):
        request = MoveRequest(mover, match.pk, match.version, [stones - taken], operation="6")
        return play_moves([request._replace(operation="" if taken == 1 else "6")])[0]

    refused = send(roll + 1)
    assert (refused.result, refused.board["roll"]) == ("illegal", roll)
    saved, again = send(1), send(1)
    assert (saved.result, again.result, again.board) == ("saved", "repeated", saved.board)


def test_an_undo_gives_neither_player_a_new_roll(teacher):
    lesson = open_lesson(teacher, "roll-and-take", starts=[[90]])
    anna = join(lesson, "Anna")
    share_device(anna, "Boris")
    start_round(lesson)
    for _ply in range(PLIES):
        own, stones = board(anna)["roll"], board(anna)["heaps"][0]
        others = move(fresh(anna), [stones - own]).board["roll"]
        moves.undo(fresh(anna), match_of(anna).pk, match_of(anna).version)
        assert (board(anna)["heaps"], board(anna)["roll"]) == ([stones], own)
        assert move(fresh(anna), [stones - 1]).board["roll"] == others


@pytest.mark.parametrize("new_partner", [False, True])
def test_a_stopped_game_is_played_again_with_its_rolls(teacher, monkeypatch, new_partner):
    monkeypatch.setattr(pairing, "WAIT_FOR_PARTNER", pairing.timedelta())
    lesson, anna, boris = playing(teacher, "Anna", "Boris")
    met, stopped = rolls_met(anna), match_of(anna)
    pairing.give_up(fresh(anna), stopped.pk)
    if new_partner:
        pairing.leave_table(fresh(anna))
        pairing.leave_table(fresh(boris))
        join(lesson, "Vera")
        lesson.attendances.exclude(pk__in=[anna.pk, boris.pk]).update(
            waiting_since=lesson.active_at
        )
    pairing.next_game(fresh(anna))
    assert (match_of(anna).pair_number != stopped.pair_number) == new_partner
    assert rolls_met(anna) == met


def test_a_finished_game_is_followed_by_new_rolls(teacher):
    _lesson, anna, _boris = playing(teacher, "Anna", "Boris", starts=[[PLIES]])
    met = rolls_met(anna)
    assert board(anna)["roll"] == 0
    pairing.next_game(fresh(anna))
    assert rolls_met(anna) != met


def test_a_challenger_who_quits_gets_the_same_rolls_from_the_other_seat(teacher):
    _lesson, anna = playing(teacher, "Anna", kind="challenge", starts=[[120]])
    met = []
    for seat in Seat:
        challenges.take_challenge(fresh(anna), seat)
        met.append(rolls_met(anna))
        pairing.give_up(fresh(anna), match_of(anna).pk)
    assert met[0] == met[1]


def test_the_computer_and_the_die_obey_their_rolls(teacher):
    lesson, anna = playing(teacher, "Anna", starts=[[30]])
    play_out(match_of(anna))
    rolled, boris = playing(teacher, "Boris", starts=[[30]], kind="dice")
    while (match := match_of(boris)).in_play:
        let_computer_move(match) if match.turn is match.computer else move(boris, None)
    for each in (lesson, rolled):
        assert read_records(records_csv(lesson_records(each)))[0].winner


def exchange(post, plies=PLIES):
    """Takes one stone a turn on a board that the page keeps; gives each answer."""
    answers = [post([])]
    while len(answers) < plies and answers[-1]["roll"]:
        boards = answers[-1]["boards"]
        answers.append(post([*boards[1:], [boards[-1][0] - 1]]))
    return answers


def own_rolls(answers):
    return [answer["roll"] for answer in answers]


def test_practice_keeps_its_rolls_and_ends_in_a_replay(client, db):
    def player(rolls, query="heaps=120"):
        url = f"{reverse('practice', args=['roll-and-take'])}?{query}"
        return lambda made: client.post(url, {"moves": json.dumps(made), "rolls": rolls}).json()

    first, again, other = (own_rolls(exchange(player(rolls))) for rolls in "aab")
    assert first == again != other
    assert (
        "showed only"
        in player(next(r for r in "abcdefgh" if player(r)([])["roll"] < 6))([[114]])["error"]
    )
    answers = exchange(player("a", "heaps=9&hints=on&level=perfect"))
    assert "probability of winning" in answers[0]["hint"]["advice"]
    assert "Roll: " in answers[-1]["replay"]


def test_a_volunteer_gets_the_same_rolls_until_a_game_is_finished(teacher, desk):
    lesson = open_lesson(teacher, "roll-and-take", kind="challenge")
    url = reverse("wall-board", args=[lesson.pk, lesson.rounds.get().pk])

    def volunteer(number, seat="first"):
        game = {"game": f"g{number:016}", "seat": seat, "heaps": 120, "rolls": number}
        return lambda made: desk.post(url, game | {"moves": json.dumps(made)}).json()

    stopped = exchange(volunteer(1))
    assert volunteer(1)([]) == stopped[-1]
    finished = exchange(volunteer(2, "second"), 120)
    assert own_rolls(finished)[:PLIES] == own_rolls(stopped)
    assert own_rolls(exchange(volunteer(3))) != own_rolls(stopped)
    assert volunteer(2, "second")([])["operations"] == finished[-1]["operations"]
    stored = read_records(records_csv(lesson_records(lesson)))[1]
    assert stored.rolls.split() == finished[-1]["operations"]
    assert Match.objects.count() == 3
