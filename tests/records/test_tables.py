import csv
import datetime
import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from nimclass.errors import NimclassError
from nimclass.records import read_cards, read_file, read_records, read_roster, records_csv
from nimclass.records.errors import BadRowsError, FileError
from nimclass.records.limits import SMALL
from nimclass.records.reading import read_records_file
from nimclass.records.tables.decoding import decode

DATA = Path(__file__).parents[1] / "data"
TEXT = (DATA / "typed-clean.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(TEXT.splitlines()))
CLEAN = read_records(TEXT.encode())


def workbook(*sheets, edit=lambda sheet, book: None):
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "dd.mm.yy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for y, row in enumerate(rows):
                sheet.write_row(y, 0, row)
        edit(sheet, book)
    return file.getvalue()


def markup(table, row, cell):
    lines = (row % "".join(cell % text.replace(">", "&gt;") for text in r) for r in ROWS)
    return table % "\n".join(lines)


@pytest.mark.parametrize("name", ["typed-1251.csv", "typed.xls", "typed.ods"])
def test_saved_files_give_the_same_records_as_the_clean_one(name):
    assert read_records(read_file(DATA / name)) == CLEAN


@pytest.mark.parametrize(
    "encoding",
    [
        *("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
        *("cp1251", "cp866", "mac_cyrillic", "koi8_r"),
    ],
)
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\r"), (";", "\r\n"), ("\t", "\n")])
def test_encodings_separators_and_line_ends(encoding, separator, line_end):
    text = TEXT.replace(",", separator).replace("\n", line_end)
    assert read_records(text.encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *[("cp1252", t) for t in ("Inés", "Seán Ó Briain", "O’Neill", "Émile", "Øystein")],
        *[("cp1252", t) for t in ("João Gonçalves", "Þórður", "Weiß", "Anna\u00a0Orlova – 9A")],
        *[("cp1251", t) for t in ("ЮЛИЯ", "пётр", "Aнна;Олег")],
        ("mac_roman", "Inés Müller"),
        ("cp850", "Inés Müller"),
    ],
)
def test_one_short_name_is_enough_to_tell_the_code_page(encoding, text):
    assert decode(text.encode(encoding)) == text


def test_the_first_letter_that_is_not_ascii_may_come_late():
    text = "nim,Anna,Boris,\n" * 100_000 + "nim,Пётр,Inés,\n"
    assert decode(text.encode()) == text


SAVED = {
    "sep line": "sep=|\n" + TEXT.replace(",", "|"),
    "title with other separators": "Nim; 9A; 12.09\t\n\n" + TEXT,
    "empty rows and columns": "".join(f",{line},,\n,,,\n" for line in TEXT.splitlines()),
    "trailing separators": TEXT.replace("\n", ",\n").replace("winner,", "winner"),
    "no-break spaces": TEXT.replace(" ", "\u00a0").replace(",", "\u00a0, "),
    "whole lines in quotes": "".join(f'"{line}"\n' for line in TEXT.splitlines()),
    "web page": markup("<html><table>%s</table>", "<tr>%s</tr>", "<td><b>%s</b>\n</td>"),
    "Excel 2003 XML": markup(
        "<?xml version='1.0'?><Table>%s</Table>", "<Row>%s</Row>", "<Cell><Data>%s</Data></Cell>"
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_an_ordinary_file_reads_like_a_clean_one(form):
    assert read_records(SAVED[form].encode()) == CLEAN


def test_a_workbook_is_read_from_every_visible_sheet_with_a_header():
    sheets = [["Notes"]], ROWS[:3], [ROWS[0], *ROWS[3:]], ROWS
    assert read_records(workbook(*sheets, edit=lambda sheet, book: sheet.hide())) == CLEAN
    with pytest.raises(FileError, match="count twice"):
        read_records(workbook(ROWS, ROWS))


def test_a_sheet_that_lacks_a_column_is_refused_unless_it_is_another_table():
    summary = [["game", "round", "winner"], ["nim", "1", "Anna"]]
    assert read_records_file(workbook(ROWS, summary)).ignored_sheets == ["Sheet2"]
    with pytest.raises(FileError, match="lacks a column: game"):
        read_records(workbook(ROWS, [row[1:] for row in ROWS]))


def test_a_merged_cell_holds_for_all_its_rows():
    rows = [["round", *ROWS[0]], *(["", *row] for row in ROWS[1:])]
    data = workbook(rows, edit=lambda sheet, book: sheet.merge_range(1, 0, 3, 0, 7))
    page = (
        "<table><tr><td colspan=2 rowspan=2>Nim<td>9A<tr>"
        "<tr><th>round<th>game<th>first<th>second<th>positions"
        "<tr><td rowspan=2>7<td>nim<td>A<td>B<tr><td>nim<td>C<td>D</table>"
    )
    assert [record.round for record in read_records(data)] == ["7", "7", "7", ""]
    assert [(r.round, r.first) for r in read_records(page.encode())] == [("7", "A"), ("7", "C")]


@pytest.mark.parametrize("name", ["merged.ods", "merged.xls", "merged.xlsx"])
def test_merged_cells_hold_in_every_kind_of_workbook(name):
    records = read_records(read_file(DATA / name))
    assert [(record.round, record.dice) for record in records] == [
        *[("1", True)] * 3,
        *[("2", False)] * 2,
        ("", False),
    ]


@pytest.mark.parametrize("name", ["errors.ods", "errors.xls", "errors.xlsx", "errors.csv"])
def test_a_formula_s_error_is_a_bad_row_unless_its_column_is_ignored(name):
    with pytest.raises(BadRowsError) as caught:
        read_records(read_file(DATA / name))
    problems = caught.value.problems
    assert [problem.row for problem in problems] == [2, 3, 4, 5, 6, 8]
    assert [problem.text for problem in problems[:3]] == ["#REF!", "#N/A", "#DIV/0!"]
    assert all("formula's error" in problem.reason for problem in problems)


def test_a_position_that_became_a_fraction_or_a_date_is_named():
    values = (9, 10.2, datetime.date(2007, 5, 3), datetime.time(3, 5))
    with pytest.raises(BadRowsError) as caught:
        read_records(workbook([[], ROWS[0], *(["nim", "A", "B", value] for value in values)]))
    assert [problem.row for problem in caught.value.problems] == [4, 5, 6]
    assert all("fraction or a date" in problem.reason for problem in caught.value.problems)


def packed(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(size))
    return file.getvalue()


REFUSED = {
    "limit is 2 MB": lambda: bytes(2 * 2**20 + 1),
    "up to 30 MB": lambda: packed(31 * 2**20),
    "5000 rows": lambda: (TEXT + "nim,A,B,,\n" * 5000).encode(),
    "stray cells": lambda: workbook(ROWS, edit=lambda s, book: s.write("XFD1048576", "x")),
    "Word or PDF": lambda: packed(10),
    "is damaged, or is not": lambda: workbook(ROWS)[:-100],
    "not a table": lambda: b"%PDF-1.7",
    "damaged, or mixes two encodings, near row 6": lambda: (TEXT + "nim,Ян").encode()[:-1],
    "not text": lambda: bytes(range(256)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(cause):
    with pytest.raises(FileError, match=cause):
        read_records_file(REFUSED[cause](), limits=SMALL)


def test_a_missing_or_oversized_file_is_refused_unread(tmp_path):
    with pytest.raises(FileError, match="no file"):
        read_file(tmp_path / "absent.csv")
    with pytest.raises(FileError, match="cannot be read"):
        read_file(tmp_path)
    with pytest.raises(FileError, match="too large"):
        read_file(DATA / "lesson.csv", replace(SMALL, megabytes=0))


SAMPLES = [
    *(path.read_bytes() for path in sorted(DATA.glob("rosters/*.[ct][sx][vt]"))),
    *(text.encode() for text in SAVED.values()),
    (DATA / "typed-1251.csv").read_bytes(),
    b'[{"slug": "x", "heaps": [7, 7], "moves": [{"take": {"min": 1}}, {"split": "any"}]}]',
]
SIGNS = st.sampled_from([b"", b'"', b",", b";", b"\n", b"\t", b"(", b"0", b"<![", b"@", b"1."])


@st.composite
def damaged(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        new = draw(SIGNS | st.binary(max_size=3) | st.text(max_size=3).map(str.encode))
        data = data[:at] + new + data[at + draw(st.sampled_from([0, 1, 5, 50, 500])) :]
    return data


def outcome(read, data):
    try:
        return read(data)
    except NimclassError as error:
        assert str(error).strip()  # noqa: PT017
        return None


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(damaged(SAMPLES) | st.binary(max_size=30))
def test_damaged_text_gives_a_message_or_a_sound_answer(data):
    outcome(read_cards, data)
    if records := outcome(read_records, data):
        assert read_records(records_csv(records)) == records
    if roster := outcome(read_roster, data):
        assert not any("@example.org" in name or len(name) > 85 for name in roster.names)


@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(damaged([(DATA / name).read_bytes() for name in ("typed.xls", "typed.ods")]))
def test_a_damaged_workbook_gives_a_message_or_a_sound_answer(data):
    if records := outcome(read_records, data):
        assert read_records(records_csv(records)) == records
