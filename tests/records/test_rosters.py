import json
from pathlib import Path

import pytest

from nimclass.cli import main
from nimclass.records import read_roster, table_xlsx

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))


def names(text, **options):
    return read_roster(text.encode(), **options).names


@pytest.mark.parametrize("file", EXPECTED)
def test_the_command_gives_the_names_of_each_example(file, capsys):
    assert main(["roster", str(ROSTERS / file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"pupils": EXPECTED[file]}


def test_the_command_says_which_rows_it_skipped(capsys):
    main(["roster", str(ROSTERS / "canvas.csv")])
    printed = capsys.readouterr()
    assert "  1  Anna Orlova" in printed.out
    assert "Row 8 was skipped: a test pupil." in printed.err


@pytest.mark.parametrize(
    "text",
    [
        "Anna Orlova\nChen Wei",
        "Class 9A\n\n1) Anna Orlova\n2) Chen Wei\nTotal: 2",
        "Autumn term algebra\n1\tAnna Orlova\n2\tChen Wei",
        "• Anna Orlova\n• Chen Wei",
        "Anna Orlova, Chen Wei",
        "Orlova, Anna\nWei, Chen\nStudent, Test",
        "1. Orlova, Anna\n2. Chen Wei",
        "Name\nOrlova, Anna\nWei, Chen",
        "Name (Last, First)\nOrlova, Anna\nWei, Chen",
        "Student,Section\nOrlova, Anna,9A\nWei, Chen,9A",
        "Pupil\n12 September\nAnna Orlova\nMonday, Sep 14th 2026\n1 сентября\nChen Wei",
        "Who,Mark\nAnna Orlova,5\nChen Wei,4",
        "1001 Anna Orlova\n1002 Chen Wei",
        "Anna\tOrlova\nChen\tWei",
        "Anna Orlova <a@example.org>; Chen Wei <c@example.org>",
        "Anna Orlova,a@example.org\nChen Wei,c@example.org",
        "Anna Orlova, 9A\nChen Wei, 9A",
        "Anna Orlova 01/02/2011\nChen Wei (3 Feb 2011) +44 20 7946 0000",
        "aorlova1;Anna Orlova;F\ncwei2;Chen Wei;M",
        "Nom;E-mail\nAnna Orlova;a@example.org\nChen Wei;c@example.org",
        "Students\n1,Anna Orlova\n2,Chen Wei",
        "Teacher name:,Kim\nStudent ID,Student's Name,Parent name\n7,Anna Orlova,X\n8,Chen Wei,Y",
        "Surname,Name\nOrlova,Anna\nWei,Chen\nSurname,Name\nClass average,",
        "Legal Surname,Legal Forename,DOB\nOrlova,Anna,1/2/11\nWei,Chen,1/3/11",
        "username,firstname,lastname\nao,Anna,Orlova\ncw,Chen,Wei\nt,Test,Student",
        '"Name (Last, First)",Mark\n"Orlova, Anna",1\n"Wei, Chen",2',
        "Name,Role\nMs Kim,Teacher\nAnna Orlova,Student\nChen Wei,Student",
    ],
)
def test_english_lists(text):
    assert names(text) == ["Anna Orlova", "Chen Wei"]


@pytest.mark.parametrize(
    "text",
    [
        "Список учащихся\n№;Ф.И.О. ученика;ФИО родителя\n1;Орлова Анна;Ким О\n2;Зайцев Пётр;Ли А",
        "Фамилия, имя;Дата рождения\nОрлова Анна;01.02.2011\nЗайцев Пётр;02.03.2011\nСредний балл;",
        "Фамилия, имя\nОрлова Анна\nЗайцев Пётр",
        "№;Обучающийся;Сентябрь\n;;1\n1;Орлова Анна;н\n2;Зайцев Пётр;5\n3;Ученик Тестовый;5",
        "9 «А» класс\nОрлова Анна 2011 г.р.\nЗайцев Пётр\nКлассный руководитель Ким Ю. Л.",
        "Имя пользователя;ФИ\nanna;Орлова Анна\npetr;Зайцев Пётр",
        "1.Орлова Анна\n2.Зайцев Пётр\n3.ЗАЙЦЕВ  ПЕТР",
    ],
)
def test_russian_lists_with_one_column_of_names(text):
    assert names(text) == ["Орлова Анна", "Зайцев Пётр"]


@pytest.mark.parametrize(
    "text",
    [
        "№;Ученик;;\n;Фамилия;Имя;Отчество\n1;Орлова;Анна;Ильинична\n2;Зайцев;Пётр;Олегович",
        "1\tОрлова\tАнна\tИльинична\n2\tЗайцев\tПётр\tОлегович",
        "Анна,Орлова\nПётр,Зайцев",
    ],
)
def test_russian_lists_with_separate_columns(text):
    assert names(text) == ["Анна Орлова", "Пётр Зайцев"]


def test_names_that_resemble_other_things_are_kept():
    pupils = ["Anna Test", "Peyton List", "May Day", "John Smith, Jr.", "Pupil 12", "Дато Ким"]
    assert names("\n".join(pupils)) == pupils
    assert names("Last Name,First Name\nDate,Anna\nLast,Tom") == ["Anna Date", "Tom Last"]
    assert names("Kim, Yulia\nLast, Tom") == ["Yulia Kim", "Tom Last"]


def test_namesakes_are_both_kept_where_the_list_tells_them_apart():
    header = "Фамилия;Имя;Отчество\n"
    assert names(header + "Ким;Ян;Ильич\nКим;Ян;Львович") == ["Ян Ким", "Ян Ким (2)"]
    assert names("Name,ID\nSasha,1\nSasha,2\nSASHA,3") == ["Sasha", "Sasha (2)"]
    roster = read_roster(b"Sasha\nSasha")
    assert roster.names == ["Sasha"]
    assert [(e.occurrence, e.is_repeat) for e in roster.entries] == [(1, False), (2, True)]


def test_another_column_can_be_chosen_but_never_a_private_one():
    text = "Name,Known to us as,Email,Born,Login\nAnna Orlova,Anya,a@example.org,1.2.2011,ao"
    assert list(read_roster(text.encode()).choices) == [0, 1]
    assert names(text, columns=[1]) == ["Anya"]
    assert names(text, columns=[2]) == ["Anna Orlova"]


def test_another_sheet_can_be_chosen():
    data = table_xlsx({"About": [["Hi"]], "9A": [["Name"], ["Anna"]], "9B": [["Name"], ["Chen"]]})
    assert read_roster(data).names == ["Anna"]
    assert read_roster(data, sheet=2).names == ["Chen"]


@pytest.mark.parametrize(
    "text",
    [
        "a@example.org\nb@example.org",
        "Name,Login\n,anna\n,chen",
        "Name\n???? ???",
        "Student,Quiz\n,Manual Posting",
        "1\n2",
    ],
)
def test_a_list_without_names_is_refused(text, tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text(text, encoding="utf-8")
    assert main(["roster", str(file), "--json"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "No names were found" in printed.err
