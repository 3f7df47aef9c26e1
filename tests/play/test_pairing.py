from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from experiments.lessons.services import lessons, steps
from experiments.models import Attendance, Lesson, Match, Reveal
from experiments.play.services import devices, matchmaking, pairing, presence
from nimclass.rules import builtin_cards
from tests.classroom import (
    add_pupil,
    fresh,
    join_all,
    let_computer_move,
    match_of,
    open_lesson,
    play_out,
    screen_of,
    seated,
    start_round,
)


@pytest.fixture(autouse=True)
def _seeded_coin():
    matchmaking.dice.seed(1)


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def go_offline(attendance, seconds):
    Attendance.objects.filter(pk=attendance.pk).update(online_until=ago(seconds))


def wait_out(attendance):
    pairing.catch_up(fresh(attendance))
    Attendance.objects.filter(pk=attendance.pk).update(waiting_since=ago(60))
    pairing.catch_up(fresh(attendance))


def test_everyone_present_plays_and_the_computer_goes_round(teacher):
    lesson = open_lesson(teacher, *["nim"] * 5)
    for number in range(28):
        add_pupil(lesson.school_class, f"Pupil {number}")
    present = join_all(lesson, *(f"Pupil {number}" for number in range(23)))
    for number in range(1, 6):
        start_round(lesson, number)
        matches = Match.objects.filter(round__number=number)
        seated_ids = sorted(pupil for match in matches for pupil in match.pupil_ids)
        assert seated_ids == sorted(attendance.pupil_id for attendance in present)
    tables = Counter(frozenset(match.pupil_ids) for match in Match.objects.all())
    assert max(tables.values()) == 1
    assert sum(len(table) == 1 for table in tables) == 5
    earlier_first = sum(m.first_id < m.second_id for m in Match.objects.all() if not m.computer)
    assert 15 < earlier_first < 40


def test_starts_are_dealt_in_turn(lesson):
    lessons.add_round(lesson, builtin_cards()["take-five"], [[7], [9], [12]])
    join_all(lesson, *(f"Pupil {number}" for number in range(8)))
    start_round(lesson, 3)
    assert [match.start for match in Match.objects.all()] == [[7], [9], [12], [7]]


def test_a_pair_swaps_seats_once_however_many_ask(pair):
    play_out(match_of(pair[0]))
    for attendance in (*pair, *pair):
        pairing.next_game(fresh(attendance))
    assert Match.objects.count() == 2
    assert seated(match_of(pair[0])) == pair[::-1]


def test_quitting_wins_no_better_seat(pair):
    quitter, seats = pair[0], []
    for _game in range(8):
        match = match_of(quitter)
        seats.append(match.seat_of(quitter.pupil_id))
        pairing.give_up(fresh(quitter), match.pk)
        pairing.next_game(fresh(quitter))
        if match_of(quitter) is None:
            wait_out(quitter)
    assert seats == ["first"] * 8
    assert not Match.objects.exclude(winner="").exists()


def test_a_quitter_who_is_parted_from_the_partner_keeps_the_seat_and_the_start(lesson):
    lessons.add_round(lesson, builtin_cards()["take-five"], [[7], [9], [12]])
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson, 3)
    partner, quitter = seated(match_of(anna))
    for _stop in range(pairing.MOST_STOPS):
        assert match_of(partner).in_play
        pairing.give_up(fresh(quitter), match_of(quitter).pk)
        pairing.next_game(fresh(quitter))
    assert match_of(quitter) is None
    (vera,) = join_all(lesson, "Vera")
    pairing.catch_up(fresh(vera))
    assert (seated(match_of(vera)), match_of(vera).start) == ([vera, quitter], [7])


def test_no_ghost_is_paired(lesson):
    anna, boris, gone, asleep = join_all(lesson, "Anna", "Boris", "Vera", "Gleb")
    devices.leave(gone)
    go_offline(asleep, 1)
    start_round(lesson)
    assert set(Match.objects.get().pupil_ids) == {anna.pupil_id, boris.pupil_id}


def test_latecomers_play_each_other_or_else_the_computer(lesson, pair):
    vera, gleb, dina = join_all(lesson, "Vera", "Gleb", "Dina")
    pairing.catch_up(fresh(vera))
    assert screen_of(fresh(vera))["waiting"]
    pairing.catch_up(fresh(gleb))
    assert set(match_of(vera).pupil_ids) == {vera.pupil_id, gleb.pupil_id}
    wait_out(dina)
    assert screen_of(fresh(dina))["match"]["level"] == "good"


def test_leaving_frees_the_partner(pair):
    match = match_of(pair[0])
    devices.leave(fresh(pair[1]))
    match.refresh_from_db()
    assert (match.status, match.winner, match.ply) == ("unfinished", "", 0)
    pairing.next_game(fresh(pair[0]))
    wait_out(pair[0])
    assert match_of(pair[0]).computer


def test_a_partner_is_given_up_on_only_after_a_while(pair):
    match = match_of(pair[0])
    go_offline(pair[1], 5)
    pairing.replace_absent_partner(fresh(pair[0]))
    assert match_of(pair[0]).in_play
    go_offline(pair[1], 30)
    assert screen_of(fresh(pair[0]))["match"]["partner_away"]
    pairing.replace_absent_partner(fresh(pair[0]))
    match.refresh_from_db()
    assert (match.status, match.quitter) == ("unfinished", "second")


def test_a_deserted_game_ends_by_itself_but_not_just_after_a_pause(pair):
    go_offline(pair[1], 600)
    Match.objects.update(changed_at=ago(600))
    pairing.catch_up(fresh(pair[0]))
    assert Match.objects.get().in_play
    Lesson.objects.update(active_at=ago(600))
    pairing.catch_up(fresh(pair[0]))
    assert Match.objects.get().status == "unfinished"


def test_early_finishers_prefer_someone_new(teacher):
    lesson = open_lesson(teacher, games_per_pair=1)
    join_all(lesson, "Anna", "Boris", "Vera", "Gleb")
    start_round(lesson)
    one, other = (seated(play_out(match)) for match in list(Match.objects.all()))
    for attendance in (*one, *other):
        pairing.next_game(fresh(attendance))
    assert seated(match_of(one[0])) in ([one[0], other[0]], [other[0], one[0]])
    assert Match.objects.count() == 4


def test_hints_wait_for_the_second_reveal(lesson, pair):
    vera, gleb = join_all(lesson, "Vera", "Gleb")
    pairing.play_computer(fresh(vera), hints=True)
    let_computer_move(match_of(vera))
    assert "hint" not in screen_of(fresh(vera))["match"]["board"]
    steps.set_reveal(lesson, Reveal.METHOD)
    pairing.play_computer(fresh(gleb), hints=True)
    let_computer_move(match_of(gleb))
    assert "hint" in screen_of(fresh(gleb))["match"]["board"]
    assert [match_of(pupil).hints for pupil in (vera, gleb)] == [False, True]


def test_an_outage_of_the_whole_room_ends_no_game(pair):
    for attendance in pair:
        go_offline(attendance, 600)
    Match.objects.update(changed_at=ago(600))
    Lesson.objects.update(active_at=ago(600))
    presence.seen([fresh(pair[0])])
    pairing.catch_up(fresh(pair[0]))
    assert Match.objects.get().in_play


def test_two_latecomers_meet_once_the_game_with_the_computer_is_over(lesson, pair):
    (vera,) = join_all(lesson, "Vera")
    wait_out(vera)
    (gleb,) = join_all(lesson, "Gleb")
    pairing.catch_up(fresh(gleb))
    Attendance.objects.filter(pk=gleb.pk).update(waiting_since=ago(30))
    pairing.catch_up(fresh(gleb))
    play_out(match_of(vera))
    pairing.catch_up(fresh(gleb))
    assert match_of(gleb) is None
    pairing.next_game(fresh(vera))
    assert set(match_of(vera).pupil_ids) == {vera.pupil_id, gleb.pupil_id}


def test_two_who_each_have_the_computer_meet_after_one_game(lesson, pair):
    latecomers = join_all(lesson, "Vera", "Gleb")
    for pupil in latecomers:
        pairing.play_computer(fresh(pupil))
    for pupil in latecomers:
        play_out(match_of(pupil))
        pairing.next_game(fresh(pupil))
    assert match_of(latecomers[0]) == match_of(latecomers[1]) is not None
