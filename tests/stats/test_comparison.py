import json
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, islice, product
from random import Random
from statistics import mean

import numpy as np
import pytest
from scipy.stats import permutation_test

from nimclass import api
from nimclass.cli import main
from nimclass.plans.simulation import play_on
from nimclass.records import Stage, anonymise, read_records, records_csv, records_xlsx
from nimclass.report import own_comparison
from nimclass.rules import builtin_cards
from nimclass.solver import Player
from nimclass.stats import analyse
from nimclass.stats.comparison import Comparison
from tests.stats.by_definition import decisions_in, moves, wins

CARD = builtin_cards()["take-five"].starting_from([15])
NAN = float("nan")


def played(skills, rng, first=0, **fields):
    """Simulated pupils, numbered from `first`, play two games each."""
    games = islice(play_on(CARD, [*map(Player, skills)], rng), len(skills))
    number = lambda name: f"P{int(name.split()[-1]) + first}"  # noqa: E731
    return [replace(r, first=number(r.first), second=number(r.second), **fields) for r in games]


def two_rounds(rng, both, alone, rise=0.0):
    """`both` pupils play each round, and `alone` more in each."""
    skills = [rng.random() / 2 for _ in range(both + 2 * alone)]
    one = played(skills[: alone + both], rng, round="1")
    return one + played([each + rise for each in skills[alone:]], rng, alone, round="2")


def test_skills_are_those_of_the_definition():
    records = two_rounds(Random(1), 4, 2, rise=0.4)
    records += [replace(records[0], first="", second=""), replace(records[1], hints=True)]
    trials = defaultdict(lambda: defaultdict(list))
    for record in records[:-2]:
        for name, _earlier, before, after in decisions_in(record):
            chance = mean(not wins(CARD.rules, to) for to in moves(CARD.rules, before))
            trials[record.round][name].append((not wins(CARD.rules, after), chance))
    expected = [
        [sum(x - q for x, q in own) / sum(1 - q for _x, q in own) for own in trials[side].values()]
        for side in "21"
    ]
    found = analyse(records, "round", [2, 1]).to_json()["comparison"]
    assert found["sides"] == [
        {"value": value, "pupils": len(own), "skill": pytest.approx(mean(own))}
        for value, own in zip("21", expected, strict=True)
    ]
    assert found["difference"] == pytest.approx(mean(expected[1]) - mean(expected[0]))


def test_p_agrees_with_scipy_and_with_listing_every_shuffle():
    def p_of(rows):
        return Comparison(None, np.array(rows)).p_value

    def by_scipy(kind):
        gap = lambda one, other: abs(other.mean() - one.mean())  # noqa: E731
        return permutation_test((a, b), gap, permutation_type=kind, alternative="greater").pvalue

    a, b = np.random.default_rng(2).random((2, 7)).round(1) + np.array([[0], [0.2]])
    assert p_of([*zip(a, b, strict=True)]) == pytest.approx(by_scipy("samples"), abs=0.015)
    apart = [*((x, NAN) for x in a), *((NAN, y) for y in b)]
    assert p_of(apart) == pytest.approx(by_scipy("independent"), abs=0.015)

    pairs, alone, gaps = [*zip(a[:4], b[:4], strict=True)], [*a[4:], *b[5:]], []
    for swaps, dealt in product(product((0, 1), repeat=4), combinations(range(5), 3)):
        one = [p[s] for p, s in zip(pairs, swaps, strict=True)] + [alone[n] for n in dealt]
        gaps.append(abs((sum(a) + sum(b) - b[4] - sum(one)) / 6 - mean(one)))
    mixed = [*pairs, *((x, NAN) for x in a[4:]), *((NAN, y) for y in b[5:])]
    assert p_of(mixed) == pytest.approx(np.mean(np.array(gaps) >= gaps[0] - 1e-9), abs=0.015)


@pytest.mark.parametrize(("both", "alone"), [(14, 0), (0, 14), (8, 6)])
def test_classes_with_no_difference_seldom_show_one(both, alone):
    rng, classes = Random(both), 250
    p = [analyse(two_rounds(rng, both, alone), "round").comparison.p_value for _ in range(classes)]
    assert 0 < mean(each < 0.05 for each in p) <= 0.05 + 2 * (0.05 * 0.95 / classes) ** 0.5
    risen = [analyse(two_rounds(rng, both, alone, 0.5), "round") for _ in range(20)]
    assert mean(each.comparison.p_value < 0.05 for each in risen) >= 0.7


@pytest.mark.parametrize(
    ("both", "first", "second", "is_enough"),
    [(5, 0, 0, False), (6, 0, 0, True), (0, 3, 4, False), (0, 4, 4, True), (0, 2, 30, False)],
)
def test_too_few_pupils_get_no_verdict(both, first, second, is_enough):
    rows = [(0, 1)] * both + [(0, NAN)] * first + [(NAN, 1)] * second
    analysis = analyse(two_rounds(Random(1), 2, 0), "round")
    comparison = Comparison(analysis.comparison.sides, np.array(rows, dtype=float))
    sentence = own_comparison.blocks(replace(analysis, comparison=comparison))[0].sentence
    assert sentence.startswith("Skill is higher for “Round 2”" if is_enough else "Not enough yet")


def test_a_side_with_no_named_pupil_has_no_figures():
    records = played([0.5] * 2, Random(1), round="1")
    records.append(replace(records[0], first="", second="", round="2"))
    found = api.analyse(records_csv(records), by="round")["comparison"]
    assert found["sides"][1] == {"value": "2", "pupils": 0, "skill": None}
    assert (found["difference"], found["p_value"]) == (None, None)
    assert api.analyse(b"game,first,second,positions,round\nnim,,,3,1\nnim,,,3,2", by="round")


@pytest.fixture
def records():
    rng = Random(3)
    club = {"first_group": "club", "second_group": "club", "own_cells": (("Шум", "=тихо"),)}
    one = played([0.9] * 6, rng, stage=Stage.AFTER, lesson="May", from_home=True, **club)
    misere = builtin_cards()["misere-nim"]
    other = [*islice(play_on(misere, [Player(0.1)] * 6, rng), 6)]
    return one + [replace(each, lesson="June", own_cells=(("шум", "громко"),)) for each in other]


@pytest.mark.parametrize("write", [records_csv, records_xlsx])
def test_every_kind_of_column_parts_an_export_alike(records, write):
    asked = {
        "game": (None, ["take-five", "misere-nim"]),
        "Игра": (["Take one to five", "MISERE-NIM"], ["take-five", "misere-nim"]),
        "stage": (["после", "before"], ["after", "before"]),
        "lesson": (None, ["May", "June"]),
        "group": (None, ["club", "—"]),
        "from_home": (None, ["yes", "no"]),
        " ШУМ ": (None, ["=тихо", "громко"]),
    }
    found = [api.analyse(write(records), by=by, between=two) for by, (two, _) in asked.items()]
    for each, (_between, values) in zip(found, asked.values(), strict=True):
        assert [side["value"] for side in each["comparison"]["sides"]] == values
    assert len({(e["comparison"]["difference"], e["comparison"]["p_value"]) for e in found}) == 1
    assert "comparison" not in api.analyse(write(records))


def test_an_export_without_names_keeps_the_groups_and_drops_the_own_columns(records):
    again = read_records(records_csv(anonymise(records)))
    assert {(each.first_group, each.own_cells) for each in again} == {("club", ()), ("", ())}
    assert (
        analyse(again, "group").comparison.p_value == analyse(records, "group").comparison.p_value
    )


def test_the_command_gives_what_the_api_gives(records, tmp_path, capsys):
    path, page = tmp_path / "games.csv", tmp_path / "report.html"
    path.write_bytes(records_csv(records))
    asked = ["analyse", str(path), "--by", "lesson", "--between", "June", "May"]
    main([*asked, "--json"])
    printed = json.loads(capsys.readouterr().out)["comparison"]
    assert printed == api.analyse(path, by="lesson", between=("June", "May"))["comparison"]
    assert printed["difference"] > 0
    main([*asked, "--html", str(page)])
    for text in capsys.readouterr().out, page.read_text():
        assert "Skill is higher for “May”" in text
        assert "one question chosen before looking" in text


@pytest.mark.parametrize(
    ("by", "between", "reason"),
    [
        ("weather", None, "Say which column.*group, Шум"),
        (None, ["a", "b"], "Say which column"),
        ("first", None, "two different values of “first”. It has: P"),
        ("lesson", ["May", "July"], "It has: May, June"),
        ("lesson", ["May", "may"], "two different"),
        ("lesson", "MJ", "two different"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(records, by, between, reason):
    with pytest.raises(api.NimclassError, match=reason):
        api.analyse(records_csv(records), by=by, between=between)


def test_a_few_pupils_with_few_moves_do_not_pass_for_a_difference():
    rng, found = Random(1), []
    for _ in range(200):
        many = [each for _ in range(4) for each in played([0.25] * 22, rng, 100, round="2")]
        found.append(analyse(played([0.25] * 6, rng, round="1") + many, "round"))
    doubtful = [each for each in found if each.comparison.p_value < 0.05]
    assert mean(each.comparison.is_clear for each in found) <= 0.08 < len(doubtful) / 200
    unclear = next(each for each in doubtful if not each.comparison.is_clear)
    assert "could be luck although p" in own_comparison.blocks(unclear)[0].sentence
