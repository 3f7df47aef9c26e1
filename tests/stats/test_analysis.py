"""The analysis against the example lesson, and against the definitions applied by brute force."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from nimclass.plans import simulate_class
from nimclass.records import Record, Stage, read_records
from nimclass.rules import Card, Position, Seat, builtin_cards
from nimclass.stats import Kind, analyse
from tests.number_games import NUMBER_GAMES
from tests.stats.by_definition import analysis_by_definition

DATA = Path(__file__).parents[1] / "data"
HEADER = "game,first,second,positions,stage,winner,computer,hints,excluded,dice,challenge\n"


def analysed(*rows):
    return analyse(read_records((HEADER + "\n".join(rows)).encode()))


def assert_contains(found, expected, path="analysis"):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for index, value in enumerate(expected):
            assert_contains(found[index], value, f"{path}[{index}]")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-14), path
    else:
        assert found == expected, path


@pytest.mark.parametrize("name", ["lesson", "wall", "ways"])
def test_the_example_lessons(name):
    found = analyse(read_records((DATA / f"{name}.csv").read_bytes())).to_json()
    expected = json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))
    assert_contains(json.loads(json.dumps(found, allow_nan=False)), expected)


GAMES = [
    {"heaps": [3, 3, 5], "moves": [{"take": "any"}]},
    {"heaps": [17], "moves": [{"take": {"min": 2, "max": 4}}]},
    {"heaps": [6, 9], "moves": [{"take": {"max": 3}}]},
    {"heaps": [19], "moves": [{"take": [1, 3, 4]}]},
    {"heaps": [8, 9], "moves": [{"take": "half"}]},
    {"heaps": [8, 12], "moves": [{"take": "divisors"}, {"take": "primes"}]},
    {"heaps": [2, 3, 3, 4], "moves": [{"take": "any", "from_heaps": 2}]},
    {"heaps": [5, 6, 7], "moves": [{"take": [1, 3], "from_heaps": 3}]},
    {"heaps": [5, 7, 7], "moves": [{"take": {"min": 2, "max": 3}, "from_heaps": 2}]},
    {"heaps": [7, 9], "moves": [{"take": "any"}, {"take_equal": "any"}]},
    {"heaps": [3, 4, 4], "moves": [{"take": [1]}, {"take_equal": {"max": 2}}]},
    {"heaps": [25], "moves": [{"take_relative": 2}]},
    {"heaps": [4, 6], "moves": [{"take": "any"}, {"split": "any"}]},
    {"heaps": [15], "moves": [{"split": "unequal"}]},
    {"heaps": [3, 4], "moves": [{"split": "any"}]},
    {"heaps": [11], "moves": [{"octal": "0.77"}]},
    {"heaps": [9, 5], "moves": [{"octal": "4.137"}]},
    {"heaps": [1, 2], "moves": [{"add": [1, 2]}, {"multiply": [2]}], "goal": 24},
    *NUMBER_GAMES.values(),
    {"heaps": [5, 0, 6], "moves": [{"take": "any"}], "end": "total <= 1"},
    {"heaps": [0, 19], "moves": [{"take": {"max": 3}}], "end": "total <= 2"},
]


def untidy_class(card, rng):
    """Games that are given up, half recorded, hinted, unnamed, a die's, challenges and so on."""
    records = []
    for record in simulate_class(card, pupils=5, games=60, skill=0.4, seed=rng.randrange(999)):
        if rng.random() < 0.3:
            record = replace(
                record,
                positions=record.positions[: rng.randrange(1, len(record.positions))],
                winner=rng.choice([None, record.winner]),
            )
        if rng.random() < 0.2:
            record = replace(record, first="", second="")
        computer = rng.choice([*[None] * 6, Seat.FIRST, Seat.SECOND])
        records.append(
            replace(
                record,
                stage=rng.choice([None, Stage.BEFORE, Stage.AFTER]),
                computer=computer,
                challenge=bool(computer) and rng.random() < 0.7,
                dice=rng.random() < 0.2,
                hints=rng.random() < 0.1,
                excluded=rng.random() < 0.1,
            )
        )
    return records


@pytest.mark.parametrize("game", GAMES, ids=lambda game: json.dumps(game["moves"]))
def test_every_rule_kind_follows_the_definitions(game):
    rng = Random(1)
    records = [
        record
        for last_move in ("wins", "loses")
        for card in [Card.from_json({**game, "slug": last_move, "last_move": last_move})]
        for record in untidy_class(card, rng)
    ]
    assert_contains(analyse(records).to_json(), analysis_by_definition(records))


def test_no_games_give_no_evidence():
    found = analyse([]).to_json()
    nothing = {"n": 0, "hits": 0, "expected": 0, "skill": None, "log10_evidence": 0}
    assert found["overall"] == {"log10_evidence": 0, "verdict": "undecided"}
    assert found["outcomes"] == {**nothing, "p_value": 1, "verdict": "undecided"}
    assert found["horizon"]["4+"] == found["habits"]["copy"] == {**nothing, "verdict": "undecided"}
    assert (found["starts"], found["pupils"], found["learning"]) == ([], [], None)


def test_every_game_is_of_one_kind_and_only_some_name_their_pupils():
    analysis = analysed(
        "nim,A,B,3 5 7,,first,,,",
        "nim,A,C,3 5 7 > 3 5,,,,,",
        "nim,D,Robot,3 5 7,,,second,,",
        "nim,E,Robot,3 5 7,,first,second,yes,",
        "nim,F,G,3 5 7,,first,,yes,yes",
        "nim,H,I,3 5 7,,first,,,,yes",
    )
    assert analysis.games == dict.fromkeys(Kind, 1)
    assert list(analysis.pupils) == ["A", "B", "C", "D"]


def test_a_challenge_too_large_for_an_exact_chance_counts_only_among_the_pupils():
    analysis = analysed(
        "moore,A,,900 901 902 903,,first,second,,,,yes",
        "twin-heaps,,A,2 2,,second,first,,,,yes",
        "twin-heaps,B,,2 2,,,second,,,,yes",
        "twin-heaps,,B,2 2,,second,first,,,,yes",
        "twin-heaps,,,2 2,after,second,first,,,,yes",
    )
    assert analysis.challenge[Stage.BEFORE].n == 3
    assert analysis.challengers == {Stage.BEFORE: (2, 2, 1), Stage.AFTER: (0, 0, 0)}
    assert analysis.challenge[Stage.AFTER].hits == 1


def test_a_position_met_once_is_known_but_not_listed():
    analysis = analysed("take-five,,,7,,second")
    assert [(each.heaps, each.n, each.won) for each in analysis.faced] == [((7,), 1, 0)]
    assert analysis.to_json()["faced"] == []


def test_walking_away_from_a_lost_game_still_counts_against_the_quitter():
    analysis = analysed(*["twin-heaps,A,B,3 3 > 3 > 1,,,,,"] * 7)
    assert analysis.outcomes.n == 0
    assert analysis.outcomes.log10_evidence < 0
    won = analysed(*["twin-heaps,A,B,3 3 > 1 3 > 1 1 > 1,,,,,"] * 7)
    assert 10**won.outcomes.log10_evidence == pytest.approx(31.873, abs=1e-3)


def test_two_rules_under_one_name_are_two_games():
    normal = builtin_cards()["nim"]
    misere = replace(normal, rules=replace(normal.rules, misere=True))
    start = (Position((1, 1)),)
    records = [Record(card, "A", "B", start, Seat.FIRST) for card in (normal, misere)]
    found = [(start["game"], start["theory"]) for start in analyse(records).to_json()["starts"]]
    assert found == [("nim", "second"), ("nim", "first")]
