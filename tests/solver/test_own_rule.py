import json
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from nimclass import api
from nimclass.cli import main
from nimclass.rules import Card, GameState, Seat
from nimclass.rules.formulas import Formula, values_of
from nimclass.solver import DIE, TooLargeError
from nimclass.solver.conjectures import sample_positions
from nimclass.solver.own_rule import OwnRule
from nimclass.solver.players import play_out, player_by
from nimclass.solver.rule_chances import rule_chances, start_for_marks
from tests.homework.files import every_kind_of_game
from tests.stats.by_definition import moves, wins
from tests.sure_games import SURE_CARDS

CARDS = SURE_CARDS
EXAMPLES = (Path(__file__).parents[1] / "data" / "own-rules.jsonl").read_text().splitlines()
RULES = {
    "total mod 3 = 0": lambda a, b, c, total: total % 3 == 0,
    "xor(a, b, c) == 0": lambda a, b, c, total: a ^ b ^ c == 0,
    "a = b + 1 or c > 1": lambda a, b, c, total: a == b + 1 or c > 1,
    "a div b = 2": lambda a, b, c, total: b and a // b == 2,
}


@pytest.mark.parametrize("example", [*map(json.loads, EXAMPLES)], ids=lambda each: each["leave"])
def test_the_command_and_the_api_give_the_examples(example, capsys):
    heaps = ",".join(map(str, example["heaps"]))
    main(["solve", example["game"], "--heaps", heaps, "--leave", example["leave"], "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed == api.solve(example["game"], heaps=example["heaps"], leave=example["leave"])
    for opponent, seats in example["rule"].items():
        assert printed["rule"][opponent] == pytest.approx(seats)


def by_definition(rules, start, holds, is_perfect, moves_first):
    def wanted(position):
        heaps = list(position.heaps) if rules.is_number_game else sorted(position.heaps)[::-1]
        return holds(*[*heaps, 0, 0, 0][:3], sum(heaps))

    @cache
    def rule_wins(position, is_own):
        if not (options := moves(rules, position)):
            return Fraction(wins(rules, position) == is_own)
        good = [
            to for to in options if (wanted(to) if is_own else is_perfect and not wins(rules, to))
        ]
        return sum(rule_wins(to, not is_own) for to in good or options) / len(good or options)

    return rule_wins(start, moves_first)


@pytest.mark.parametrize("problem", every_kind_of_game().problems, ids=lambda each: each.name)
def test_every_kind_of_game_agrees_with_the_definition(problem):
    rules, start = problem.card.rules, problem.card.start
    for text, holds in RULES.items():
        rule = OwnRule.of_formula(text)
        found = rule_chances(rules, start, rule)
        for is_perfect, losses in enumerate((found.to_random, found.to_perfect)):
            for seat in Seat:
                exact = by_definition(rules, start, holds, is_perfect, seat is Seat.FIRST)
                assert 1 - losses[seat] == pytest.approx(float(exact), abs=1e-12)
                assert (losses[seat] == 0) == (exact == 1)
        assert bool(found.lost_game) == bool(found.to_random[found.favourite])
        state = GameState.start(rules, start.heaps)
        for before, after in pairwise(found.lost_game):
            wanted = [to for to in moves(rules, before) if rule.leaves(rules, to)]
            assert state.turn is not found.favourite or after in (wanted or [after])
            state = state.play(after.heaps, after.operation)
        assert state.winner is (found.favourite.other if found.lost_game else None)


def test_its_player_wins_as_often_as_was_worked_out():
    card, rule, rng = CARDS["nim"], OwnRule.of_formula("total mod 2 = 0"), Random(1)
    players = {Seat.FIRST: player_by(rule), Seat.SECOND: DIE}
    lost = sum(
        play_out(card.rules, card.heaps, players, rng)[1] is Seat.SECOND for _ in range(3000)
    )
    exact = rule_chances(card.rules, card.start, rule).to_random[Seat.FIRST]
    assert lost / 3000 == pytest.approx(exact, abs=0.03)


def test_a_rare_loss_is_never_written_as_none():
    card = CARDS["take-five"].starting_from([601])
    found = rule_chances(card.rules, card.start, OwnRule.of_formula("total mod 6 = 0"))
    assert found.written == [
        {"first": "100%", "second": "99.9%"},
        {"first": "100%", "second": "0%"},
    ]


@pytest.mark.parametrize("slug", ["take-five", "twin-heaps", "nim", "twenty-one", "wythoff"])
def test_right_marks_never_lose_from_the_start_that_is_chosen_for_them(slug):
    rules, positions = CARDS[slug].rules, sample_positions(CARDS[slug]).positions
    start = start_for_marks(rules, positions)
    right = frozenset(each.heaps for each in positions if not wins(rules, each))
    assert rule_chances(rules, start, OwnRule(marks=right)).to_random[Seat.FIRST] == 0
    assert rule_chances(rules, start, OwnRule()).to_random[Seat.FIRST] > 0


def test_what_cannot_be_tested_is_refused_with_its_cause():
    with pytest.raises(TooLargeError, match="too many moves to test"):
        rule_chances(CARDS["nim"].rules, CARDS["nim"].start, OwnRule(), 100)
    for leave, reason in {
        "n = 1": "The names are: a, b, c, total",
        "a ^ b": r"xor\(a, b\)",
        "": "missing",
    }.items():
        with pytest.raises(api.NimclassError, match=reason):
            api.solve("nim", leave=leave)
    with pytest.raises(api.NimclassError, match="--leave"):
        api.solve("nim", heaps="1..5", leave="a = b")


def test_a_games_own_formulas_may_use_xor():
    assert Formula.parse("XOR(a;b,3)").text == "xor(a, b, 3)"
    assert Formula.parse("xor(a, b, 3)").value(values_of([5, 12])) == 5 ^ 12 ^ 3
    game = {"heaps": [9, 14], "moves": [{"take": [1, 2]}], "end": "xor(a, b) == 1"}
    card = Card.from_json(game)
    for heaps in [9, 14], [8, 14], [7, 13], [4, 11]:
        expected = "first" if wins(card.rules, card.rules.position(heaps)) else "second"
        assert api.solve(game, heaps=heaps)["winner"] == expected
