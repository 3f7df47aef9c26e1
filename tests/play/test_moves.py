import pytest

from experiments.games.services import save_game
from experiments.joining import services as joining
from experiments.lessons.services import lessons, steps
from experiments.models import Match, Move
from experiments.play.services import devices, moves, pairing
from experiments.play.services.moves import MoveRequest, play_moves
from nimclass.rules import Card, GameState, Position, builtin_cards
from nimclass.solver import solver_for
from tests.classroom import (
    fresh,
    join_all,
    lesson_records,
    match_of,
    move,
    open_lesson,
    play_out,
    seated,
    start_round,
)


def log(match):
    return [(entry.heaps, entry.retracted) for entry in match.moves.order_by("id")]


def test_a_game_is_logged_move_by_move(lesson, pair):
    first, second = pair
    for mover, heaps in [(first, [0, 2, 1]), (second, [0, 1, 1]), (first, [0, 1, 0])]:
        assert move(mover, heaps).board["status"] == "playing"
    assert move(second, [0, 0, 0]).board["winner"] == "second"
    (record,) = lesson_records(lesson)
    assert [p.heaps for p in record.positions] == [(1, 2, 3), (1, 2), (1, 1), (1,), ()]
    assert (record.first, record.winner) == (str(first.pupil), "second")


def test_a_move_that_arrives_three_times_is_logged_once(pair):
    match = match_of(pair[0])
    request = MoveRequest(pair[0], match.pk, 0, [1, 2, 1])
    outcomes = [*play_moves([request, request]), *play_moves([request])]
    assert [outcome.result for outcome in outcomes] == ["saved", "repeated", "repeated"]
    assert log(match) == [([1, 2, 1], False)]


@pytest.mark.parametrize(
    ("seat", "version", "heaps", "result"),
    [
        (0, 0, [2, 2, 1], "stale"),
        (1, 0, [1, 2, 1], "stale"),
        (1, 7, [1, 1, 1], "stale"),
        (0, 1, [1, 1, 1], "out_of_turn"),
        (1, 1, [0, 1, 0], "illegal"),
        (1, 1, [1, 2, 1], "illegal"),
        (1, 1, [1, 3, 1], "illegal"),
        (1, 1, [1, 1, 1] + [0] * 50, "illegal"),
    ],
)
def test_a_bad_move_changes_nothing_and_gets_the_true_board(pair, seat, version, heaps, result):
    move(pair[0], [1, 2, 1])
    match = match_of(pair[0])
    (outcome,) = play_moves([MoveRequest(pair[seat], match.pk, version, heaps)])
    assert (outcome.result, outcome.board["heaps"]) == (result, [1, 2, 1])
    assert len(log(match)) == 1


def test_only_the_players_own_devices_can_move(lesson, pair):
    (outsider,) = join_all(lesson, "Vera")
    match = match_of(pair[0])
    assert move(outsider, [1, 2, 1], match)[:2] == ("not_yours", None)
    devices.release(fresh(pair[0]))
    assert move(pair[0], [1, 2, 1], match)[:2] == ("not_yours", None)
    new_device = joining.join(lesson, pair[0].pupil)
    assert move(new_device, [1, 2, 1]).result == "saved"


def test_a_pause_holds_moves_and_ending_the_round_invents_none(lesson, pair):
    match = match_of(pair[0])
    steps.set_paused(lesson, True)
    assert move(pair[0], [1, 2, 1]).result == "paused"
    steps.set_paused(lesson, False)
    assert move(pair[0], [1, 2, 1]).result == "saved"
    steps.end_round(lesson)
    match.refresh_from_db()
    assert (match.status, match.winner, len(log(match))) == ("unfinished", "", 1)
    assert move(pair[1], [1, 1, 1], match).result == "stale"


def test_a_whole_class_moves_in_a_fixed_number_of_queries(lesson, django_assert_max_num_queries):
    join_all(lesson, *(f"Pupil {number}" for number in range(30)))
    start_round(lesson)
    requests = [MoveRequest(seated(m)[0], m.pk, 0, [3, 2, 0]) for m in Match.objects.all()]
    with django_assert_max_num_queries(9):
        assert {outcome.result for outcome in play_moves(requests)} == {"saved"}
    assert Move.objects.count() == 15
    assert [len(record.positions) for record in lesson_records(lesson)] == [2] * 15


def test_an_undo_on_a_shared_device_stays_in_the_log(lesson):
    (host,) = join_all(lesson, "Anna")
    joining.share_device(host, "Boris")
    start_round(lesson)
    move(host, [3, 2, 0])
    move(host, [3, 0, 0])
    move(host, [0, 0, 0])
    match = match_of(host)
    # Neither the same undo again nor a second one goes further back.
    for version in (match.version, match.version, match.version + 1):
        moves.undo(fresh(host), match.pk, version)
    assert move(host, [1, 0, 0]).result == "saved"
    assert log(match)[2:] == [([0, 0, 0], True), ([1, 0, 0], False)]
    (record,) = lesson_records(lesson)
    assert (record.positions[-1].heaps, record.winner) == ((1,), None)


def test_there_is_no_undo_between_two_devices(pair):
    move(pair[0], [1, 2, 1])
    match = match_of(pair[0])
    moves.undo(fresh(pair[0]), match.pk, match.version)
    assert log(match) == [([1, 2, 1], False)]


def test_the_previous_take_limits_the_next(teacher):
    lesson = open_lesson(teacher, "fibonacci")
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson)
    first, second = seated(match_of(anna))
    assert move(first, [18]).board["offers"][0]["amounts"] == [[[1, 4]]]
    assert move(second, [13]).result == "illegal"
    assert move(second, [14]).result == "saved"


@pytest.mark.parametrize("slug", ["misere-nim", "twenty-one", "nim", "three-two-one"])
def test_the_perfect_computer_wins_from_its_winning_seat(teacher, slug):
    lesson = open_lesson(teacher, slug, computer_level="perfect")
    (anna,) = join_all(lesson, "Anna")
    start_round(lesson)
    games = [play_out(match_of(anna))]
    pairing.next_game(fresh(anna))
    games.append(play_out(match_of(anna)))
    card = builtin_cards()[slug]
    favourite = "first" if solver_for(card.rules).wins(card.start) else "second"
    (game,) = (game for game in games if game.computer == favourite)
    assert (game.winner, game.computer_level) == (favourite, "perfect")


@pytest.mark.parametrize(
    ("slug", "heaps", "after", "laid_out"),
    [
        ("nim", [7, 0, 3, 5], (2, 3, 5), [2, 0, 3, 5]),
        ("wythoff", [10, 7], (1, 4), [4, 1]),
        ("grundy", [9, 4], (2, 4, 7), [2, 7, 4]),
    ],
)
def test_the_computers_move_leaves_other_heaps_in_place(slug, heaps, after, laid_out):
    rules = builtin_cards()[slug].rules
    assert list(GameState.start(rules, heaps).move_to(Position(after)).heaps) == laid_out


def test_a_round_keeps_its_rules_when_the_game_is_deleted(teacher):
    game = save_game(
        teacher, Card.from_json({"name": "Ours", "heaps": [4], "moves": [{"take": [1]}]})
    )
    lesson = open_lesson(teacher)
    lessons.add_round(lesson, game.card)
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson, 2)
    game.delete()
    assert play_out(match_of(anna)).winner == "second"
    assert lesson_records(lesson)[0].card.rules == game.card.rules
