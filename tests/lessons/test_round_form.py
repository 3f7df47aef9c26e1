import pytest
from django.urls import reverse

from experiments.models.lessons import DEFAULT_LEVEL

ROUND = {"game": "take-five", "stage": "before", "starts": "6; 7"}


@pytest.mark.parametrize(
    ("sent", "kind", "said"),
    [
        ({"games_per_pair": 2, "computer_level": DEFAULT_LEVEL}, "pairs", "2 games for each pair"),
        ({"kind": "pairs", "games_per_pair": 2, "on_table": "on"}, "pairs", "with matches"),
        (
            {"kind": "dice", "games_per_pair": 4, "new_start_each_game": "on"},
            "dice",
            "a new starting position every game",
        ),
        ({"kind": "challenge"}, "challenge", "a ladder of 2 rungs"),
    ],
)
def test_a_round_needs_only_the_fields_of_its_kind(desk, empty_lesson, sent, kind, said):
    page = desk.post(reverse("round-new", args=[empty_lesson.pk]), ROUND | sent, follow=True)
    round_ = empty_lesson.rounds.get()
    assert (round_.kind, round_.computer_level) == (kind, DEFAULT_LEVEL)
    assert said in page.text


def test_a_round_that_becomes_a_challenge_leaves_the_table(desk, lesson):
    lesson.rounds.update(on_table=True)
    address = reverse("round-edit", args=[lesson.pk, lesson.rounds.first().pk])
    desk.post(address, {**ROUND, "kind": "challenge", "on_table": "on"})
    assert lesson.rounds.values_list("kind", "on_table").first() == ("challenge", False)
