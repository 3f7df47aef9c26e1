import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.models import Match, Pupil, Round
from experiments.paper.selectors.uploads import plan_import
from experiments.paper.services.uploads import import_file, undo_upload
from nimclass.records import read_records, records_csv, records_xlsx
from nimclass.rules import Card, builtin_cards
from tests.classroom import lesson_records
from tests.paper.entering import count_on_wall, games
from tests.questions.asked import ask

DATA = Path(__file__).parents[1] / "data"
LESSON, WALL = ((DATA / name).read_bytes() for name in ("lesson.csv", "wall.csv"))
HEADER = "game,first,second,positions,round,id,simulated\n"


def send(desk, route, lesson, data, name="games.csv", **choice):
    file = SimpleUploadedFile(name, data if isinstance(data, bytes) else data.encode())
    return desk.post(reverse(route, args=[lesson.pk]), {"file": file, **choice}, follow=True)


def offered(desk, lesson, data, **more):
    """What each button of the preview would send, by its text."""
    page = send(desk, "paper-preview", lesson, data, **more).text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))
    buttons = re.findall(r'<button .*? name="(\w+)" value="(\w+)">(.*?)<', page)
    return {text: {name: value, **hidden} for name, value, text in buttons}


def facts(records):
    return [(r.card.rules, replace(r, card=None, id="", lesson="")) for r in records]


def test_the_preview_stores_nothing_and_the_upload_everything_once(desk, empty_lesson):
    page = send(desk, "paper-preview", empty_lesson, LESSON).text
    assert "Add 120 games" in page
    assert "12 new pupils" in page
    assert not Match.objects.exists()

    send(desk, "paper-upload", empty_lesson, LESSON)
    assert "adds nothing" in send(desk, "paper-preview", empty_lesson, LESSON).text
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


def test_each_row_is_compared_by_id_and_by_content(empty_lesson):
    import_file(
        empty_lesson, (HEADER + "nim,A,B,3,,1\nnim,A,B,4,,2\nnim,A,B,5\nnim,A,B,7").encode()
    )
    again = HEADER + "nim,A,B,3,,1\nnim,A,B,9,,2\nnim,A,B,5\nnim,A,B,5\nnim,A,C,7\nnim,A,B,6,,3"
    counts = plan_import(empty_lesson, again.encode()).counts
    assert counts == {"new": 2, "lookalike": 1, "mended": 1, "clash": 1, "repeat": 1}
    assert import_file(empty_lesson, again.encode()).added == 4


@pytest.mark.parametrize(
    ("button", "total", "names"),
    [
        ("Replace that upload", 9, "Anna Boris"),
        ("Add the new ones: 1", 9, "Anna Boris Bors"),
        ("Add 9 games", 17, "Anna Boris Bors"),
    ],
)
def test_a_mended_file_can_replace_its_upload_or_add_to_it(
    desk, empty_lesson, button, total, names
):
    rows = "".join(f"nim,Anna,Boris,{n} > 0\n" for n in range(2, 9))
    send(desk, "paper-upload", empty_lesson, HEADER + "nim,Anna,Bors,1 > 0\n" + rows)
    mended = HEADER + "nim,Anna,Boris,1 > 0\n" + rows + "nim,Anna,Boris,9 > 0"
    choice = offered(desk, empty_lesson, mended, name="mended.csv")[button]
    for _ in range(2):
        send(desk, "paper-upload", empty_lesson, mended, **choice)
    assert (Match.objects.count(), Round.objects.count()) == (total, 1)
    assert " ".join(map(str, Pupil.objects.all())) == names

    for upload in empty_lesson.uploads.all():
        desk.post(reverse("paper-undo", args=[empty_lesson.pk]), {"upload": upload.pk})
    assert not any(rows.exists() for rows in (Match.objects, Pupil.objects, Round.objects))
    assert import_file(empty_lesson, mended.encode()).added == 9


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
    assert Pupil.objects.get().answers.count() == 2


def test_a_file_in_the_wrong_lesson_moves_to_the_right_one(desk, empty_lesson):
    right = create_lesson(empty_lesson.school_class, "Tuesday")
    data = HEADER + "nim,Anna,Boris,3 > 0,,g0123456789abcdef"
    send(desk, "paper-upload", empty_lesson, data)
    choice = offered(desk, right, data)["Move the games to this lesson"]
    for _ in range(2):
        send(desk, "paper-upload", right, data, **choice)
    assert (games(empty_lesson), games(right)) == ([], [("Anna", "Boris", "3 > 0", "first")])
    assert not empty_lesson.rounds.exists()

    other = create_lesson(right.school_class.teacher.classes.create(name="9B"), "Monday")
    assert reverse("paper-upload", args=[right.pk]) in send(desk, "paper-preview", other, data).text
    send(desk, "paper-upload", other, data, move=right.uploads.get().pk)
    assert len(games(right)) == len(games(other)) == 1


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
    send(
        desk,
        "paper-upload",
        empty_lesson,
        other,
        **offered(desk, empty_lesson, other)["Add 1 game"],
    )
    assert len({record.id for record in lesson_records(empty_lesson)}) == 2


def test_an_excluded_game_is_no_lookalike(empty_lesson):
    import_file(empty_lesson, (HEADER + "nim,A,B,3").encode())
    Match.objects.update(excluded=True)
    assert plan_import(empty_lesson, (HEADER + "nim,A,B,3\n").encode()).counts["new"] == 1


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


def test_the_preview_warns_of_a_missing_start_and_of_the_wall_s_count(desk, ended_round):
    count_on_wall(ended_round)
    text = HEADER + "twin-heaps,A,B,3 3,1\ntwin-heaps,A,B,3 1 > 1 1 > 1 > 0,1"
    page = send(desk, "paper-preview", ended_round.lesson, text).text
    assert re.findall(r"Row (\d).*Is the first position missing", page) == ["3"]
    assert "they will count twice" in page


def test_a_row_of_a_dice_round_is_a_dice_game_unless_its_file_marks_them(empty_lesson):
    add_round(empty_lesson, builtin_cards()["take-five"], [(7,)], kind="dice")
    import_file(empty_lesson, (HEADER + "take-five,,,7 > 2,1").encode())
    marked = "game,first,second,positions,round,dice\ntake-five,,,7,1,yes\ntake-five,,,7,1,"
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
        ("game,first,second,positions,computer\nnim,,,3,first", "needs the pupil"),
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
        "name",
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
    assert (match.state.position.heaps, match.state.position.last_take) == ((6,), 2)
    assert abs(match.moves.last().created_at - match.changed_at).total_seconds() < 60
