import json
from dataclasses import replace

import pytest

from nimclass.errors import NimclassError
from nimclass.i18n import language
from nimclass.records import Stage, read_cards, read_records, table_xlsx
from nimclass.records.errors import BadRowsError
from nimclass.records.reading import read_records_file
from nimclass.rules import Card, Position, Seat, builtin_cards

HEADER = "game,first,second,positions,winner\n"
MINE = Card.from_json({"slug": "mine", "name": "Ours", "heaps": [5], "moves": [{"take": [2]}]})


def read(rows, header=HEADER, cards=()):
    return read_records((header + rows).encode(), cards)


def problems(rows, header=HEADER):
    with pytest.raises(BadRowsError) as caught:
        read(rows, header)
    return caught.value.problems


@pytest.mark.parametrize(
    "data",
    [
        b"game;first;second;positions\nnim;A;B;7,1\nnim;A;B;7,10",
        table_xlsx({"Games": [HEADER.split(",")[:4], ["wythoff", "A", "B", "7,1"]]}),
        b"game;first;second;positions\nnim;A;B;7,1\nnim;A;B;1 7 > 1",
        b'game,first,second,positions\nnim,A,B,"7,1"',
    ],
    ids=["another row kept its zero", "a text cell", "another row's start", "no decimal comma"],
)
def test_two_heaps_are_not_taken_for_a_shortened_fraction(data):
    assert read_records(data)[0].positions == (Position((1, 7)),)


def test_the_usual_start_is_not_taken_for_a_shortened_fraction():
    (record,) = read_records(b"game;first;second;positions\ntwin-heaps;A;B;7,7")
    assert record.positions == (Position((7, 7)),)


def test_finished_unfinished_and_result_only_games():
    played, stopped, result, misere = read(
        "twin-heaps,Anna,Boris,3 3 > 3 1 > 1 1 > 1 > 0,\ntake-five,Boris,Anna,9 > 6 > 4,\n"
        "twin-heaps,Vera,Gleb,,vera\ntwenty-one,Vera,Gleb,2 > 0,"
    )
    assert [r.winner for r in (played, stopped, result, misere)] == [
        *(Seat.SECOND, None, Seat.FIRST, Seat.SECOND)
    ]
    assert stopped.positions == tuple(Position.of([n]) for n in (9, 6, 4))
    assert result.positions == (Position.of([7, 7]),)


def test_russian_headers_and_values_in_another_order():
    (record,) = read(
        "да;ПОСЛЕ;второй;1;3 > 0;;Анна;ним;заметка",
        "Подсказки;Этап (до/после);Компьютер;Раунд;Позиции;Второй;Первый:;Игра;Заметки\n",
    )
    assert (record.hints, record.stage, record.computer) == (True, Stage.AFTER, Seat.SECOND)
    assert (record.card.slug, record.second, record.round) == ("nim", "Computer", "1")


def test_dice_challenges_and_unnamed_pairs_in_russian():
    header = "игра,первый,второй,позиции,компьютер,кубик,вызов,уровень\n"
    rolled, challenge = read("nim,,,2 1,,да,,\nnim,Аня,,2 1,второй,,да,perfect", header)
    assert (rolled.first, rolled.second, rolled.dice, rolled.challenge) == ("", "", True, False)
    assert (challenge.dice, challenge.challenge, challenge.level) == (False, True, "perfect")
    [problem] = problems("nim,Аня,Боря,2 1,,,да,", header)
    assert "played against the computer" in problem.reason


def test_every_game_is_known_by_its_slug_and_both_names():
    for card in builtin_cards().values():
        for label in (card.slug, card.name, dict(card.names)["ru"]):
            assert read(f'"{label.upper()}",A,B,,')[0].card == card
    assert read("Misere nim,A,B,,")[0].card.slug == "misere-nim"
    assert read("ours,A,B,,", cards=[MINE])[0].card == MINE


def test_a_name_that_two_games_share_is_not_guessed():
    cards = [replace(MINE, name="Nim")]
    assert read("nim,A,B,,", cards=cards)[0].card.slug == "nim"
    with pytest.raises(BadRowsError, match="mine, nim"):
        read("Nim,A,B,,", cards=cards)


def test_rules_override_the_game():
    rules = json.dumps({"heaps": [5], "moves": [{"take": [2]}]})
    (record,) = read(f"nim\tA\tB\t5 > 3 > 1\t{rules}", "game\tfirst\tsecond\tpositions\trules\n")
    assert (record.card.rules, record.card.slug, record.winner) == (MINE.rules, "nim", Seat.SECOND)


def test_a_pupil_gets_one_spelling_and_a_capitalised_one():
    records = read("nim,ПЁТР,anna,,\nnim,Anna,Пётр,,петр\nnim,петр ,ANNA,,")
    assert {name for r in records for name in (r.first, r.second)} == {"Anna", "Пётр"}
    assert records[1].winner is Seat.SECOND


def test_a_step_is_checked_against_the_previous_take_each_time():
    (problem,) = problems("fibonacci,A,B,20 > 15 > 10,\nfibonacci,A,B,16 > 15 > 10,")
    assert problem.row == 3


def test_every_bad_row_is_reported_at_once():
    found = problems(
        "nim,A,B,3 5 7 > 3,\n\nnim,A,B,,\nnimm,A,B,,\nnim,A,B,1 > 0,second\nnim,A,a,,\n"
        "nim,,B,,Vera\nnim,A,B,10.2,\nnim,A,B,1001,\nnim,A,B,0,\nnim,#NAME?,B,,\nnim,????,???,,"
    )
    expected = [
        (2, "3 5 7 > 3", "Move 1. The rules allow no move from (3, 5, 7) to (3)"),
        (5, "nimm", "Did you mean “Nim”"),
        (6, "second", "the winner is A"),
        (7, "a", "same name"),
        (8, "", "name is missing"),
        (8, "Vera", "one of this game's players"),
        (9, "10.2", "fraction or a date"),
        (10, "1001", "up to 1000 stones"),
        (11, "0", "no legal move"),
        (12, "#NAME?", "formula"),
        (13, "????", "lost in saving"),
    ]
    assert [(p.row, p.text) for p in found] == [(row, text) for row, text, _ in expected]
    for problem, (_, _, reason) in zip(found, expected, strict=True):
        assert reason in problem.reason


def test_messages_come_in_russian():
    with language("ru"), pytest.raises(BadRowsError, match="Строка 2, «шашки»: Неизвестная игра"):
        read("шашки,A,B,,")


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        (HEADER, "nim,A,B,3,5,7 > 3,5,", "quotation marks"),
        ("game,first,second,positions,round,stage\n", "nim,A,B,7,7,,", "quotation marks"),
        (HEADER, "nim,A,B,,\nnim;A;B;3 5 7;first", "another separator"),
        (HEADER, "nim A B 3 > 0", "another separator"),
        (HEADER, "Sum game,A,B,3,first", "Unknown game"),
        ("game,first,second,positions,,\n", "nim,A,B,3 3,3 1,1 1", "next column"),
        (HEADER.replace(",", ";"), "wythoff;A;B;7,1;first", r"may be \(7, 10\)"),
        (HEADER.replace(",", ";"), "nim;A;B;10,2;first\nnim;A;B;10,20 > 10;", r"\(10, 20\)"),
        (HEADER.replace(",", ";"), "nim;A;B;10,2;first\nnim;C;D;10,2;first", r"\(10, 20\)"),
        (HEADER.replace(",", "\t"), "nim\tA\tB\t10,2\tfirst", "took for a fraction"),
        (HEADER, 'nim,"A,B,,\nnim,A,B,,', "Row 2 opens a quotation mark"),
        (HEADER, f"nim,{'A' * 81},B,,", "up to 80 characters"),
        ("game,first,second,positions,hints\n", "nim,A,B,,maybe", "“yes”, “no” or nothing"),
        ("game,first,second,postions\n", "nim,A,B,3", "lacks a column: positions"),
        ("game,first,second,positions,игра\n", "nim,A,B,3,nim", "“game” twice"),
        ("", "nim,A,B,3 5 7", "No header"),
        ("", " \n", "empty"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused(header, rows, cause):
    with pytest.raises(NimclassError, match=cause):
        read(rows, header)


def test_notes_totals_and_a_second_header_are_not_games():
    text = (
        "game,first,second,positions,moves\nnim,A,B,3,1\nRound two,,,,\nnim,,,,\n"
        "first,second,game,positions\nC,D,nim,4\nTotal,2"
    )
    file = read_records_file(text.encode())
    assert [(r.first, r.positions[0].heaps) for r in file.records] == [("A", (3,)), ("C", (4,))]
    assert file.ignored_rows == [3, 4, 7]


def test_equal_rows_are_one_game_only_if_they_have_an_id():
    header = "game,first,second,positions,id\n"
    assert len(read("nim,A,B,,\nnim,A,B,,", header)) == 2
    assert len(read("nim,A,B,,x\nnim,A,B,,x", header)) == 1


def test_cards_come_alone_or_in_a_list():
    text = json.dumps(MINE.to_json())
    assert read_cards(text.encode("utf-16")) == [MINE]
    assert read_cards(f"[{text}, {text}]".encode("utf-8-sig")) == [MINE, MINE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested too deeply"),
        ('{"heaps": [3],\nmoves}', "line 2"),
        ('{"heaps": [' + "9" * 5000 + "]}", "far too long"),
        ('{"heaps": [3], "heaps": [4]}', "“heaps” twice"),
        ("[]", "empty"),
        ("[3]", "Card 1: "),
    ],
    ids=range(6),
)
def test_a_bad_file_of_cards_names_its_fault(text, cause):
    with pytest.raises(NimclassError, match=cause):
        read_cards(text.encode())
