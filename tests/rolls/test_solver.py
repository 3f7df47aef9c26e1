import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from nimclass import api
from nimclass.cli import main
from nimclass.explain.rolls import better_player_wins, probability_map
from nimclass.rules import Card, GameState, Position, Seat, builtin_cards
from nimclass.solver import DIE, LEVELS, PERFECT
from nimclass.solver.methods.rolls import MOST_POSITIONS
from nimclass.solver.players import play_out
from tests.solver.brute_force import BruteForce, RollBruteForce
from tests.solver.random_cards import roll_card

CARD = builtin_cards()["roll-and-take"]
EXAMPLES = (Path(__file__).parents[1] / "data" / "roll-games.jsonl").read_text().splitlines()


def assert_solves(card, expected):
    found = api.solve(card)
    assert found.keys() == expected.keys()
    assert found.pop("good_moves") == expected.pop("good_moves"), card
    for key, value in expected.items():
        assert found[key] == pytest.approx(value, abs=1e-12), card


@pytest.mark.parametrize("line", EXAMPLES, ids=range(len(EXAMPLES)))
def test_known_answers(line):
    expected = json.loads(line)
    assert_solves(expected.pop("card"), expected)


def test_random_cards_agree_with_the_brute_force():
    rng = Random(0)
    for card in [roll_card(rng) for _ in range(60)]:
        brute = RollBruteForce(card)
        start = brute.start
        expected = {
            "winner": None,
            "perfect_first": float(brute.wins(start)),
            "chance_first": float(brute.wins(start, "random", "random")),
            "perfect_against_random": {
                "first": float(brute.wins(start, "best", "random")),
                "second": float(1 - brute.wins(start, "random", "best")),
            },
            "good_moves": {
                str(roll): sorted(map(list, set(brute.good(start, roll)))) for roll in brute.rolls
            },
        }
        assert_solves(card, expected)
        nim = BruteForce(card | {"moves": [{"take": {"max": card["roll"]}}]})
        mapped = probability_map(Card.from_json(card), 20)
        assert mapped[-1].position.heaps == start
        for position, probability, wins_in_nim in mapped:
            assert probability == pytest.approx(float(brute.wins(position.heaps)))
            assert wins_in_nim == nim.wins(position)


def test_the_perfect_level_makes_the_best_move_and_not_just_a_good_one():
    brute, rng = RollBruteForce(CARD.to_json()), Random(0)
    for stones in range(1, 15):
        for roll in brute.rolls:
            left = PERFECT.move(CARD.rules, Position((stones,), roll), rng).heaps
            assert brute.wins(left) == min(map(brute.wins, brute.options((stones,), roll)))


def test_stronger_levels_beat_random_play_more_often_and_perfect_play_as_foretold():
    def wins(level, rng):
        seats = [{seat: level, seat.other: DIE} for seat in Seat] * 750
        return sum(each[play_out(CARD.rules, [14], each, rng)[1]] is level for each in seats) / 1500

    shares = [wins(LEVELS[key], Random(key)) for key in ("beginner", "good", "perfect")]
    assert shares == sorted(shares)
    die, roll, nim = better_player_wins(CARD)
    assert shares[-1] == pytest.approx(roll, abs=0.03)
    assert (die, round(roll, 2), round(nim, 2)) == (0.5, 0.85, 0.99)


def test_the_die_is_fair():
    state = GameState.start(CARD.rules, [14])
    pairs = Counter(
        tuple(state.rolled(str(seed), ply, None).roll for ply in (0, 1)) for seed in range(7200)
    )
    assert len(pairs) == 36
    assert sum((count - 200) ** 2 / 200 for count in pairs.values()) < 67  # p = 0.001


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"roll": 1}, "from 2 to 20"),
        ({"roll": 21}, "from 2 to 20"),
        ({"roll": True}, "from 2 to 20"),
        ({"moves": [{"take": [1, 2]}]}, "the only move"),
        ({"moves": [{"take": "any"}, {"split": "any"}]}, "the only move"),
        ({"moves": [{"take": "any", "from_heaps": 2}]}, "the only move"),
        ({"end": "total <= 3"}, "the only move"),
        ({"heaps": [MOST_POSITIONS]}, "too many positions"),
        ({"heaps": [10**6] * 20}, "too many positions"),
        ({"heaps": [70, 70, 70], "roll": 20}, "too many positions"),
    ],
)
def test_a_card_past_the_rules_or_the_limits_is_refused(change, reason):
    with pytest.raises(api.NimclassError, match=reason):
        api.solve(CARD.to_json() | change)


@pytest.mark.parametrize("asked", [{"up_to": 9}, {"leave": "total = 7"}, {"heaps": "1..9"}])
def test_what_needs_a_sure_winner_says_so(asked):
    with pytest.raises(api.NimclassError, match="needs a game with a sure winner"):
        api.solve("roll-and-take", **asked)


def test_the_command_prints_the_probabilities(capsys):
    main(["solve", "roll-and-take", "--heaps", "7"])
    printed = " ".join(capsys.readouterr().out.split())
    assert "perfect play 47.8%" in printed
    assert "83.4% moving first, 85.0% moving second" in printed
    assert "after a roll of 6 (6)" in printed
