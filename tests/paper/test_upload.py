import json
import re
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.classes.services.pupils import rename_pupil
from experiments.classes.services.roster import delete_pupil, merge_pupils
from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.matches.services import set_excluded
from experiments.models import Match, Pupil, Round
from experiments.models.classes import UNKNOWN_NAME
from experiments.paper.selectors.uploads import plan_import
from experiments.paper.services.typed import decide_game
from experiments.paper.services.uploads import import_file, undo_upload
from nimclass.records import format_positions, read_records, records_csv, records_xlsx
from nimclass.rules import Card, builtin_cards
from tests.classroom import add_pupil, lesson_records
from tests.paper.entering import count_on_wall, games
from tests.questions.asked import ask

DATA = Path(__file__).parents[1] / "data"
LESSON, WALL = ((DATA / name).read_bytes() for name in ("lesson.csv", "wall.csv"))
HEADER = "game,first,second,positions,round,id,simulated\n"


def send(desk, route, lesson, data, name="games.csv", **choice):
    file = SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())
    return desk.post(reverse(route, args=[lesson.pk]), {"file": file, **choice}, follow=True)


def offered(desk, lesson, data, **more):
    """The form of the preview as it first stands, and the rows that have each unticked box."""
    page = send(desk, "paper-preview", lesson, data, **more).text
    form = {"seen": re.findall(r'name="seen" value="(\w+)"', page), "add": []}
    unticked = {"add": [], "correct": []}
    boxes = re.findall(r'name="(add|correct)" value="(\d+)" form="source"( checked)?', page)
    for name, row, checked in boxes:
        (form if checked else unticked)[name].append(int(row))
    return form, unticked


def add(desk, lesson, data, **more):
    """Presses the preview's button. Returns the rows that were ticked."""
    form, _unticked = offered(desk, lesson, data, **more)
    send(desk, "paper-upload", lesson, data, **form, **more)
    return form["add"]


def facts(records):
    return [(r.card.rules, replace(r, card=None, id="", lesson="")) for r in records]


def test_the_preview_stores_nothing_and_the_upload_everything_once(desk, empty_lesson):
    page = send(desk, "paper-preview", empty_lesson, LESSON).text
    assert "New games: 120" in page
    assert "12 new pupils" in page
    assert not Match.objects.exists()

    send(desk, "paper-upload", empty_lesson, LESSON)
    assert "in this lesson already" in send(desk, "paper-preview", empty_lesson, LESSON).text
    send(desk, "paper-upload", empty_lesson, LESSON)
    assert facts(lesson_records(empty_lesson)) == facts(read_records(LESSON))
    assert import_file(create_lesson(empty_lesson.school_class, "Next week"), LESSON).added == 0


@pytest.mark.parametrize("write", [records_csv, records_xlsx])
def test_an_export_adds_nothing_to_its_class_and_all_to_another(empty_lesson, write):
    own = Card.from_json({"slug": "pairs", "name": "Pairs", "heaps": [5], "moves": [{"take": [2]}]})
    add_round(empty_lesson, own)
    text = "game,first,second,positions,excluded\nPairs,Sasha (2),=1+1,5 > 3,yes\nnim,Sasha,-Yan,,"
    import_file(empty_lesson, text.encode())
    records = lesson_records(empty_lesson)
    assert import_file(empty_lesson, write(records)).added == 0

    other = create_lesson(
        empty_lesson.school_class.teacher.classes.create(name="9B"), empty_lesson.title
    )
    assert import_file(other, write(records)).added == 2
    assert lesson_records(other) == records
    sashas = other.school_class.pupils.filter(name="Sasha")
    assert [pupil.namesake for pupil in sashas] == [1, 2]


def test_rows_find_the_lesson_s_rounds_and_pupils(empty_lesson, ended_round):
    empty_lesson.school_class.pupils.create(name="Пётр")
    rows = "twin-heaps,ПЕТР,B,7 7,1\ntwin-heaps,B,петр,3 3\ntwin-heaps,A,B,3 3,extra\nnim,A,B,,1"
    import_file(empty_lesson, (HEADER + rows).encode())
    assert [match.round.number for match in Match.objects.all()] == [1, 1, 2, 3]
    assert [pupil.name for pupil in Pupil.objects.all()] == ["A", "B", "Пётр"]


PLAYED = [
    "twin-heaps,Anna,Boris,3 3 > 3 1 > 1 1 > 1 > 0,",
    "twin-heaps,Boris,Anna,3 3,first",
    "twin-heaps,Vera,Gleb,3 3,second",
    "twin-heaps,Vera,Gleb,3 3,second",
    "twin-heaps,,,3 3,second",
    "twin-heaps,,,3 3,second",
]


def table(rows, label=None):
    column, cell = (",round", f",{label}") if label else ("", "")
    lines = [f"game,first,second,positions,winner{column}", *(row + cell for row in rows)]
    return "\n".join(lines).encode()


def pupil(name):
    return Pupil.objects.get(name=name)


def decide(match, row):
    decide_game(match, match.round, *read_records(table([row])))


@pytest.mark.parametrize("label", ["1", "2", "Tuesday"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_with_a_round_column_adds_nothing(desk, ended_round, label, order):
    lesson = ended_round.lesson
    assert len(add(desk, lesson, table(PLAYED))) == 6
    assert offered(desk, lesson, table(PLAYED[::order], label))[1]["add"] == [*range(6)]
    assert add(desk, lesson, table(PLAYED[::order], label)) == []
    assert (Match.objects.count(), lesson.uploads.count()) == (6, 1)


def test_a_row_with_no_positions_is_known_under_a_label_that_changes_its_start(empty_lesson):
    add_round(empty_lesson, builtin_cards()["take-five"], [(21,)])
    import_file(empty_lesson, table(["take-five,A,B,,A"]))
    assert import_file(empty_lesson, table(["take-five,A,B,,A"], "I")).added == 0


@pytest.mark.parametrize("row", PLAYED[::2])
def test_a_longer_file_adds_only_its_further_equal_game(desk, empty_lesson, row):
    add(desk, empty_lesson, table(PLAYED))
    assert add(desk, empty_lesson, table([*PLAYED, row])) == [6]


def test_of_two_equal_rows_the_one_in_the_saved_game_s_round_is_left_out(desk, empty_lesson):
    add(desk, empty_lesson, HEADER + "nim,A,B,3 > 0,2")
    assert add(desk, empty_lesson, HEADER + "nim,A,B,3 > 0,1\nnim,A,B,3 > 0,2") == [0]


def test_results_of_two_planned_rounds_are_other_games(desk, empty_lesson):
    for label in "12":
        add_round(empty_lesson, builtin_cards()["twin-heaps"], [(3, 3)])
        assert add(desk, empty_lesson, table(PLAYED[3:], label)) == [0, 1, 2]


def test_a_files_game_takes_the_place_of_a_counted_one_until_it_is_undone(desk, ended_round):
    count_on_wall(ended_round)
    assert add(desk, ended_round.lesson, table(["twin-heaps,Anna,Boris,3 3,first"])) == [0]
    assert list(Match.objects.values_list("excluded", flat=True)) == [True, False]
    undo_upload(ended_round.lesson.uploads.get())
    assert not Match.objects.get().excluded


def test_corrected_and_excluded_games_do_not_come_back(desk, empty_lesson):
    add(desk, empty_lesson, table(PLAYED))
    first, second, *_others = Match.objects.all()
    decide(first, "twin-heaps,Dina,Gleb,4 4,first")
    decide(first, "twin-heaps,Dina,Gleb,5 5,first")
    set_excluded(second, True)
    before, longer = games(empty_lesson), table(["twin-heaps,Anna,Gleb,3 3,first", *PLAYED[::-1]])
    assert offered(desk, empty_lesson, longer)[1] == {"add": [*range(1, 7)], "correct": []}
    page = send(desk, "paper-preview", empty_lesson, longer).text
    assert "Saved, and corrected since: Dina – Gleb: (5, 5)" in page
    assert "Saved, and excluded: Boris – Anna" in page
    add(desk, empty_lesson, longer)
    assert games(empty_lesson) == [*before, ("Anna", "Gleb", "3 3", "first")]


def test_a_game_that_was_corrected_into_another_s_likeness_leaves_it_its_row(empty_lesson):
    rows = ["nim,A,B,3 > 0,", "nim,A,B,4 > 0,", "nim,A,B,5 > 0,"]
    import_file(empty_lesson, table(rows[:2]))
    for match, row in zip(Match.objects.all(), rows[1:], strict=True):
        decide(match, row)
    for copy in permutations(rows, 2):
        assert import_file(empty_lesson, table(copy)).added == 0


@pytest.mark.parametrize("winner", ["first", "second"])
def test_a_full_row_can_complete_a_pupil_s_winner_only_entry(desk, ended_round, winner):
    lesson, data = ended_round.lesson, table(PLAYED[:1])
    import_file(lesson, table([f"twin-heaps,Anna,Boris,3 3,{winner}"]))
    Match.objects.update(source="paper", upload=None, entered_by=pupil("Anna"))
    form, unticked = offered(desk, lesson, data)
    assert (form["add"], unticked) == ([], {"add": [0], "correct": [0]})
    send(desk, "paper-upload", lesson, data, **form | unticked)
    assert games(lesson) == [("Anna", "Boris", "3 3 > 1 3 > 1 1 > 1 > 0", "second")]
    assert Match.objects.get().versions.get().winner == winner


def test_a_winner_only_row_neither_doubles_nor_shortens_a_full_game(desk, empty_lesson):
    add(desk, empty_lesson, table(PLAYED[:1]))
    short = table(["twin-heaps,Anna,Boris,3 3,Boris"])
    assert offered(desk, empty_lesson, short)[1] == {"add": [0], "correct": []}


def test_renamed_and_merged_pupils_keep_their_games_and_get_the_new_ones(desk, empty_lesson):
    rows = ["nim,Anna,Boris,3 > 0,", "nim,Bob,Anna,4 > 0,", "nim,Bob,Boris,5 > 0,"]
    add(desk, empty_lesson, table(rows))
    merge_pupils(pupil("Boris"), pupil("Bob"), drop_mutual_games=True)
    for old, new in [("Anna", "Nyura"), ("Nyura", "Orlova"), ("Boris", "Kim")]:
        rename_pupil(pupil(old), new)
    longer = table(["nim,Anna,Bob,6 > 0,", *rows[::-1]], "1")
    assert "Bob → Kim" in send(desk, "paper-preview", empty_lesson, longer).text
    assert add(desk, empty_lesson, longer) == [0]
    assert games(empty_lesson)[2:] == [("Orlova", "Kim", "6 > 0", "first")]
    assert Pupil.objects.count() == 2

    import_file(create_lesson(empty_lesson.school_class, "Tuesday"), table(["nim,Anna,Kim,3,"]))
    assert Pupil.objects.count() == 3


@pytest.mark.parametrize(
    "names",
    [
        {"Anna": "Anna Orlova", "Boris": "Kim Boris", "Vera": "Vera N."},
        {"Anna": "Zoe"},
        {"Anna": "Orlova", "Boris": "Kim", "Vera": "Lund", "Gleb": "Moss"},
    ],
)
def test_renamings_that_an_older_release_did_not_note_double_nothing(empty_lesson, names):
    import_file(empty_lesson, table(PLAYED[:4]))
    for old, new in names.items():
        rename_pupil(pupil(old), new)
    Pupil.objects.update(former_names=[UNKNOWN_NAME])
    plan = plan_import(empty_lesson, table(PLAYED[3::-1], "1"))
    assert (plan.new, plan.correctable) == ({}, set())


def test_the_same_file_brings_back_nothing_unasked(desk, empty_lesson):
    form, _unticked = offered(desk, empty_lesson, table(PLAYED))
    send(desk, "paper-upload", empty_lesson, table(PLAYED), **form | {"add": [0, 2, 3, 4, 5]})
    delete_pupil(pupil("Vera"))
    form, _unticked = offered(desk, empty_lesson, table(PLAYED))
    assert form["add"] == []
    send(desk, "paper-upload", empty_lesson, table(PLAYED), **form | {"add": [1]})
    assert empty_lesson.uploads.get().matches.count() == 4


@pytest.mark.parametrize(
    ("row", "mended"),
    [
        (1, "twin-heaps,Boris,Anna,3 3,second"),
        (1, "twin-heaps,Boris,Gleb,3 3,first"),
        (0, "twin-heaps,Dina,Boris,3 3 > 3 1 > 1 1 > 1 > 0,"),
        (0, "twin-heaps,Anna,Boris,3 3 > 3 > 0,"),
        (0, "twin-heaps,Anna,Boris,3 4 > 3 3 > 3 1 > 1 1 > 1 > 0,"),
        (0, "twin-heaps,Boris,Anna,3 3 > 3 1 > 1 1 > 1 > 0,"),
        (0, "twin-heaps,Anna,Boris,3 5 > 3 1 > 1 1 > 1 > 0,"),
        (2, "twin-heaps,Vera,Gleb,3 3,first"),
        (4, "twin-heaps,,,3 3,first"),
    ],
)
def test_a_mended_row_doubles_nothing_and_can_correct_its_game(desk, empty_lesson, row, mended):
    add(desk, empty_lesson, table(PLAYED))
    data = table([*PLAYED[:row], mended, *PLAYED[row + 1 :]])
    form, unticked = offered(desk, empty_lesson, data)
    assert (form["add"], unticked["correct"]) == ([], [row])
    send(desk, "paper-upload", empty_lesson, data, **form, correct=row)
    wanted = [
        (r.first, r.second, format_positions(r.positions), r.winner) for r in read_records(data)
    ]
    assert sorted(games(empty_lesson)) == sorted(wanted)


def test_a_misspelt_name_is_known_in_a_file_of_one_row(empty_lesson):
    import_file(empty_lesson, table(["nim,Anna,Bors,3 > 0,"]))
    assert import_file(empty_lesson, table(["nim,Anna,Boris,3 > 0,"])).added == 0


def test_an_unrelated_file_of_the_same_name_is_all_new(desk, empty_lesson):
    add(desk, empty_lesson, table(PLAYED))
    others = [
        "twin-heaps,Dina,Egor,3 3,second",
        "twin-heaps,Boris,Vera,3 3,first",
        "twin-heaps,Gleb,Vera,3 3,second",
        "twin-heaps,Anna,Boris,3 3 > 3 > 0,",
        "nim,Vera,Gleb,4 4,second",
    ]
    assert add(desk, empty_lesson, table(others)) == [*range(5)]
    assert Match.objects.count() == 11


def test_the_same_pairs_next_games_are_new_though_one_is_like_their_last(desk, empty_lesson):
    pairs = ["A,B", "C,D", "E,F", "G,H"]
    add(desk, empty_lesson, table(f"nim,{pair},3 > 0," for pair in pairs))
    again = ["nim,A,B,3 > 0,", *(f"nim,{pair},3 > 1 > 0," for pair in pairs[1:])]
    assert add(desk, empty_lesson, table(again)) == [1, 2, 3]


def test_a_stale_preview_adds_nothing(desk, empty_lesson):
    tabs = [
        (data, offered(desk, empty_lesson, data)[0]) for data in (table(PLAYED), table(PLAYED, "1"))
    ]
    for data, form in tabs * 2:
        page = send(desk, "paper-upload", empty_lesson, data, **form).text
    assert "changed since that preview" in page
    assert Match.objects.count() == 6

    form, unticked = offered(desk, empty_lesson, table(PLAYED))
    for _ in range(2):
        send(desk, "paper-upload", empty_lesson, table(PLAYED), **form | unticked)
    assert Match.objects.count() == 12


def test_a_correction_from_a_stale_preview_does_not_undo_a_newer_one(desk, empty_lesson):
    add(desk, empty_lesson, table(["nim,A,B,3,A"]))
    data = table(["nim,A,B,3 > 0,"])
    form, _unticked = offered(desk, empty_lesson, data)
    decide(Match.objects.get(), "nim,A,B,3 > 2 > 1 > 0,")
    send(desk, "paper-upload", empty_lesson, data, **form, correct=0)
    assert games(empty_lesson) == [("A", "B", "3 > 2 > 1 > 0", "first")]


def test_the_largest_file_passes_through_its_preview(desk, empty_lesson):
    rows = [f"nim,A{n % 7},B{n % 11},{1 + n % 13},first" for n in range(4998)]
    assert len(add(desk, empty_lesson, table(rows))) == 4998
    assert add(desk, empty_lesson, table([*rows, rows[0]], "1")) == [4998]


def test_an_id_ties_a_row_to_its_game_unless_the_rows_were_numbered_anew(desk, empty_lesson):
    add(desk, empty_lesson, HEADER + "nim,A,B,3,,1\nnim,A,B,4,,2")
    mended = HEADER + "nim,A,B,3,,1\nnim,C,D,9,,2"
    assert offered(desk, empty_lesson, mended)[1] == {"add": [0], "correct": [0]}
    assert add(desk, empty_lesson, HEADER + "nim,A,B,7,,1\nnim,A,B,3,,2\nnim,A,B,4,,3") == [0]


def test_an_export_made_before_a_correction_does_not_undo_it(desk, empty_lesson):
    add(desk, empty_lesson, table(PLAYED))
    export = records_csv(lesson_records(empty_lesson))
    decide(Match.objects.first(), "twin-heaps,Dina,Gleb,4 4,first")
    assert offered(desk, empty_lesson, export)[1] == {"add": [0], "correct": []}


def test_undoing_each_upload_leaves_nothing(desk, empty_lesson):
    for rows in (PLAYED[:3], PLAYED):
        add(desk, empty_lesson, table(rows))
    for upload in empty_lesson.uploads.all():
        desk.post(reverse("paper-undo", args=[empty_lesson.pk]), {"upload": upload.pk})
    assert not any(rows.exists() for rows in (Match.objects, Pupil.objects, Round.objects))
    assert import_file(empty_lesson, table(PLAYED)).added == 6


def test_an_undo_keeps_the_rounds_and_pupils_that_the_lesson_has_used(empty_lesson, phone):
    import_file(empty_lesson, (HEADER + "nim,Anna,Boris,3\nkayles,Vera,Gleb,3").encode())
    phone("Anna")
    count_on_wall(Round.objects.last())
    assert undo_upload(empty_lesson.uploads.get()) == 2
    assert (str(Pupil.objects.get()), Round.objects.get().card.slug) == ("Anna", "kayles")


def test_an_undo_keeps_a_pupil_who_has_paper_marks(empty_lesson):
    import_file(empty_lesson, (HEADER + "nim,Anna,Boris,3").encode())
    ask(empty_lesson).answers.create(
        pupil=Pupil.objects.get(name="Anna"), number=1, right_on_paper=True
    )
    undo_upload(empty_lesson.uploads.get())
    assert Pupil.objects.get().answers.count() == 1


def test_a_file_that_another_lesson_has_is_pointed_out(desk, empty_lesson):
    right = create_lesson(empty_lesson.school_class, "Tuesday")
    other = create_lesson(right.school_class.teacher.classes.create(name="9B"), "Monday")
    add(desk, empty_lesson, table(PLAYED))
    for lesson, added in [(right, 0), (other, 6)]:
        page = send(desk, "paper-preview", lesson, table(PLAYED)).text
        assert reverse("paper-upload", args=[empty_lesson.pk]) in page
        assert len(add(desk, lesson, table(PLAYED))) == added
    assert len(games(empty_lesson)) == 6


def test_ids_of_another_lesson_s_file_are_no_repeats_but_its_export_is(empty_lesson):
    later = create_lesson(empty_lesson.school_class, "Tuesday")
    import_file(empty_lesson, (HEADER + "nim,A,B,3,,1\nnim,A,B,4,,2\nnim,A,B,8").encode())
    assert import_file(later, (HEADER + "nim,A,B,3,,1\nnim,A,B,5,,2").encode()).added == 2
    both = records_csv(lesson_records(empty_lesson) + lesson_records(later))
    third = create_lesson(empty_lesson.school_class, "Friday")
    assert [import_file(lesson, both).added for lesson in (empty_lesson, later, third)] == [0] * 3


def test_other_games_under_used_ids_can_be_added(desk, empty_lesson):
    send(desk, "paper-upload", empty_lesson, HEADER + "nim,A,B,3,,1")
    other = HEADER + "nim,C,D,4,,1"
    form, _unticked = offered(desk, empty_lesson, other)
    send(desk, "paper-upload", empty_lesson, other, **form | {"add": 0})
    assert len({record.id for record in lesson_records(empty_lesson)}) == 2


@pytest.mark.parametrize("label", ["1", "", "1.0", "Раунд 1"])
def test_a_row_with_no_positions_gets_its_round_s_start(desk, empty_lesson, label):
    round_ = add_round(empty_lesson, builtin_cards()["take-five"], [(21,)])
    text = f"game,first,second,positions,round,winner\ntake-five,A,B,,{label},B"
    send(desk, "paper-upload", empty_lesson, text)
    assert (Match.objects.get().round, Match.objects.get().start) == (round_, [21])
    Round.objects.update(starts_json=[[21], [24]])
    page = send(desk, "paper-preview", empty_lesson, text + "\n").text
    assert "Row 2" in page
    assert "several starting positions" in page


def test_a_row_with_no_positions_that_misses_its_round_is_pointed_out(empty_lesson):
    add_round(empty_lesson, builtin_cards()["take-five"], [(21,)])
    (doubt,) = plan_import(empty_lesson, (HEADER + "take-five,A,B,,I\nnim,A,B,,I").encode()).doubts
    assert (doubt.row, "starts from (50)" in doubt.reason) == (2, True)


@pytest.mark.parametrize(
    ("starts", "added"), [([(10, 2)], 1), ([(10, 20)], 0), ([(10, 2), (10, 20)], 0), ([(3, 4)], 0)]
)
def test_only_a_round_s_start_settles_what_may_be_a_fraction(desk, empty_lesson, starts, added):
    add_round(empty_lesson, builtin_cards()["nim"], starts)
    page = send(
        desk, "paper-upload", empty_lesson, "game;first;second;positions\nnim;A;B;10,2"
    ).text
    assert (Match.objects.count(), "took for a fraction" in page) == (added, not added)


def test_the_preview_warns_of_a_missing_start(desk, ended_round):
    text = HEADER + "twin-heaps,A,B,3 3,1\ntwin-heaps,A,B,3 1 > 1 1 > 1 > 0,1"
    page = send(desk, "paper-preview", ended_round.lesson, text).text
    assert re.findall(r"Row (\d).*Is the first position missing", page) == ["3"]


def test_a_row_of_a_dice_round_is_a_dice_game_unless_its_file_marks_them(empty_lesson):
    add_round(empty_lesson, builtin_cards()["take-five"], [(7,)], kind="dice")
    import_file(empty_lesson, (HEADER + "take-five,,,7 > 2,1").encode())
    marked = "game,first,second,positions,round,dice\ntake-five,,,7 > 3,1,yes\ntake-five,,,7 > 4,1,"
    import_file(empty_lesson, marked.encode())
    stored = [(match.round.kind, match.dice) for match in Match.objects.all()]
    assert stored == [("dice", True), ("dice", True), ("pairs", False)]


def test_dice_challenges_and_unnamed_pairs_survive_upload_and_export(empty_lesson):
    more = b"\ntake-five,,,6,2,before,second"
    add_round(empty_lesson, builtin_cards()["take-five"], [(6,), (7,)])
    add_round(empty_lesson, builtin_cards()["take-five"], [(9,)], kind="dice")
    import_file(empty_lesson, WALL + more)
    assert facts(lesson_records(empty_lesson)) == facts(read_records(WALL + more))
    for match in Match.objects.select_related("round"):
        assert (match.dice, match.challenge) == (
            match.round.kind == "dice",
            match.round.kind == "challenge",
        )

    Match.objects.filter(challenge=True).update(computer_level="perfect")
    records = lesson_records(empty_lesson)
    other = create_lesson(empty_lesson.school_class.teacher.classes.create(name="9B"), "Monday")
    import_file(other, records_csv(records))
    assert lesson_records(other) == records


HUGE = json.dumps({"heaps": [1000] * 9, "moves": [{"take_equal": "any"}, {"split": "any"}]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "nim,A,B,\nnim,A,B,3 5 > 1\nchess,A,B,", "2 rows need correcting"),
        (HEADER + "nim,A,B,\nnim,A,B,,,,yes", "never mix"),
        (HEADER + "nim,A,B,3,,x\nnim,A,B,4,,x", "the same id: x"),
        (HEADER + "".join(f"nim,A{n},B{n},\n" for n in range(251)), "The class is full"),
        (f"first\tsecond\tpositions\trules\nA\tB\t\t{HUGE}", "too large"),
        (f"game,first,second,positions,computer,level\nnim,,B,3,first,{'x' * 21}", "up to 20"),
        (HEADER, "no games"),
        ("x" * (2 * 2**20 + 1), "limit is 2 MB"),
    ],
    ids=[
        "bad rows",
        "simulated",
        "ids",
        "class size",
        "unsolvable",
        "level",
        "no rows",
        "size",
    ],
)
def test_a_refused_file_changes_nothing(desk, empty_lesson, text, cause):
    assert cause in send(desk, "paper-upload", empty_lesson, text).text
    assert not any(rows.exists() for rows in (Match.objects, Pupil.objects, Round.objects))
    assert not empty_lesson.uploads.exists()


def test_a_simulated_class_takes_simulated_rows_only(desk, empty_lesson):
    empty_lesson.school_class.simulated = True
    empty_lesson.school_class.save()
    assert "real games cannot" in send(desk, "paper-upload", empty_lesson, HEADER + "nim,A,B,").text
    send(desk, "paper-upload", empty_lesson, HEADER + "nim,A,B,,,,yes")
    assert Match.objects.get().simulated


def test_an_imported_game_is_logged_as_if_it_had_been_played(empty_lesson):
    import_file(empty_lesson, b"game,first,second,positions\nfibonacci,Anna,Boris,9 > 8 > 6\n")
    match = Match.objects.get()
    assert list(match.moves.values_list("ply", "version", "heaps", "retracted")) == [
        (1, 0, [8], False),
        (2, 1, [6], False),
    ]
    assert (match.start, match.ply, match.version) == ([9], 2, 2)
    assert (match.state.position.heaps, match.state.position.limited_by) == ((6,), 2)
    assert abs(match.moves.last().created_at - match.changed_at).total_seconds() < 60


def test_like_names_that_are_both_on_the_class_list_are_two_pupils(empty_lesson):
    for name in ("Masha", "Dasha"):
        add_pupil(empty_lesson.school_class, name)
        assert import_file(empty_lesson, table([f"nim,{name},Gleb,3,first"])).added == 1
