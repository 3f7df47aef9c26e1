import json
from random import Random

import pytest
from django.urls import reverse

from experiments.lessons.services.steps import go_to
from experiments.models import Match, Step
from nimclass.learn import problem_cards
from nimclass.rules import GameState
from nimclass.solver import PERFECT, solve
from tests.classroom import pupil_client
from tests.matches.played_lesson import played_lesson
from tests.sure_games import SURE_CARDS

pytestmark = pytest.mark.django_db


def send(client, moves, query="heaps=3,1&level=perfect", url=None):
    url = url or reverse("practice", args=["nim"])
    return client.post(f"{url}?{query}", {"moves": json.dumps(moves)})


def test_the_computer_replies_in_the_order_of_the_board_and_nothing_is_stored(client):
    state = send(client, [[2, 1]]).json()
    assert state["boards"] == [[3, 1], [2, 1], [1, 1]]
    assert state["hint"] is None
    end = send(client, [[2, 1], [1, 1], [0, 1]]).json()
    assert end["won"] is False
    assert "slipped away at move 1" in end["replay"]
    assert not Match.objects.exists()


@pytest.mark.parametrize("card", SURE_CARDS.values(), ids=lambda card: card.slug)
def test_every_game_can_be_played_to_its_replay(client, card):
    url, moves, rng = reverse("practice", args=[card.slug]), [], Random(0)
    # The person takes the seat that wins with best play, and plays perfectly.
    query = f"hints=on&seat={solve(card).winner}"
    while "replay" not in (state := send(client, moves, query, url).json()):
        assert state["offers"]
        assert state["hint"]["move"]
        position = GameState.history(card.rules, state["boards"])[-1].position
        moves = [*state["boards"][1:], PERFECT.move(card.rules, position, rng).heaps]
    assert state["won"]
    assert "slipped away" not in state["replay"]


def test_the_computer_can_start(client):
    state = send(client, [], "heaps=3,1&level=perfect&seat=second").json()
    assert state["boards"] == [[3, 1], [1, 1]]


@pytest.mark.parametrize("moves", [[[2, 0]], [[3, 2, -1]], [[1.5, 1]], [3], {"a": 1}, [["1"]]])
def test_an_impossible_move_is_refused(client, moves):
    response = send(client, moves)
    assert response.status_code == 400
    assert response.json()["error"]


@pytest.mark.parametrize(
    ("query", "reason"),
    [("heaps=5000", "limit is 1000"), ("heaps=0", "1 to 20 heaps"), ("level=x", "valid choice")],
)
def test_a_bad_set_up_says_why_and_starts_no_game(client, query, reason):
    page = client.get(f"{reverse('practice', args=['nim'])}?{query}&play=1").text
    assert reason in page
    assert "Start the game" in page


def test_a_learn_problem_can_be_played(client):
    slug = next(iter(problem_cards()))
    assert send(client, [], "", reverse("practice", args=[slug])).json()["offers"]


def test_hints_and_judgements_wait_for_the_method(client, admin_user):
    played = played_lesson(admin_user)
    hinted = "heaps=3,1&hints=on"
    lost = [[2, 1], [1, 1], [0, 1]]
    visitors = (client, pupil_client(played.anna))

    go_to(played.lesson, Step.LOOK, played.round)
    for visitor in visitors:
        assert send(visitor, [], hinted).json()["hint"] is None
        assert "slip" not in send(visitor, lost, hinted).json()["replay"].lower()

    go_to(played.lesson, Step.EXPLAIN, played.round)
    for visitor in visitors:
        assert send(visitor, [], hinted).json()["hint"]["move"] == "Leave (1, 1)."
        assert "slipped" in send(visitor, lost).json()["replay"]


@pytest.mark.parametrize("level", ["strong", "perfect"])
def test_levels_worth_copying_wait_for_the_method(client, admin_user, admin_client, level):
    played = played_lesson(admin_user)
    query = f"level={level}&seat=second&play=1"
    url = reverse("practice", args=["nim"])
    visitors = (client, pupil_client(played.anna))

    go_to(played.lesson, Step.LOOK, played.round)
    for visitor in visitors:
        assert "closed until the teacher" in send(visitor, [], query).json()["error"]
        page = visitor.get(f"{url}?{query}").text
        assert "closed until the teacher" in page
        assert f'value="{level}"' not in page
    assert len(send(admin_client, [], query).json()["boards"]) == 2

    go_to(played.lesson, Step.EXPLAIN, played.round)
    for visitor in visitors:
        assert len(send(visitor, [], query).json()["boards"]) == 2


def test_a_round_is_practised_by_its_own_class_only(client, admin_user):
    played, other = played_lesson(admin_user), played_lesson(admin_user, "8A")
    url = reverse("round-practice", args=[played.round.pk])
    statuses = [
        each.get(url).status_code
        for each in (pupil_client(played.vera), pupil_client(other.vera), client)
    ]
    assert statuses == [200, 404, 404]
