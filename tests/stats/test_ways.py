"""The ways that are found in simulated classes whose true ways are known."""

from dataclasses import replace
from statistics import mean

import pytest

from benchmarks.ways import found_ways
from nimclass.plans import simulate_plan
from nimclass.records import Stage
from nimclass.stats import analyse
from nimclass.stats.ways import UNCLEAR, clues
from tests.results.lessons import records_of
from tests.stats.by_definition import WAYS, moves, prescribed


@pytest.mark.parametrize(
    ("follows", "get_a_way", "rightly"), [(0.95, 0.7, 0.95), (0.75, 0.55, 0.78), (0, 0.85, 0.94)]
)
def test_most_pupils_get_a_way_and_nearly_always_their_own(follows, get_a_way, rightly):
    pairs = [pair for seed in range(8) for pair in found_ways(follows, seed)[Stage.BEFORE]]
    clear = [found == true for true, found in pairs if found != UNCLEAR]
    assert len(clear) / len(pairs) >= get_a_way
    assert mean(clear) >= rightly


def test_each_clue_is_the_pupils_own_move_and_fits_their_way_better_than_another():
    analysis = analyse(simulate_plan("is-it-chance", 28, "habits", 1))
    found = clues(analysis.frames, analysis.ways)
    clear = {(n, s) for n, own in analysis.ways.items() for s in own if own[s] != UNCLEAR}
    assert {key for key, own in found.items() if own} == clear

    def weight(way, game, ply):
        rules, (earlier, at, after) = game.card.rules, [None, *game.positions][ply : ply + 3]
        asked = prescribed(way, rules, earlier, at)
        return 0.1 + 0.9 * (after in asked) * len(moves(rules, at)) / len(asked) if asked else 1

    for (name, stage), own in found.items():
        assert len(own) <= 3
        for game, ply, *_ in own:
            assert ((game.first, game.second)[ply % 2], game.stage) == (name, stage)
            weights = {way: weight(way, game, ply) for way in WAYS}
            assert weights[analysis.ways[name][stage]] > min(weights.values())


def test_a_game_that_an_earlier_lesson_explained_shows_no_way():
    [game] = records_of("take-five,A,B,13 > 12,,")
    assert analyse([game]).ways == {"A": {Stage.BEFORE: UNCLEAR}, "B": {}}
    assert analyse([replace(game, taught=True)]).ways == {"A": {}, "B": {}}
