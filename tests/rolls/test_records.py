import re
from fractions import Fraction
from random import Random

import pytest

from nimclass import api
from nimclass.plans import simulate_plan
from nimclass.records import read_records, records_csv, records_xlsx
from nimclass.report.text import plain_text
from nimclass.stats import analyse
from nimclass.stats.better_player import better_player_won
from tests.solver.brute_force import RollBruteForce
from tests.solver.random_cards import roll_card

HEADER = "game;first;second;positions;rolls;winner\n"


def file_of(positions, rolls, winner="", game="roll-and-take", header=HEADER):
    return f"{header}{game};Anna;Boris;{positions};{rolls};{winner}\n".encode()


def simulated(game="roll-and-take", skill=0.6, seed=1, games=60):
    return api.simulate(game, pupils=6, games=games, skill=skill, seed=seed)


@pytest.mark.parametrize("rolls", ["4 6 5", " 4,6, 5 ", "4 > 6 > 5", "4\xa06\xa05"])
@pytest.mark.parametrize("header", [HEADER, "Игра;Первый;Второй;Позиции;Броски;Победитель\n"])
def test_rolls_are_read_as_people_write_them(rolls, header):
    (record,) = read_records(file_of("14 > 11 > 5 > 0", rolls, header=header))
    assert (record.rolls, record.winner) == ("4 6 5", "first")


@pytest.mark.parametrize(
    ("rolls", "reason"),
    [
        ("4 5 5", "Move 2. The move takes 6, but the die showed only 5."),
        ("", "Move 1. Its roll is missing."),
        ("4 6", "Moves: 3. Rolls: 2."),
        ("4 6 5 1", "Moves: 3. Rolls: 4."),
        ("4 7 5", "The die shows 1 to 6, not “7”."),
        ("4 0 5", "not “0”"),
        ("4 six 5", "Write one roll for each move"),
    ],
)
def test_a_bad_roll_is_a_bad_row(rolls, reason):
    with pytest.raises(api.NimclassError, match=re.escape(reason)):
        read_records(file_of("14 > 11 > 5 > 0", rolls))


def test_a_winner_needs_no_moves_and_no_rolls():
    (start,) = api.analyse(file_of("14", "", "second"))["starts"]
    assert (start["n"], start["first_wins"], start["theory"]) == (1, 0, None)
    assert start["perfect_first"] == pytest.approx(0.4990664532845602)
    assert "Skill shows in the moves" in plain_text(analyse(read_records(file_of("14", "", "1"))))


def test_the_rolls_of_a_game_with_none_stay_as_the_authors_note():
    records = read_records(file_of("3 > 0", "5, then 3", game="nim"))
    records += read_records(simulated(games=1))
    again = read_records(records_csv(records))
    assert [record.own_cells for record in again] == [(("rolls", "5, then 3"),), ()]
    assert again == records


@pytest.mark.parametrize("write", [records_csv, records_xlsx])
def test_an_export_reads_back(write):
    card = {"name": "Mine", "heaps": [3, 4], "moves": [{"take": "any"}], "roll": 12}
    records = read_records(simulated(games=5) + simulated(card, games=5))
    assert read_records(write(records)) == records


def test_decisions_agree_with_the_brute_force_and_enter_no_other_finding():
    rng = Random(1)
    for seed in range(8):
        card = roll_card(rng) | {"name": "Mine"}
        brute, file = RollBruteForce(card), simulated(card, seed=seed, games=12)
        trials, rolls = [], []
        for record in read_records(file):
            for at, to, roll in zip(
                record.positions, record.positions[1:], map(int, record.rolls.split()), strict=False
            ):
                good, legal = brute.good(at.heaps, roll), brute.options(at.heaps, roll)
                trials += [(to.heaps in good, Fraction(len(good), len(legal)))] * (good != legal)
                rolls.append(str(roll))
        found = api.analyse(file)
        assert [found["decisions"][key] for key in ("n", "hits", "expected")] == pytest.approx(
            [len(trials), sum(hit for hit, _ in trials), float(sum(q for _, q in trials))]
        )
        assert (found["starts"][0]["n"], bool(found["faced"])) == (12, True)
        others = [found["outcomes"], found["deep_decisions"]]
        for key in ("horizon", "methods", "habits", "seats", "challenge"):
            others += found[key].values()
        assert {each["n"] for each in others} == {0}
        assert {way for pupil in found["pupils"] for way in pupil["way"].values()} == {None}
        moves = api.moves(file)
        assert (list(moves["rolls"]), moves["depth"].isna().all()) == (rolls, True)


def test_random_play_is_seldom_called_skill_and_good_play_is():
    def verdicts(skill):
        files = (simulated(skill=skill, seed=seed, games=40) for seed in range(40))
        return sum(analyse(read_records(file)).overall.verdict == "not_chance" for file in files)

    assert verdicts(0) <= 2
    assert verdicts(0.6) >= 38


@pytest.mark.parametrize("skill", [0, 1])
def test_no_report_says_that_anybody_should_win(skill):
    file = simulated(skill=skill)
    for text in (plain_text(analyse(read_records(file))), api.report(file).split("<main>")[1]):
        assert "Here the die has a say" in text
        assert ("The moves beat chance" in text) == bool(skill)
        assert not re.search("should (win|have won)|force a win", text.split("</main>")[0])


@pytest.mark.parametrize("matches", [False, True])
def test_the_plan_can_be_simulated_and_analysed(matches):
    found = api.analyse(api.simulate_plan("skill-or-luck", pupils=8, seed=1, matches=matches))
    starts = [(each["game"], each["heaps"], each["theory"]) for each in found["starts"]]
    assert starts == [("roll-and-take", [14], None), ("take-six", [14], "second")]
    assert found["challenge"]["before"]["n"] == (4 if matches else 32)


@pytest.mark.parametrize(
    ("positions", "rolls", "won"),
    [
        ("4 > 3 > 0", "4 5", [True]),
        ("4 > 3 > 2 > 0", "4 1 2", [False]),
        ("4 > 3 > 0", "1 5", []),  # neither made a bad move
        ("4 > 3", "4", []),
    ],
)
def test_the_better_player_is_the_one_who_threw_less_away(positions, rolls, won):
    assert better_player_won(read_records(file_of(positions, rolls))) == won


@pytest.mark.parametrize("model", ["typical", "young"])
def test_a_class_finds_the_roll_between_luck_and_nim(model):
    for seed in range(5):
        games = [game for game in simulate_plan("skill-or-luck", 28, model, seed) if not game.dice]
        rolled, nim = (
            better_player_won(game for game in games if game.card.rules.faces == faces)
            for faces in (6, 0)
        )
        assert 0.5 < sum(rolled) / len(rolled) < 0.9
        assert (len(nim) > 12, all(nim)) == (True, True)
