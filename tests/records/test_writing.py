import csv
import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from nimclass.i18n import language
from nimclass.records import (
    Record,
    anonymise,
    read_records,
    record_rows,
    records_csv,
    records_xlsx,
    table_csv,
    table_xlsx,
)
from nimclass.records.errors import FileError
from nimclass.rules import Card, Seat, builtin_cards

LESSON = read_records((Path(__file__).parents[1] / "data" / "lesson.csv").read_bytes())
NAMES = ["=1+1", "-Sasha", "+7", "@me", "'=x", "'Ann", 'a,"b";=c', "second", "007", "1.5", "Ёж (2)"]
OWN = Card.from_json({"slug": "nim", "name": "=Мой", "heaps": [5], "moves": [{"take": [2]}]})
BIG = builtin_cards()["big-nim"]
AWKWARD = [
    *(replace(LESSON[0], first=name, round=name, id=name, lesson=name) for name in NAMES),
    replace(LESSON[0], first="", second="", dice=True),
    replace(LESSON[0], computer=Seat.FIRST, challenge=True, level="perfect"),
    Record(OWN, "A", "B", (OWN.start,), Seat.SECOND, excluded=True, simulated=True),
    Record(replace(OWN, slug=""), "A", "B", (OWN.start,), None),
    Record(BIG, "A", "B", (BIG.start,), Seat.FIRST),
]


@pytest.mark.parametrize("code", ["en", "ru"])
@pytest.mark.parametrize("write", [records_csv, records_xlsx])
def test_an_export_reads_back_exactly(write, code):
    with language(code):
        assert read_records(write(LESSON + AWKWARD)) == LESSON + AWKWARD
        assert read_records(write([])) == []


@pytest.mark.parametrize("code", ["en", "ru"])
@pytest.mark.parametrize("separator", ",;")
def test_no_excel_finds_a_formula_in_the_csv(code, separator):
    with language(code):
        text = records_csv(AWKWARD).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_workbook_holds_names_unchanged_and_no_formula():
    texts = ["=1+1", "{=A1}", "https://example.org", "007", "<r>Ann</r>"]
    sheet = openpyxl.load_workbook(io.BytesIO(table_xlsx({"names": [texts]}))).active
    assert [(c.value, c.data_type, c.hyperlink) for c in sheet[1]] == [
        (t, "s", None) for t in texts
    ]


def test_a_workbook_has_a_frozen_heading_and_columns_that_fit():
    rows = [["name", "note"], ["x" * 20, "y" * 99]]
    sheet = openpyxl.load_workbook(io.BytesIO(table_xlsx({"names": rows}))).active
    assert sheet.freeze_panes == "A2"
    assert [(c.font.b, c.number_format) for c in sheet["A"]] == [(True, "@"), (False, "@")]
    assert [sheet.column_dimensions[column].width for column in "AB"] == [24, 56]


def test_csv_follows_the_excel_of_the_language():
    rows = [["Ян", -0.5, 3, True, None, float("nan")]]
    assert table_csv(rows) == "\ufeffЯн,-0.5,3,yes,,\r\n".encode()
    with language("ru"):
        assert table_csv(rows) == "\ufeffЯн;-0,5;3;yes;;\r\n".encode()
        assert table_csv(rows, for_excel=False) == "Ян,-0.5,3,yes,,\n".encode()


@pytest.mark.parametrize("text", ["x" * 40_000, "_x0041\a"], ids=["long", "code and control"])
def test_a_workbook_never_changes_a_text(text):
    with pytest.raises(FileError, match="Use CSV"):
        table_xlsx({"long": [[text]]})


def test_rules_are_written_for_all_but_built_in_games():
    header, *rows = record_rows(AWKWARD[-4:])
    assert [bool(row[header.index("rules")]) for row in rows] == [False, True, True, False]


def test_an_unnamed_pair_stays_unnamed():
    pair = [replace(LESSON[0], first="", second="")]
    assert anonymise(pair) == pair


def test_anonymising_changes_names_one_for_one_and_nothing_else():
    aliases = set()
    for before, after in zip(LESSON, anonymise(LESSON), strict=True):
        assert replace(after, first=before.first, second=before.second) == before
        aliases |= {(before.first, after.first), (before.second, after.second)}
    assert {alias for _, alias in aliases} == {"Computer", *(f"Pupil {n}" for n in range(1, 13))}
    assert len(aliases) == 13


def test_a_long_workbook_keeps_every_cell_and_its_type():
    values = [" a & <b> ", "1", 1, 0.1, -1e-30, 10**30, "one\ntwo", None, "Ёж 🦔"]
    rows = [[f"column {n}" for n in range(30)], *([n, *values * 3] for n in range(7))]
    book = openpyxl.load_workbook(io.BytesIO(table_xlsx({"Q & A": rows, "Пусто": []})))
    assert book.sheetnames == ["Q & A", "Пусто"]
    read = [list(row) for row in book["Q & A"].values]
    assert read == [rows[0], *([n, *map(pytest.approx, values * 3), None, None] for n in range(7))]
    with pytest.raises(FileError, match="Use CSV"):
        table_xlsx({"long": [[]] * 2**20 + rows})


@pytest.mark.parametrize("text", ["\a", "_x000D_", "_x0041_x0042_", "_x9_", "a\r\nb", "=1+1"])
def test_a_text_that_looks_like_an_escape_is_read_back_as_it_was(text):
    book = CalamineWorkbook.from_filelike(io.BytesIO(table_xlsx({"odd": [[text]]})))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python() == [[text]]


def test_a_workbook_keeps_to_what_excel_opens():
    title = "'In/out: [a]*? " + "x" * 40
    rows = [["heading"] * 3, [float("nan"), float("-inf"), "🦔" * (32_767 // 2)]]
    book = openpyxl.load_workbook(io.BytesIO(table_xlsx({title: rows})))
    assert book.sheetnames == ["In out   a    " + "x" * 16]
    assert list(book.active.values)[1] == (None, None, rows[1][2])
    with pytest.raises(FileError, match="Use CSV"):
        table_xlsx({"long": [[rows[1][2] + "🦔"]]})


def test_each_game_is_written_with_its_own_words():
    cards = [Card.from_json(OWN.to_json() | {"says": words}) for words in ("Old", "New")]
    _header, *rows = record_rows(replace(LESSON[0], card=card) for card in cards)
    assert ['"says": "New"' in "".join(row) for row in rows] == [False, True]
