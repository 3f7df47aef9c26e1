"""The results pages with dice, pooled lessons, edited games, and filters that match nothing."""

import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from django.urls import reverse

from experiments.models import Lesson, Match, Reveal
from experiments.results.selectors import polls
from nimclass.records import Stage, read_records
from nimclass.rules import Card, Seat
from tests.results.lessons import EXAMPLE, WALL, get, records_of, store_votes, stored_lesson, words

pytestmark = pytest.mark.django_db


def cards(page):
    """The key of each block, and whether it is folded."""
    found = re.findall(r'<(\w+) class="card block[^"]*" id="([\w-]+)"', page.text)
    return {key: element == "details" for element, key in found}


def test_the_page_reads_from_top_to_bottom_and_names_wait_while_the_lesson_is_open(desk, teacher):
    lesson = stored_lesson(teacher, WALL)
    assert "Played by a die 24" in words(get(desk, lesson))
    assert cards(get(desk, lesson))["pupils"]
    Lesson.objects.update(closed=True)
    unfolded = [key for key, is_folded in cards(get(desk, lesson)).items() if not is_folded]
    assert [key for key in unfolded if key != "first-player-2"] == [
        *("chance", "first-player", "strategies", "horizon", "pupils", "learning", "challenge")
    ]


def test_with_only_winners_no_card_is_empty_and_the_improvement_shows(desk, teacher):
    lost, won = records_of("take-five,,,12,first,1", "take-five,,,12,second,2")
    before = [replace(game, stage=Stage.BEFORE, round="1") for game in [lost, won] * 5]
    page = get(desk, stored_lesson(teacher, before + [replace(won, stage=Stage.AFTER)] * 10))
    assert list(cards(page)) == ["chance", "first-player", "learning", "scores"]
    assert "5 of 10 (50%) before, 10 of 10 (100%) after." in words(page)
    assert "only the winners are recorded" in words(page)


def test_losing_positions_are_marked_once_the_method_is_open(desk, teacher):
    other, *games = records_of(
        "nim,A,B,1 2,first,", "take-five,A,B,6,second,", "take-five,,,7,first,"
    )
    lesson = stored_lesson(teacher, [replace(other, stage=Stage.AFTER), *games])
    assert "Losing position" not in get(desk, lesson).text
    Lesson.objects.update(reveal=Reveal.METHOD)
    assert '"name":"Losing position","x":[0.0]' in get(desk, lesson).text


def test_the_grid_gives_a_pupils_way_the_moves_behind_it_and_what_to_try(desk, teacher):
    lesson = stored_lesson(teacher, records_of(*["take-five,Anna,Boris,20 > 19 > 14 > 13,,"] * 3))
    page = get(desk, lesson)
    assert (
        "Anna takes one takes one (20) → (19) a move of just one "
        "(14) → (13) a move of just one Try next: Ask them to list every move"
    ) in words(page)
    assert "Boris takes the most" in words(page)
    assert reverse("replay", args=[Match.objects.first().pk]) in page.text


@pytest.mark.parametrize("stages", [[Stage.BEFORE], [Stage.BEFORE, Stage.AFTER]])
def test_a_pupils_way_speaks_of_an_explanation_only_if_there_was_one(desk, teacher, stages):
    games = records_of(*["take-five,Anna,Boris,20 > 19 > 14 > 13,,"] * 3)
    staged = [replace(game, stage=stage, round=stage.value) for stage in stages for game in games]
    lesson = stored_lesson(teacher, staged)
    anna = lesson.school_class.pupils.get(name="Anna")
    for page in get(desk, lesson), desk.get(reverse("analytics-pupil", args=[lesson.pk, anna.pk])):
        assert "takes one (20) → (19)" in words(page)
        assert ("Before the explanation: takes one" in words(page)) == (Stage.AFTER in stages)


def test_a_pool_larger_than_any_class_has_its_dots_and_no_names(desk, teacher, monkeypatch):
    monkeypatch.setattr("experiments.results.views.results.MAX_CLASS_SIZE", 12)
    lesson, other = (stored_lesson(teacher, EXAMPLE, name) for name in ("7A", "7B"))
    assert cards(get(desk, lesson)).keys() - cards(get(desk, lesson, also=other.pk)) == {"pupils"}


def test_the_method_is_named_once_it_has_been_explained(desk, teacher):
    lesson = stored_lesson(teacher, records_of(*["take-five,A,B,13 > 12,,"] * 4))
    assert "fixed total" not in words(get(desk, lesson))
    Lesson.objects.update(reveal=Reveal.METHOD)
    assert "The moves fit this method: making a fixed total." in words(get(desk, lesson))


def test_a_poll_takes_the_hands_for_the_phones_and_counts_the_pupils_games_from_its_start(teacher):
    rows = ["take-five,A,B,6,first,1", "take-five,,,6,second,2", "take-five,A,B,7,first,2"]
    rolled, *played = records_of(*rows)
    lesson = stored_lesson(teacher, [replace(rolled, dice=True), *played])
    lesson.rounds.filter(number=1).update(hands={"luck": 5, "second": 2}, starts_json=[[6], [7]])
    store_votes(lesson.rounds.first(), "second")
    [poll] = polls(list(lesson.rounds.all()))
    assert (poll.first, poll.second, poll.luck, poll.favourite) == (0, 2, 5, Seat.SECOND)
    assert (poll.first_wins, poll.finished) == (0, 1)


@pytest.mark.parametrize(("later_class", "left_out"), [("7B", True), ("8A", False)])
def test_games_after_an_earlier_explanation_are_no_baseline(desk, teacher, later_class, left_out):
    missed, found = records_of("take-five,A,B,13 > 11,,1", "take-five,A,B,13 > 12,,2")
    after = replace(found, stage=Stage.AFTER)
    first = stored_lesson(teacher, [replace(missed, stage=Stage.BEFORE), after])
    again = replace(found, stage=Stage.BEFORE, round="1")
    later = stored_lesson(teacher, [again, after], later_class)
    page = get(desk, first, also=later.pk)
    assert page.context["selection"].analysis.learning.before == pytest.approx(
        -0.25 if left_out else 0.375
    )
    assert ("explained their rules to that class: 1." in words(page)) is left_out
    exported = read_records(get(desk, first, "analytics-export", also=later.pk).content)
    assert [record.stage for record in exported] == ["before", "after"] * 2
    assert len({record.lesson for record in exported}) == 2


def test_a_fibonacci_position_keeps_its_limit_and_opens_where_it_was_missed(desk, teacher):
    rows = ["8 > 6 > 5", "7 > 6 > 4", "9 > 6 > 2", "10 > 6 > 3", "8 > 6 > 3"]
    lesson = stored_lesson(teacher, records_of(*(f"fibonacci,A,B,{row},," for row in rows)))
    page = get(desk, lesson)
    assert re.findall(r"\(6\), taking at most (\d) (\d of \d)", words(page)) == [
        ("6", "2 of 2"),
        ("2", "1 of 1"),
        ("4", "1 of 2"),
    ]
    replays = [reverse("replay", args=[match.pk]) for match in Match.objects.all()]
    slips = page.text.partition('id="misplayed"')[2]
    assert [replay in slips for replay in replays] == [False, True, True, False, True]


def test_a_filter_that_matches_nothing_says_so(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE[:1])
    assert "No game fits this choice." in words(get(desk, lesson, stage="after"))
    pupil = lesson.school_class.pupils.first()
    page = get(desk, lesson, "analytics-pupil", pupil.pk, stage="after")
    assert "This pupil played none of these games." in words(page)


def test_a_pupils_page_needs_no_hard_position_and_is_only_about_that_pupil(desk, teacher):
    lesson = stored_lesson(teacher, records_of("nim,A,B,2 1,first,", "nim,C,D,2 1,first,"))
    address = reverse("analytics-pupil", args=[lesson.pk, Match.objects.first().first_id])
    page = desk.get(address).text
    assert [reverse("replay", args=[m.pk]) in page for m in Match.objects.all()] == [True, False]
    assert not re.search("Games in all|/export/", page)


def test_the_report_lists_the_pupils_only_when_asked(desk, teacher):
    lesson = stored_lesson(teacher, records_of("nim,Anna,Boris,2 1,first,"))
    for route, query in [("analytics-report", {}), ("analytics-export", {"file": "report.html"})]:
        assert ">Anna<" not in get(desk, lesson, route, **query).text
        assert ">Anna<" in get(desk, lesson, route, names="on", **query).text


def test_exports_are_named_by_what_they_hold_and_have_the_level(desk, teacher):
    game = replace(EXAMPLE[0], computer=Seat.SECOND, level="good")
    lesson = stored_lesson(teacher, [game], "7Б")
    queries = [{}, {"anonymous": "on"}, {"stage": "before"}]
    files = [get(desk, lesson, "analytics-export", **query) for query in queries]
    names = {unquote(file["Content-Disposition"]) for file in files}
    assert len(names) == 3
    assert all("nimclass-7б-" in name for name in names)
    assert read_records(files[0].content)[0].level == "good"


def test_two_versions_of_a_game_have_their_own_names_and_filters(desk, teacher):
    [game] = records_of("nim,A,B,5,first,")
    cards = [
        Card.from_json({"slug": "ours", "name": "Ours", "heaps": [5], "moves": [{"take": takes}]})
        for takes in ([1, 2], [1, 2, 3])
    ]
    lesson = stored_lesson(teacher, [replace(game, card=card) for card in [*cards, cards[1]]])
    page = words(get(desk, lesson))
    assert re.search(r"Ours \(version 2\): .* 2 of 2 .* Ours \(version 1\): .* 1 of 1", page)
    for chosen, games in {"ours": 3, "ours@1": 1, "ours@2": 2}.items():
        assert f"Games in all {games}" in words(get(desk, lesson, game=chosen))
    assert b"version" not in get(desk, lesson, "analytics-export").content
