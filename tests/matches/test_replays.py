import pytest
from django.test import Client
from django.urls import reverse

from experiments.lessons.services.steps import go_to
from experiments.matches.replay import Replay
from experiments.models import Match, Step
from nimclass.rules import Seat, builtin_cards
from tests.classroom import lesson_records, pupil_client
from tests.matches.played_lesson import log_game, played_lesson


@pytest.fixture
def played(admin_user):
    return played_lesson(admin_user)


@pytest.mark.parametrize(
    ("boards", "winner", "marks", "turning_point"),
    [
        ([[2, 2], [1, 2], [1, 1], [1], []], Seat.SECOND, "hopeless winning hopeless winning", None),
        ([[1, 3], [1, 2], [2], []], Seat.FIRST, "slip slip winning", 2),
        ([[1, 3], [1, 2]], None, "slip", 1),
        ([[1, 3], [1, 2]], Seat.FIRST, "slip", None),
        ([[1, 3]], Seat.FIRST, "", None),
    ],
)
def test_marks_and_the_turning_point(boards, winner, marks, turning_point):
    names = {Seat.FIRST: "A", Seat.SECOND: "B"}
    replay = Replay(builtin_cards()["nim"].rules, boards, names, winner, may_judge=True)
    assert [ply.mark for ply in replay.plies] == marks.split()
    assert (replay.turning_point and replay.turning_point.number) == turning_point


def test_a_game_is_seen_by_its_players_and_their_teacher_only(played, admin_client, colleague):
    url = reverse("replay", args=[played.match.pk])
    clients = [
        admin_client,
        pupil_client(played.boris),
        pupil_client(played.vera),
        colleague,
        Client(),
    ]
    assert [client.get(url).status_code for client in clients] == [200, 200, 404, 404, 404]
    assert url in pupil_client(played.boris).get(reverse("my-games")).text
    assert url not in pupil_client(played.vera).get(reverse("my-games")).text


def test_a_pupil_sees_judgements_after_the_method_and_never_in_play(played, admin_client):
    url, boris = reverse("replay", args=[played.match.pk]), pupil_client(played.boris)
    assert "slipped away at move 2" in admin_client.get(url).text
    assert "slip" not in boris.get(url).text
    go_to(played.lesson, Step.EXPLAIN, played.round)
    assert "Leaving (1, 1) would have won" in boris.get(url).text
    Match.objects.update(status=Match.Status.PLAYING)
    assert "slip" not in boris.get(url).text


def test_the_teacher_excludes_a_game_and_puts_it_back(played, admin_client, colleague):
    url = reverse("match-exclude", args=[played.match.pk])
    assert colleague.post(url, {"excluded": "yes"}).status_code == 404
    pupil_client(played.boris).post(url, {"excluded": "yes"})
    assert not lesson_records(played.lesson)[0].excluded
    for answer in ("yes", "no"):
        admin_client.post(url, {"excluded": answer})
        assert lesson_records(played.lesson)[0].excluded == (answer == "yes")


def test_the_list_of_games_takes_a_fixed_number_of_queries(
    played, admin_client, django_assert_max_num_queries
):
    for _ in range(20):
        log_game(played.round, played.vera, played.anna, [[1], []], Seat.FIRST)
    with django_assert_max_num_queries(12):
        page = admin_client.get(reverse("lesson-games", args=[played.lesson.pk]))
    assert "Games: 21." in page.text


def test_lists_and_replays_name_dice_games_and_unnamed_pairs(played, admin_client):
    Match.objects.filter(pk=played.match.pk).update(dice=True)
    counted = Match.objects.create(
        round=played.round, source="wall", start=[3, 3], heaps=[3, 3], winner="second"
    )
    games = admin_client.get(reverse("lesson-games", args=[played.lesson.pk])).text
    assert ("Played by a die" in games, "Winner: Second player" in games) == (True, True)
    assert "Computer" not in games
    rolled = admin_client.get(reverse("replay", args=[played.match.pk])).text
    assert ("A die chose every move" in rolled, "slip" in rolled) == (True, False)
    assert "No moves" in admin_client.get(reverse("replay", args=[counted.pk])).text
