import pytest

from nimclass.rules import Position, builtin_cards
from nimclass.stats.prediction import first_player_chance

CARDS = builtin_cards()


@pytest.mark.parametrize(
    ("slug", "heaps", "chances"),
    [
        ("take-five", [50], [0.500, 0.500, 0.500, 0.524, 0.746]),
        ("take-five", [21], [0.499, 0.499, 0.510, 0.640, 0.871]),
        ("take-five", [9], [0.513, 0.549, 0.605, 0.783, 0.936]),
        ("nim", [3, 3], [0.500, 0.429, 0.348, 0.167, 0.045]),
        ("nim", [7, 7], [0.500, 0.474, 0.429, 0.255, 0.079]),
        ("nim", [3, 5, 7], [0.500, 0.499, 0.506, 0.638, 0.872]),
    ],
)
def test_the_first_players_chance_by_skill(slug, heaps, chances):
    rules, start = CARDS[slug].rules, Position.of(heaps)
    found = [first_player_chance(rules, start, skill) for skill in (0, 0.3, 0.5, 0.8, 0.95)]
    assert found == pytest.approx(chances, abs=0.0005)


@pytest.mark.parametrize(
    ("slug", "chance"), [("misere-nim", 0), ("split-joke", 0), ("doubling", 1), ("big-nim", None)]
)
def test_perfect_play_follows_theory_and_a_huge_game_has_no_prediction(slug, chance):
    assert first_player_chance(CARDS[slug].rules, CARDS[slug].start, 1) == pytest.approx(chance)
