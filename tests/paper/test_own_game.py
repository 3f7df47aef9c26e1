import re

import pytest
from django.urls import reverse

from experiments.lessons.services.lessons import add_round
from experiments.models import Match, MatchVersion, Pupil, Receipt
from experiments.models.matches import new_uid
from nimclass.rules import builtin_cards
from tests.classroom import add_pupil
from tests.forms import form_with
from tests.paper.entering import WHOLE, enter, games


def test_a_pupil_enters_moves_or_a_result(ended_round, phone):
    anna = phone("Anna")
    assert "is saved" in enter(anna, "Boris", "partner", WHOLE)
    enter(anna, "", "me", "3 3", "partner", partner=Pupil.objects.get(name="Boris").pk)
    enter(anna, "boris", "me", "3 3 > 3", "nobody", same_as="")
    assert games(ended_round.lesson) == [
        ("Boris", "Anna", WHOLE, "second"),
        ("Anna", "Boris", "3 3", "second"),
        ("Anna", "Boris", "3 3 > 3", None),
    ]


@pytest.mark.parametrize(
    ("partner", "positions", "winner", "cause"),
    [
        ("Boris", "3 3; 1 1", "me", "no move from (3, 3) to (1, 1)"),
        ("Boris", "3 1", "me", "Begin with the starting position: (3, 3)"),
        ("Boris", "3 3", "", "Say who won"),
        ("Boris", "3 3; 3; 0", "me", "the other player wins"),
        ("ANNA", "3 3", "me", "cannot be used"),
        ("", "3 3", "me", "Type your partner"),
    ],
)
def test_a_bad_entry_is_explained_and_kept(ended_round, phone, partner, positions, winner, cause):
    page = enter(phone("Anna"), partner, "me", positions, winner)
    assert cause in page
    assert f"{positions}</textarea>" in page
    assert not Match.objects.exists()


def test_the_check_tells_the_board_and_nothing_of_theory(ended_round, phone):
    answer = phone("Anna").post(reverse("enter-game-check"), {"positions": "3 3 > 0 3"}).json()
    assert set(answer) == {"typed", "offers", "winner", "operations"}
    assert (answer["typed"], answer["winner"]) == ([[3, 3], [0, 3]], None)


def test_only_begun_rounds_of_an_open_lesson_take_entries(empty_lesson, ended_round, phone):
    anna = phone("Anna")
    planned = add_round(empty_lesson, builtin_cards()["kayles"])
    assert "Kayles" not in anna.get(reverse("enter-game"), {"round": planned.pk}).text
    empty_lesson.closed = True
    empty_lesson.save()
    assert "This lesson is over" in enter(anna, "Boris", "me", WHOLE)
    assert not Match.objects.exists()


@pytest.fixture
def partners(ended_round, phone):
    add_pupil(ended_round.lesson.school_class, "Boris")
    return phone("Anna"), phone("Boris")


def test_the_second_player_is_asked_and_the_game_counts_once(empty_lesson, partners):
    anna, boris = partners
    enter(anna, "Boris", "me", "3 3", "partner")
    assert "Is this the same game?" in enter(boris, "Anna", "partner", WHOLE)
    for _ in range(2):
        page = enter(boris, "Anna", "partner", WHOLE, same_as=Match.objects.get().pk)
        assert "counts once" in page
    assert games(empty_lesson) == [("Anna", "Boris", WHOLE, "second")]


@pytest.mark.parametrize(
    ("first", "chosen", "stands"),
    [
        ("partner", 0, ("Anna", "Boris", "3 3", "first")),
        ("partner", 1, ("Anna", "Boris", "3 3", "second")),
        ("me", 1, ("Boris", "Anna", "3 3", "first")),
    ],
)
def test_partners_who_disagree_reach_the_teacher(
    desk, empty_lesson, partners, first, chosen, stands
):
    anna, boris = partners
    enter(anna, "Boris", "me", "3 3", "me")
    match = Match.objects.get()
    assert "Is this the same game?" in enter(boris, "Anna", first, "3 3", "me")
    for _ in range(2):
        assert "teacher will decide" in enter(boris, "Anna", first, "3 3", "me", same_as=match.pk)
    assert games(empty_lesson) == [("Anna", "Boris", "3 3", "first")]
    live, url = reverse("lesson", args=[empty_lesson.pk]), reverse("paper-game", args=[match.pk])
    assert url in desk.get(live).text

    accounts = re.findall(r'<form class="card stack tight".*?</form>', desk.get(url).text, re.S)
    assert len(accounts) == 2
    desk.post(url, dict(re.findall(r'name="(\w+)" value="(.*?)"', accounts[chosen])))
    assert games(empty_lesson) == [stands]
    assert url not in desk.get(live).text


def test_another_game_and_the_return_game_are_both_kept(empty_lesson, partners):
    anna, boris = partners
    enter(anna, "Boris", "me", WHOLE)
    assert "is saved" in enter(boris, "Anna", "partner", WHOLE, same_as="")
    assert "is saved" in enter(boris, "Anna", "me", "3 3 > 2 3", "me")
    assert len(games(empty_lesson)) == 3


def test_a_form_with_a_used_id_and_another_game_is_saved_once(empty_lesson, partners):
    anna, id_ = partners[0], new_uid()
    for first in ("me", "partner", "partner"):
        enter(anna, "Boris", first, "3 3", "me", id=id_)
    assert [game[0] for game in games(empty_lesson)] == ["Anna", "Boris"]


def test_a_pupil_who_enters_a_game_again_is_asked_and_may_correct_it(empty_lesson, partners):
    anna = partners[0]
    assert "Winner: Anna" in enter(anna, "Boris", "me", "3 3", "me")
    assert "Your earlier entry" in enter(anna, "Boris", "me", "3 3", "me")
    assert "is corrected" in enter(anna, "Boris", "me", WHOLE, same_as=Match.objects.get().pk)
    assert games(empty_lesson) == [("Anna", "Boris", WHOLE, "second")]
    assert MatchVersion.objects.get().winner == "first"

    Match.objects.update(excluded=True)
    assert "Your game is saved" in enter(anna, "Boris", "me", WHOLE)


def test_a_pupil_cannot_overwrite_a_game_that_the_partner_confirmed(empty_lesson, partners):
    anna, boris = partners
    enter(anna, "Boris", "me", "3 3", "partner")
    match = Match.objects.get()
    enter(boris, "Anna", "partner", "3 3", "me", same_as=match.pk)
    assert "entries differ" in enter(anna, "Boris", "me", "3 3", "me", same_as=match.pk)
    assert games(empty_lesson) == [("Anna", "Boris", "3 3", "second")]


def test_one_of_several_starts_must_be_chosen_and_a_dice_round_has_dice_games(empty_lesson, phone):
    add_round(empty_lesson, builtin_cards()["take-five"], [(6,), (7,)], kind="dice", state="ended")
    anna = phone("Anna")
    assert anna.get(reverse("enter-game")).context["form"]["positions"].value() == ""
    assert "Choose the position" in enter(anna, "Boris", "me", "", "me")
    enter(anna, "Boris", "me", "7", "me")
    assert (Match.objects.get().start, Match.objects.get().dice) == ([7], True)


def test_a_third_game_after_back_is_asked_about_and_then_counts_once(ended_round, phone):
    form = form_with(phone("Anna").get(reverse("enter-game")), "positions")
    game = {"partner": "other", "partner_name": "Boris", "winner": "me"}
    for first in ("me", "me", "partner"):  # the second is the first again, after a lost reply
        form.send({**game, "first": first})
    assert Match.objects.count() == 2
    asked = form_with(form.send({**game, "first": "me"}), "same_as")
    asked.send({"same_as": ""})
    assert Match.objects.count() == 3
    Receipt.objects.all().delete()  # as any other form does
    assert "saved already" in asked.send({"same_as": ""}).text
    assert Match.objects.count() == 3
