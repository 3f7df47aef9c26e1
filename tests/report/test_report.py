"""The sentences, charts and report, on an ordinary lesson and on awkward ones."""

import re
from dataclasses import replace

import plotly.graph_objects as go
import pytest

from nimclass.i18n import language
from nimclass.plans import simulate_class, simulate_plan
from nimclass.records import Stage
from nimclass.report import (
    challenge,
    chance,
    comparison,
    contents,
    faced,
    first_player,
    learning,
    numbers,
    pupils,
    seeing_ahead,
    ways,
)
from nimclass.report.document import document
from nimclass.report.text import plain_text
from nimclass.report.verdict import sentences
from nimclass.rules import Seat, builtin_cards
from nimclass.stats import analyse
from nimclass.stats.luck import score_of
from tests.results.lessons import EXAMPLE, WALL, records_of

LESSONS = {
    "ordinary": EXAMPLE,
    "wall": WALL,
    "only dice": [record for record in WALL if record.dice],
    "only challenges": [record for record in WALL if record.challenge],
    "unnamed": [replace(r, first="", second="") for r in WALL],
    "no games": [],
    "one game": EXAMPLE[:1],
    "only jokes": [record for record in EXAMPLE if record.card.slug == "split-joke"],
    "only results": records_of(*["nim,A,B,3 5 7,first,"] * 7),
    "only unfinished": records_of("nim,A,B,3 5 7 > 3 5,,"),
    "only hinted": [record for record in EXAMPLE if record.hints],
    "tiny games": records_of(*["take-five,A,B,5 > 0,,"] * 4),
}


def all_blocks(analysis):
    return [
        *contents.first_page(analysis),
        *contents.later_pages(analysis),
        *chance.by_wins(analysis),
        *chance.scores(analysis),
        *faced.blocks(analysis),
        *pupils.grid(analysis, str, lambda game: "/"),
        pupils.listed(analysis),
        *seeing_ahead.misplayed_positions(analysis, lambda misplayed: "/"),
        *comparison.blocks({"7B": analysis}),
    ]


@pytest.mark.parametrize(
    ("lesson", "sentence"),
    [
        ("ordinary", "This is not chance. The class finds winning moves even in hard positions"),
        ("no games", "No games to judge yet."),
        ("only hinted", "No games to judge yet."),
        ("one game", "So far this could be chance."),
        ("only jokes", "These games cannot tell chance from skill. They are joke games"),
        ("only results", "Looks like skill: play more."),
        (
            "tiny games",
            "This is not chance. The class sees the end coming. These games were too short",
        ),
    ],
)
def test_the_verdict(lesson, sentence):
    assert " ".join(sentences(analyse(LESSONS[lesson]))).startswith(sentence)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_chart_has_a_sentence_and_a_table_and_no_gap_shows(lesson):
    analysis = analyse(LESSONS[lesson])
    with language("ru"):
        blocks = all_blocks(analysis)
        html = document(analysis, names=True) + plain_text(analysis)
        html += "".join(block.html() + block.projected() for block in blocks)
    assert all(block.sentence and (block.table or not block.figure) for block in blocks)
    assert not re.search(r"\bnan\b|None|%\(|\bthe\b", html)


def test_plotly_accepts_every_figure():
    figures = [block.figure for block in all_blocks(analyse(EXAMPLE + WALL)) if block.figure]
    assert {trace["type"] for each in figures for trace in each["data"]} == {
        "bar",
        "scatter",
        "heatmap",
    }
    assert all(go.Figure(figure).data for figure in figures)


def test_a_joke_game_says_that_its_wins_show_nothing():
    [block] = first_player.blocks(analyse(LESSONS["only jokes"]))
    assert block.sentence.startswith("(3,\xa04): no move can change who wins")
    assert len({tuple(trace["y"]) for trace in block.figure["data"] if "mode" in trace}) == 1


def test_a_huge_game_is_an_estimate_whose_moves_still_count():
    card = builtin_cards()["moore"].starting_from([100, 120, 140, 160])
    analysis = analyse(simulate_class(card, pupils=2, games=2, skill=1, seed=1))
    assert analysis.to_json()["starts"][0]["chance_exact"] is False
    assert (analysis.outcomes.n, analysis.decisions.skill) == (0, 1)
    assert [wins.n for wins in analysis.seats.values()] == [0, 0]
    assert "is an estimate" in first_player.blocks(analysis)[0].sentence


@pytest.mark.parametrize(("games", "reconciled"), [(4, True), (40, False)])
def test_a_headline_that_the_wins_do_not_share_says_why(games, reconciled):
    headline, detail = sentences(analyse(records_of(*["take-five,A,B,7 > 6 > 5 > 0,,"] * games)))
    assert headline == "This is not chance."
    assert ("It is the moves that show this" in detail) is reconciled


@pytest.mark.parametrize(
    ("found", "missed", "said"),
    [(0, 1, "so far there is no sign of a strategy"), (1, 0, "a first hint of a strategy")],
)
def test_no_strategy_is_claimed_absent_against_the_evidence(found, missed, said):
    rows = ["take-five,A,B,5 > 0,,"] * 6
    rows += ["take-five,A,B,13 > 12,,"] * found + ["take-five,A,B,13 > 11,,"] * missed
    assert said in sentences(analyse(records_of(*rows)))[1]


def wins_from(**starts):
    """`s6=(1, 19)`: from 6 stones, the first player won once and the second 19 times."""
    return records_of(
        *(
            f"take-five,,,{name[1:]},{seat},"
            for name, wins in starts.items()
            for seat, count in zip(Seat, wins, strict=True)
            for _game in range(count)
        )
    )


@pytest.mark.parametrize(
    ("starts", "sentence"),
    [
        ({"s6": (8, 12), "s13": (10, 10)}, "taken together still look like random play."),
        ({"s6": (1, 19), "s13": (18, 2)}, "follow theory all the way."),
        ({"s6": (1, 19), "s13": (20, 0), "s14": (6, 4)}, "taken together follow theory."),
        (
            {"s6": (0, 20)} | {f"s{stones}": (2, 2) for stones in range(13, 20)},
            "follow theory near the end (start 6), and still look like random play farther out "
            "(starts 13 … 19 together).",
        ),
        ({"s6": (0, 2), "s13": (2, 0)}, "taken together may be more than luck."),
        ({"s13": (60, 40)}, "taken together may be more than luck."),
        ({"s6": (18, 2), "s13": (2, 18)}, "taken together fall short of random play."),
        (
            {"s6": (1, 19), "s9": (10, 10), "s13": (10, 10)},
            "follow theory near the end (start 6), "
            "and still look like random play farther out (starts 9 and 13 together).",
        ),
        (
            {"s6": (1, 19), "s9": (70, 30), "s13": (10, 10)},
            "follow theory near the end (start 6), beat random play a little farther "
            "(start 9), and still look like random play farther out (start 13).",
        ),
    ],
)
def test_one_sentence_says_where_the_class_follows_theory(starts, sentence):
    assert first_player.blocks(analyse(wins_from(**starts)))[0].sentence == f"The wins {sentence}"


def test_the_first_players_wins_are_drawn_between_the_two_theories_for_each_stage():
    after = [replace(game, stage=Stage.AFTER) for game in wins_from(s12=(1, 9))]
    [block] = first_player.blocks(analyse(wins_from(s13=(6, 4), s6=(2, 8)) + after))
    drawn = {trace["name"]: trace for trace in block.figure["data"]}
    assert block.figure["layout"]["xaxis"]["ticktext"] == ["<b>6</b>", "13", "<b>12</b>"]
    assert drawn["This class"]["y"] == [0.2, 0.6, 0.1]
    assert drawn["Perfect play"]["y"] == [0, 1, 0]
    assert drawn["Random play"]["y"][0] == pytest.approx(0.4)
    assert drawn["Luck allows"]["base"][0] == 0.1


def test_starts_stand_in_order_of_distance_from_the_end_even_where_heaps_grow():
    rows = [f"race-to-100,,,{stones},first," for stones in (3, 95, 89, 80)]
    [block] = first_player.blocks(analyse(records_of(*rows)))
    assert block.figure["layout"]["xaxis"]["ticktext"] == ["95", "89", "80", "3"]
    [block] = first_player.blocks(analyse(wins_from(s13=(1, 0), s1=(1, 0), s2=(1, 0))))
    assert block.figure["layout"]["xaxis"]["ticktext"] == ["1", "2", "13"]


def test_every_game_of_a_long_course_has_its_chart():
    analysis = analyse(simulate_plan("whole-study", 4, "typical", 0))
    assert len(first_player.blocks(analysis)) == len({start.game for start in analysis.starts}) > 8


def test_what_changed_draws_the_moves_that_its_claim_rests_on():
    missed, found = records_of("take-five,A,B,13 > 11,first,", "take-five,A,B,13 > 12,second,")
    games = [replace(missed, stage=Stage.BEFORE), replace(found, stage=Stage.AFTER)] * 9
    [block] = learning.blocks(analyse(games))
    wins, moves = block.sentence.splitlines()
    assert "9 of 9 (100%) before, 0 of 9 (0%) after. Wins lag behind moves" in wins
    assert "rose from" in moves
    assert [row[3:] for row in block.table.rows] == [["0", "9"], ["9", "9"]]


def test_a_telling_move_is_listed_once():
    analysis = analyse(simulate_plan("is-it-chance", 12, "habits", 0))
    [block] = pupils.grid(analysis, str, lambda game: "/")
    moves = [re.findall("([^>]*)</a>", each) for each in re.findall("<ul.*?</ul>", block.picture)]
    assert len(moves) > 12
    assert all(len(set(each)) == len(each) for each in moves)


def test_no_way_is_called_the_commonest_while_more_pupils_have_none():
    rows = ["take-five,A,Z,20 > 19,,"] * 5 + [f"take-five,{name},Z,20 > 18,," for name in "BCD"]
    [block] = ways.blocks(analyse(records_of(*rows)))
    assert block.sentence == "The way is not clear yet for 3 of 4."


def test_no_card_is_drawn_for_ways_that_are_unclear_or_a_challenge_that_nobody_won():
    unclear = analyse(records_of("take-five,A,B,20 > 19 > 18,,"))
    assert unclear.ways["A"]
    assert ways.blocks(unclear) == pupils.own_way(unclear, "A", str) == []
    lost = [game for game in WALL if game.challenge and game.winner is game.computer]
    [block] = challenge.blocks(analyse(lost * 2))
    assert (block.figure, block.table) == (None, None)
    assert "first try" not in block.sentence


def test_moves_beyond_luck_are_told_of_before_they_convince():
    for seed in range(20):
        games = simulate_plan("binary", 6, "young", seed)
        analysis = analyse(game for game in games if game.stage == "before")
        is_beyond_luck = score_of(analysis.frames.decisions).is_beyond_luck
        assert ("the moves say more" in chance.by_wins(analysis)[0].sentence) is is_beyond_luck


def test_the_die_is_told_of_with_its_own_range_and_has_no_bar():
    block = chance.overall(analyse(WALL))
    assert "the die. Whoever should have won did win, in 15 games of 24. Luck" in block.notes[0]
    assert "die" not in block.picture


def test_a_class_reaches_a_mark_exactly_when_the_verdict_is_not_chance():
    verdicts = set()
    for seed in range(8):
        lesson = [g for g in simulate_plan("is-it-chance", 4, "young", seed) if not g.computer]
        for games in (lesson[:12], lesson[:16], lesson[:24]):
            winners_only = [replace(game, positions=game.positions[:1]) for game in games * 3]
            for block in map(chance.overall, map(analyse, (games, winners_only))):
                assert ("Reached" in block.picture) is (block.verdict == "not_chance")
                verdicts.add(block.verdict)
    assert len(verdicts) == 3


def test_each_pupil_is_a_dot_in_each_stage_and_the_lines_say_who_moved():
    analysis = analyse(simulate_plan("is-it-chance", 28, "habits", 0))
    [block] = ways.blocks(analysis)
    dots = [x for trace in block.figure["data"] if trace["mode"] == "markers" for x in trace["x"]]
    lines = [trace for trace in block.figure["data"] if trace["mode"] == "lines"]
    assert (sum(x < 0 for x in dots), sum(x > 0 for x in dots)) == (28, 28)
    assert len(lines) == len({tuple(own.values()) for own in analysis.ways.values()})
    assert "Simulated" not in block.projected()


def test_the_worst_position_is_named_beside_the_dies_count():
    assert "(6): 0 of 14 won from it. The die won 4 of 8." in [
        block.sentence.partition(" was ")[2] for block in faced.blocks(analyse(WALL))
    ]


def test_the_challenge_counts_pupils_and_their_first_tries():
    [lost, won] = records_of("nim,A,B,2 1,second,", "nim,A,B,2 1,first,")
    tries = [replace(game, computer=Seat.SECOND, challenge=True) for game in (lost, won, won)]
    assert challenge.blocks(analyse(tries))[0].sentence == (
        "Pupils who beat the perfect computer: 1 of 1. At the first try: 0 of 1."
    )


def test_the_report_gives_the_rule_only_once_it_was_explained():
    lesson = simulate_plan("is-it-chance", 4, "typical", 0)
    assert "leave the opponent 6, 12, 18" in document(analyse(lesson))
    assert 'id="rule"' not in document(analyse(g for g in lesson if g.stage is Stage.BEFORE))


def test_a_skill_says_on_how_few_pupils_it_rests():
    [game] = records_of("take-five,A,B,13 > 12,,")
    analysis = analyse(replace(game, stage=stage) for stage in Stage)
    assert "100 before and 100 after (1 pupil)." in learning.blocks(analysis)[0].sentence


def test_the_report_is_a_document_that_names_no_pupil():
    html = document(analyse([*EXAMPLE, replace(EXAMPLE[0], excluded=True)]))
    headings = ["Results", "Limits", "Method"]
    assert re.findall("<h2>(.*?)</h2>", html) == headings
    first_page = html.partition("<h2>")[0]
    assert re.findall('id="(.*?)"', first_page) == ["question", "chance", "rule", "learning"]
    assert 'class="formula"' not in first_page
    assert "excluded:\xa01." in html
    assert "Anna" not in html


def test_text_stays_text_in_the_report_and_its_charts():
    card = replace(EXAMPLE[0].card, name="</script><b>")
    html = document(analyse([replace(EXAMPLE[0], card=card, first="<u>")] * 3), "<i>7B", names=True)
    assert not re.search("</script><b>|<i>|<u>|u003c/script>u003cb>", html)
    assert html.count("</script>") == html.count("<script") > 0


@pytest.mark.parametrize(
    ("log10_evidence", "english", "russian"),
    [(1.3009, "19.9", "19,9"), (-5, "< 0.01", "< 0,01"), (3.5, "3,162", "3\xa0162")],
)
def test_evidence_is_rounded_down(log10_evidence, english, russian):
    assert numbers.evidence(log10_evidence) == english
    with language("ru"):
        assert numbers.evidence(log10_evidence) == russian


@pytest.mark.parametrize(("left", "explained"), [(11, True), (12, False)])
def test_a_skill_below_zero_is_explained(left, explained):
    [game] = records_of(f"take-five,A,B,13 > {left},,")
    [block] = learning.blocks(analyse(replace(game, stage=stage) for stage in Stage))
    assert ("worse than random" in block.html()) is explained


def test_wins_are_not_said_to_lag_behind_moves_that_show_no_clear_rise():
    missed, found = records_of("take-five,A,B,13 > 11,first,", "take-five,A,B,13 > 12,first,")
    games = [replace(missed, stage=Stage.BEFORE)] * 60
    games += [replace(game, stage=Stage.AFTER) for game in [found] * 8 + [missed] * 22]
    analysis = analyse(games)
    assert analysis.learning.improved
    [block] = learning.blocks(analysis)
    assert "no clear rise" in block.sentence
    assert "lag behind" not in block.sentence
