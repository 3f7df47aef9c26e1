import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from experiments.lessons.services.lessons import add_round
from experiments.matches.services import set_excluded
from experiments.models import Match, MatchVersion, Pupil
from experiments.models.matches import new_uid
from nimclass.rules import builtin_cards
from nimclass.solver.dealing import deal
from tests.classroom import lesson_records
from tests.forms import form_with
from tests.paper.entering import WHOLE, count_on_wall, enter, games, grid


def test_the_grid_saves_all_rows_once_however_often_it_is_sent(desk, ended_round):
    rows = [
        ("Anna", "Boris", WHOLE, ""),
        ("boris", "anna", "", "1"),
        ("Anna", "Vera", "3 3 > 3", ""),
    ]
    assert grid(desk, ended_round, *rows)["rows"][0]["outcome"] == "Winner: Boris"
    assert not Match.objects.exists()
    for _ in range(2):
        assert grid(desk, ended_round, *rows, save="1", id=["a", "b", "c"]) == {"saved": True}
    assert games(ended_round.lesson) == [
        ("Anna", "Boris", WHOLE, "second"),
        ("Boris", "Anna", "3 3", "first"),
        ("Anna", "Vera", "3 3 > 3", None),
    ]


def test_an_id_with_a_null_byte_is_known_again_without_it(desk, ended_round):
    row = ("Anna", "Boris", WHOLE, "")
    for _ in range(2):
        assert grid(desk, ended_round, row, save="1", id=["a\0b"]) == {"saved": True}
    assert Match.objects.get().uid == "ab"


def test_one_bad_row_keeps_the_whole_grid_out(desk, ended_round):
    rows = [("A", "B", WHOLE, ""), ("A", "B", "3 3 > 1 1", ""), ("A", "B", WHOLE, "A")]
    answer = grid(desk, ended_round, *rows, save="1")
    assert [list(row["faults"]) for row in answer["rows"]] == [[], ["positions"], ["winner"]]
    assert not Match.objects.exists()
    assert not Pupil.objects.exists()


def test_the_grid_warns_of_likely_slips(desk, ended_round, phone):
    enter(phone("Anna Orlova"), "Boris", "me", WHOLE)
    rows = [("Orlova", "Boris", "3 1 > 1 1", ""), ("Anna Orlova", "Boris", WHOLE, "")]
    slips, repeat = (" ".join(row["warnings"]) for row in grid(desk, ended_round, *rows)["rows"])
    assert "Or is it Anna Orlova?" in slips
    assert "Is the first position missing?" in slips
    assert "saved already" in repeat


def test_a_row_sent_again_with_another_winner_corrects_its_game(desk, ended_round):
    for winner in "12":
        grid(desk, ended_round, ("Anna", "Boris", "", winner), save="1", id="a")
    assert "1 game was corrected" in desk.get(reverse("home")).text
    assert games(ended_round.lesson) == [("Anna", "Boris", "3 3", "second")]
    assert MatchVersion.objects.get().winner == "first"


def test_equal_rows_are_saved_only_after_a_question(desk, ended_round):
    rows = [("Anna", "Boris", WHOLE, ""), ("Boris", "Anna", "", "2"), ("anna", "Boris", "", "2")]
    answer = grid(desk, ended_round, *rows, save="1")
    assert answer["ask"]
    assert ["A row above" in str(row) for row in answer["rows"]] == [False, False, True]
    assert not Match.objects.exists()
    grid(desk, ended_round, *rows, save="1", sure="1")
    assert Match.objects.count() == 3


def test_a_confirmed_game_is_asked_about_until_it_is_excluded(desk, ended_round, phone):
    enter(phone("Anna"), "Boris", "me", WHOLE)
    enter(phone("Boris"), "Anna", "partner", WHOLE, same_as=Match.objects.get().pk)
    row = ("Anna", "Boris", "", "1")
    assert grid(desk, ended_round, row, save="1")["ask"]
    Match.objects.update(excluded=True)
    assert (
        "saved so far" not in desk.get(reverse("lesson-paper", args=[ended_round.lesson_id])).text
    )
    assert grid(desk, ended_round, row, save="1") == {"saved": True}


def test_unnamed_pairs_in_a_dice_round_are_dice_games(desk, empty_lesson):
    dice = add_round(empty_lesson, builtin_cards()["take-five"], [(6,), (7,)], kind="dice")
    assert (
        "several starting" in grid(desk, dice, ("", "", "", "1"))["rows"][0]["faults"]["positions"]
    )
    assert grid(desk, dice, *[("", "", "7", "1")] * 2, save="1") == {"saved": True}
    assert games(empty_lesson) == [("", "", "7", "first")] * 2
    assert [(r.dice, r.computer) for r in lesson_records(empty_lesson)] == [(True, None)] * 2
    assert not Pupil.objects.exists()


def test_a_typed_game_takes_the_place_of_a_counted_one_for_as_long_as_it_fits(desk, ended_round):
    def excluded():
        return [record.excluded for record in lesson_records(ended_round.lesson)]

    count_on_wall(ended_round)
    assert grid(desk, ended_round, ("Anna", "Boris", "3 3", "1"), save="1") == {"saved": True}
    assert excluded() == [True, False]
    set_excluded(Match.objects.last(), True)
    assert excluded() == [False, True]


def test_a_saved_game_is_corrected_and_its_old_version_kept(desk, ended_round):
    other = add_round(ended_round.lesson, builtin_cards()["take-five"], [(9,)], kind="dice")
    grid(desk, ended_round, ("Anna", "Boris", WHOLE, ""), save="1")
    match = Match.objects.get()
    url = reverse("paper-game", args=[match.pk])
    assert url in desk.get(reverse("lesson-games", args=[ended_round.lesson_id])).text

    data = {"round": other.pk, "first": "Vera", "second": "Anna", "positions": "9 > 4 > 0"}
    assert "contradicts the moves" in desk.post(url, data | {"winner": "first"}).text
    for _ in range(2):
        desk.post(url, data)
    (record,) = lesson_records(ended_round.lesson)
    assert (record.id, record.round, record.dice) == (match.uid, "2", True)
    assert games(ended_round.lesson) == [("Vera", "Anna", "9 > 4 > 0", "second")]
    assert match.moves.filter(retracted=True).count() == 4
    old = MatchVersion.objects.get()
    assert (old.round, str(old.second), old.positions) == (ended_round, "Boris", WHOLE)
    assert "Winner: Boris" in desk.get(url).text


def test_a_game_played_on_screen_cannot_be_corrected(desk, pair):
    assert desk.get(reverse("paper-game", args=[Match.objects.get().pk])).status_code == 404


def test_each_pair_s_sheet_has_its_own_starts_and_tells_how_to_roll(desk, empty_lesson):
    cards, starts = builtin_cards(), [(6,), (7,), (12,), (9,)]
    fields = {"new_start_each_game": True, "games_per_pair": 4}
    add_round(empty_lesson, cards["take-five"], starts, kind="dice", **fields)
    add_round(empty_lesson, cards["kayles"], kind="challenge")
    url = reverse("paper-sheet", args=[empty_lesson.pk])
    page = desk.get(url, {"pairs": 3}).text
    dealt = [deal(cards["take-five"].rules, starts, 4, pair) for pair in range(3)]
    assert re.findall(r"<td>(\d+) &gt;", page) == [str(n) for each in dealt for (n,) in each]
    assert "take that many" in page
    assert "Kayles" not in page
    add_round(empty_lesson, cards["nim"], kind="dice")
    assert "draw lots" in desk.get(url, {"pairs": "many"}).text


def test_the_grid_asks_as_many_queries_for_many_rows_as_for_few(desk, ended_round):
    def queries(label, count):
        """To add rows of new pupils, and to add more of the same pupils. Then it corrects those."""
        counted = []
        for ids, positions in (("a", WHOLE), ("b", "3 3 > 3 > 0"), ("b", "3 3 > 2 3")):
            rows = [(f"{label} {n}", f"{label} {n + 50}", positions, "") for n in range(count)]
            rows = [(b, a, *rest) for a, b, *rest in rows] if ids == "b" and counted[1:] else rows
            fields = {"id": [f"{label}{ids}{n}" for n in range(count)], "save": "1"}
            with CaptureQueriesContext(connection) as captured:
                assert grid(desk, ended_round, *rows, **fields) == {"saved": True}
            counted.append(len(captured))
        return counted[:2]

    assert queries("Few", 2) == queries("Many", 20)
    assert games(ended_round.lesson)[-1] == ("Many 69", "Many 19", "3 3 > 2 3", None)
    assert MatchVersion.objects.count() == 22


def test_a_row_that_is_saved_again_undoes_no_later_correction(desk, ended_round):
    row, saving = ("Anna", "Boris", "3 3", "first"), {"save": "1", "id": [new_uid()]}
    grid(desk, ended_round, row, **saving)
    page = desk.get(reverse("paper-game", args=[Match.objects.get().pk]))
    form_with(page, "positions").send({"winner": "second"})
    assert "has been checked since" in grid(desk, ended_round, row, **saving)["error"]
    assert Match.objects.get().winner == "second"
