"""Number games, through every place that a game goes on the server."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from experiments.joining.services import share_device
from experiments.lessons.selectors.agenda import agenda_of
from experiments.lessons.selectors.slides import slides_of
from experiments.lessons.services import lessons, steps
from experiments.models import Match, SchoolClass, Step
from experiments.play.selectors.boards import board_of
from experiments.play.services import moves
from experiments.simulation.services import pupils
from nimclass import explain
from nimclass.plans import MODEL_CLASSES, PlannedRound
from nimclass.records import Stage, format_positions, read_records, records_csv
from nimclass.rules import Card, GameState
from nimclass.stats import analyse
from nimclass.stats.better_starts import better_starts
from nimclass.stats.planner import outlook
from tests.classroom import fresh, join_all, lesson_records, match_of, pupil_client, start_round
from tests.number_games import NUMBER_GAMES
from tests.paper.entering import enter
from tests.stats.by_definition import analysis_by_definition
from tests.stats.test_analysis import assert_contains

CARDS = {slug: Card.from_json(card | {"slug": slug}) for slug, card in NUMBER_GAMES.items()}
every_game = pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)


def last_offered(offers):
    return [move for offer in offers for move in offer["moves"] if not move["forbidden"]][-1]


def send(pupil, heaps, operation=""):
    match = match_of(pupil)
    request = moves.MoveRequest(pupil, match.pk, match.version, heaps, operation=operation)
    return moves.play_moves([request])[0].result


@every_game
def test_a_whole_lesson(card, desk, empty_lesson):
    lesson = empty_lesson
    SchoolClass.objects.update(simulated=True, model_class="typical")
    for stage, kind in [("before", "dice"), ("before", "pairs"), ("after", "challenge")]:
        lessons.add_round(lesson, card, stage=stage, kind=kind, games_per_pair=2, vote=True)
    lesson.school_class.refresh_from_db()
    pupils.seat_pupils(lesson, 5)
    for item in agenda_of(lesson.rounds.all()):
        steps.go_to(lesson, item.step, item.round)
        pupils.take_part(lesson)
        if item.step == Step.CONJECTURE:
            phone = pupil_client(lesson.attendances.first())
            assert phone.get(reverse("conjecture", args=[item.round.pk])).status_code == 200
        for slide in slides_of(item):
            steps.go_to(lesson, item.step, item.round, slide)
            assert desk.get(reverse("projector", args=[lesson.pk])).status_code == 200

    records = lesson_records(lesson)
    assert {record.positions[0].heaps for record in records} == {card.heaps}
    assert sum(bool(record.winner) for record in records) >= 15
    read = read_records(records_csv(records))
    assert [(r.positions, r.winner) for r in read] == [(r.positions, r.winner) for r in records]
    assert_contains(analyse(read).to_json(), analysis_by_definition(records))
    match = Match.objects.filter(dice=False).first()
    for name in ("analytics", "analytics-report", "lesson", "lesson-games", "paper-sheet"):
        assert desk.get(reverse(name, args=[lesson.pk])).status_code == 200
    assert f"<b>{card.start}</b>" in desk.get(reverse("replay", args=[match.pk])).text


@every_game
def test_a_shared_device_with_an_undo_at_each_move_and_the_same_game_elsewhere(
    card, desk, empty_lesson
):
    round_ = lessons.add_round(empty_lesson, card)
    (host,) = join_all(empty_lesson, "Anna")
    share_device(host, "Boris")
    start_round(empty_lesson)
    states = [GameState.start(card.rules, card.heaps)]
    while not states[-1].winner:
        before = board_of(match_of(host))
        assert before["offers"] == states[-1].offers
        move = last_offered(before["offers"])
        assert send(host, move["heaps"], move["operation"]) == "saved"
        moves.undo(fresh(host), before["id"], before["version"] + 1)
        assert board_of(match_of(host)) | {"version": 0} == before | {"version": 0}
        assert send(host, move["heaps"], move["operation"]) == "saved"
        states.append(states[-1].play(move["heaps"], move["operation"]))
    (live,) = lesson_records(empty_lesson)
    assert (live.positions, live.winner) == (tuple(s.position for s in states), states[-1].winner)

    played = {
        "moves": json.dumps([state.heaps for state in states[1:]]),
        "operations": json.dumps([state.operation for state in states[1:]]),
    }
    wall = desk.get(reverse("wall-board", args=[empty_lesson.pk, round_.pk]), played).json()
    practice = desk.post(reverse("round-practice", args=[round_.pk]), played).json()
    assert (wall["winner"], practice["won"]) == (live.winner, live.winner == "first")

    (vera,) = join_all(empty_lesson, "Vera")
    enter(pupil_client(vera), "Gleb", "me", format_positions(live.positions, card.rules))
    paper = lesson_records(empty_lesson)[-1]
    assert (paper.first, paper.positions, paper.winner) == ("Vera", live.positions, live.winner)


def test_a_move_in_doubt_must_name_its_operation(empty_lesson):
    lessons.add_round(empty_lesson, CARDS["no-repeat"])
    (host,) = join_all(empty_lesson, "Anna")
    share_device(host, "Boris")
    start_round(empty_lesson)
    tries = [([2], ""), ([2], "+2"), ([2], "*2"), ([3], ""), ([6], "*2"), ([4], "")]
    results = [send(host, *each) for each in tries]
    assert results == ["illegal", "illegal", "saved", "saved", "illegal", "saved"]
    (record,) = lesson_records(empty_lesson)
    assert format_positions(record.positions, record.card.rules) == "1 > 2 {*2} > 3 > 4"


@every_game
def test_the_explanation_its_figures_and_the_planner(card):
    (explanation,) = explain.explanations(card)
    assert explanation.method == "graph"
    squares = [square for row in explain.losing_map(card).rows for square in row]
    assert [square.heaps for square in squares if square.is_start] == [card.heaps]
    assert explain.game_graph(card).nodes[-1].heaps == card.heaps

    typical, planned = MODEL_CLASSES["typical"], PlannedRound(card, (card.heaps,), Stage.BEFORE, 8)
    skilled = outlook((planned,), 28, typical)
    assert outlook((planned,), 28, MODEL_CLASSES["random"]).moves < 0.05 < skilled.moves
    starts = better_starts(card, Stage.BEFORE, typical)
    assert {len(start) for start in starts} == {len(card.heaps)}
    assert outlook((replace(planned, starts=starts),), 28, typical).games == skilled.games
