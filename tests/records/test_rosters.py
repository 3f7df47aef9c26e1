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
    answer = json.loads(capsys.readouterr().out)
    assert answer.pop("pupils") == EXPECTED[file]
    assert list(answer) == (["doubts"] if file in ("cp1250.csv", "commas-two-lines.txt") else [])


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
    assert [entry.is_repeat for entry in roster.entries] == [False, True]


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


THREE = ["Ada Moss", "Ben Moss", "Cora Lund"]
ROWS = "Moss;Ada\nMoss;Ben\nLund;Cora"
LINES = "\n".join(THREE)


def with_column(heading, *values):
    """The three pupils, and after them one more person for each further value."""
    people = [*THREE, "Ines Vale", "Omar Pike", "Una Hale"]
    rows = [f"{name};{value}" for name, value in zip(people, values, strict=False)]
    return "\n".join([f"Name;{heading}", *rows])


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        "Moss, Ada\nMoss, Ben\nLund, Cora",
        "Ada Moss\n\nBen Moss\n\nCora Lund",
        "Ada Moss, Ben Moss and Cora Lund",
        "Moss, Ada; Moss, Ben; Lund, Cora",
        "Ada Moss   Ben Moss   Cora Lund - Guest",
        f"Last name;First name\nRequired;Required\n{ROWS}",
        "1. Ada Moss 2. Ben Moss 3. Cora Lund",
        "Ada Moss;a@example.org;7b\nBen Moss;b@example.org;7b\nCora Lund;c@example.org;7b",
        *(
            f"{header}\n{ROWS}"
            for header in (
                *("Nom;Prénom", "NOM;PRENOM", "Nom de famille;Prénom 1", "Nachname;Vorname"),
                *("Langname;Vorname", "Apellido(s);Nombre", "Cognome;Nome", "Nazwisko;Imię"),
                *("Příjmení;Jméno", "Прізвище;Ім’я", "Soyadı;Adı", "LName;FName"),
                *("Name (Last);Name (First)", "Last_Name;First_Name", "Nom de l'élève;Prénom"),
                "Surname;Preferred name",
            )
        ),
        "name\tlongName\tforeName\nMosA\tMoss\tAda\nMosB\tMoss\tBen\nLunC\tLund\tCora",
        "Élève;Né(e) le\nAda Moss;1/2/12\nBen Moss;1/2/12\nCora Lund;3/4/12",
        "Name;First name\nAda Moss;Ada\nBen Moss;Ben\nLund, Cora;Cora",
        "LastFirst;Enroll_Status\nMoss, Ada;0\nMoss, Ben;0\nLund, Cora;0",
        "Last;First;Preferred Name\nMoss;Adelheid;Ada\nMoss;Benedict;Ben Moss\nLund;Cora;-",
        "Legal Surname;Forename;Preferred Surname\nRay;Ada;Moss\nMoss;Ben;\nLund;Cora;",
        "Name;First name;Preferred Surname\nRay;Ada;Moss\nMoss;Ben;\nLund;Cora;",
        "Student;Known as\nMoss, Adelheid;Ada\nBenedict Moss;Ben\nCora Lund;",
        "Name\nAda Moss (she/her)\nBen Moss - (Гость)\nCora Lund [External]\nInes Vale (Host)",
        "Name\nAda Moss -\nBen Moss\nCora Lund*\nDev Pike - dropped\nEli Vale (left 1/2/25)",
        with_column("Role", "StudentEnrollment", "", "student", "TaEnrollment (TA)", "Parent"),
        with_column("Role", "Presenter", "Presenter", "Presenter", "Organiser"),
        with_column("Type", "Student", "Student", "Student", "Student teacher"),
        with_column("Роль", "Ученица", "Ученик", "Староста", "Учитель", "Родитель"),
        with_column("Status", "Enrolled", "Enrolled", "", "Dropped", "Not enrolled", "Waitlisted"),
        with_column("Status", "Present", "Absent", "Late"),
        with_column("Статус", "обучается", "прибыл", "", "выбыла 01.02.2025", "отчислен"),
        with_column("Availability", "Yes", "Yes", "Yes", "No"),
        "Ines Vale;Teacher\nAda Moss;Student\nBen Moss;Student\nCora Lund;Student",
        "sourcedId,status,enabledUser,role,givenName,familyName\n1,,true,student,Ada,Moss\n"
        "2,,true,student,Ben,Moss\n3,,true,student,Cora,Lund\n4,tobedeleted,true,student,Dev,Pike\n"
        "5,,false,student,Eli,Vale\n6,,true,relative,Gwen,Moss",
        "Name;Sept\nGroup A\nAda Moss;5\nBen Moss;4\nName;Oct\nBlue group\nCora Lund;3",
        f"Фамилия;Имя\nLast name;First name\n{ROWS}",
        "Name;Mean\nAda Moss;4\nBen Moss;4,5\nCora Lund;3,7",
        "Name;Q1;Q2\nAda Moss;abs;4\nBen Moss;;5\nCora Lund;4;4",
        "Name;Email;Class\nAda Moss;a@example.org;7b\nBen Moss;;7b\nCora Lund;c@example.org;7b",
        "Last;First;Lang;Town\nMoss;Ada;de;Bonn\nMoss;Ben;de;Bonn\nLund;Cora;de;Köln",
        "Name;Collected by\nAda Moss;Gwen Moss\nBen Moss;Hal Moss\nCora Lund;Ivy Lund",
        "Last;First;Known as\nMoss;Ada;#N/A\nMoss;Ben;#N/A\nLund;Cora;",
        "Topic,Host name\nMaths,Ines Vale\n\nName (Original Name),Join time\n"
        "Ada Moss,9:00\nBen Moss,9:00\nAda Moss,9:10\nCora Lund,9:12",
    ],
)
def test_known_shapes_are_read_without_doubt(text):
    roster = read_roster(text.encode())
    assert (roster.names, roster.doubts) == (THREE, [])


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Oppilas\n{LINES}", "“Oppilas” was taken for a heading"),
        (f"Maths 7B\n{LINES}", "“Maths 7B” was taken for a heading"),
        ("Ada;Moss\nBen;Moss\nCora;Lund", "columns were guessed"),
        ("Izena;Abizena;Gela\nAda;Moss;7b\nBen;Moss;7b\nCora;Lund;7b", "columns were guessed"),
        (f"Name;Fornafn\n{ROWS}", "“Fornafn” may hold the other half"),
        (f"Surname;Called\n{ROWS}", "“Called” may hold the other half"),
        ("Ada Moss; Ben Moss\nCora Lund", "several names"),
        ("Pupils\nAda Moss\nBen Moss, Cora Lund", "several names"),
        ("No;Name;No;Name\n1;Ada Moss;3;Cora Lund\n2;Ben Moss;;", "several names"),
        (with_column("Role", "Student", "Student", "Student", "Librarian"), "pupils: Ines Vale"),
        (with_column("Role", "Oppilas", "Oppilas", "Oppilas", "Opettaja"), "pupils: Ines Vale"),
        (with_column("Status", "Active", "Active", "Active", "Moved away"), "pupils: Ines Vale"),
        (with_column("Status", "", "", "abroad"), "“abroad” is not known"),
        (with_column("Дата выбытия", "", "", "", "01.02.2025"), "pupils: Ines Vale"),
        (with_column("Примечание", "", "", "", "выбыла"), "pupils: Ines Vale"),
        (f"Name\n{LINES}\n\nTeachers\nInes Vale", "pupils: Ines Vale"),
        (f"{LINES}\nВыбывшие:\nInes Vale", "pupils: Ines Vale"),
        ("Name;A;B\nMorning\nAda Moss;1;2\nBen Moss;1;2\nCora Lund;1;2", "pupils: Morning"),
        (f"In This Meeting (3)\n{LINES}", "pupils: In This Meeting (3)"),
        (f"Last;First\nHeadcount;3\n{ROWS}", "pupils: Headcount"),
        (f"Фамилия;Имя\nУчащихся;3\n{ROWS}", "pupils: Учащихся"),
        ("Anzahl Kinder;3\nAda Moss;7b\nBen Moss;7b\nCora Lund;7b", "pupils: Anzahl Kinder"),
        ("Name;Quiz\nDue On;1/2/25\nAda Moss;5\nBen Moss;3\nCora Lund;4", "pupils: Due On"),
        ("Red Foxes\n1. Ada Moss\n2. Ben Moss\nBlue Owls\n1. Cora Lund", "Red Foxes"),
        ("№;ФИО\n1;Ada Moss\n2;Ben Moss\n3;Cora Lund\nПодпись;Ines Vale", "pupils: Ines Vale"),
        (f"Last;First\n{ROWS}\n\nName;Phone\nGwen Moss;1", "not read: Gwen Moss"),
        (f"Name;Email\nInes Vale;i@example.org\nLast;First\n{ROWS}", "not read: Ines Vale"),
    ],
)
def test_a_guess_is_owned_up_to(text, doubt):
    roster = read_roster(text.encode())
    assert roster.names == THREE
    assert doubt in roster.doubts[0]


@pytest.mark.parametrize(
    "line", ["Please bring matches", "Mrs Vale", "Dev Pike (7c)", "InÃ©s Cruz", "A B C D E F"]
)
def test_what_is_unlike_a_name_is_kept_with_a_doubt(line):
    roster = read_roster(f"{LINES}\n{line}".encode())
    assert roster.names == [*THREE, line]
    assert roster.doubts == [f"These were kept, but may not be pupils' names: {line}."]


@pytest.mark.parametrize(("heading", "row"), [("Quiz", "Max;10"), ("ID", "Honors Algebra;")])
def test_a_row_that_may_be_a_subheading_is_doubted(heading, row):
    text = with_column(heading, "1", "2", "3").replace("\n", f"\n{row}\n", 1)
    assert row.partition(";")[0] in read_roster(text.encode()).doubts[0]


def test_surnames_alone_are_doubted():
    assert "Only surnames" in read_roster(b"Surname;Class\nMoss;7b\nLund;7b").doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        "Roepnaam;Tussenvoegsel;Achternaam\nAnna;van der;Berg\nBram;;Smit\nCas;de;Vries",
        "Achternaam;Voornaam;Klas;Vv\nBerg;Anna;1A;van der\nSmit;Bram;1A;\nVries;Cas;1A;de",
    ],
)
def test_a_surname_keeps_its_prefix(text):
    roster = read_roster(text.encode())
    assert roster.names == ["Anna van der Berg", "Bram Smit", "Cas de Vries"]
    assert "start of each surname" in roster.doubts[0]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("First;X;Last\nAda;af;Moss\nBen;;Moss\nCora;nic;Lund", "“X” may hold names too"),
        ("Nombre;Apellido1;Apellido2\nAna;Gil;López\nLuis;Paz;Ruiz", "“Apellido2” may hold"),
        ("Name;Oppilas\nMosA;Ada Moss\nMosB;Ben Moss", "“Oppilas” may hold names too"),
        ("Name;Vorname;Klasse\nMoss;;7b\nLund;;7b", "“Vorname” is mostly empty"),
        ("First name;Surname\nAda;Moss\nBen;\nCora;", "“Surname” is mostly empty"),
        ("Name;ID;Mark\nAda Moss;1;5\n;2;4\n;3;4", "“Name” is mostly empty"),
        ("Last;First\nMoss;Ada\n#REF!;Ben\nLund;Cora", "stands for a name in these rows: 3"),
        ("Name;Gender\nHonors Algebra;\nAda Moss;F\nBen Moss;M", "names: Honors Algebra"),
        (f"Last;First\nMorning Club;\n{ROWS}", "names: Morning Club"),
        ("ID;Name;Quiz\n;Full Marks;10\n1;Ada Moss;7\n2;Ben Moss;8", "names: Full Marks"),
        ("Name;DOB;Sex\nAda Moss;1/2/11;F\nLate Joiners;1;\nBen Moss;1/3/11;M", "Late Joiners"),
    ],
)
def test_a_shape_is_doubted_whatever_its_words(text, doubt):
    assert doubt in read_roster(text.encode()).doubts[0]


@pytest.mark.parametrize("name", ["hidden.ods", "hidden.xls", "hidden.xlsx"])
def test_hidden_rows_are_left_out_with_a_doubt_and_can_be_added(name):
    roster = read_roster((ROSTERS.parent / name).read_bytes())
    assert roster.names == ["Anna Orlova", "Chen Wei", "Boris Kim"]
    assert [row.text for row in roster.skipped if row.could_be_name] == ["Ada Moss", "Ines Vale"]
    assert roster.doubts == ["These were left out, but may be pupils: Ada Moss, Ines Vale."]


def test_a_hidden_row_of_a_web_page_is_left_out():
    page = '<table><tr><td>Name<tr><td>Ada<tr style="display:none"><td>Ben<tr><td>Cora</table>'
    assert names(page) == ["Ada", "Cora"]


def test_first_names_alone_may_stand_several_on_a_line():
    assert names("Ada, Ben, Cora\nDev, Eli") == ["Ada", "Ben", "Cora", "Dev", "Eli"]


def test_the_pupils_sheet_is_found_and_other_classes_are_mentioned():
    def sheet(*people):
        return [["Name"], *([name] for name in people)]

    book = {"Staff": sheet("Ines Vale", "Una Hale"), "7B": sheet(*THREE), "7C": sheet("Dev Pike")}
    roster = read_roster(table_xlsx(book))
    assert roster.names == THREE
    assert "The sheet “7C” has other names, which were not read: Dev Pike." in roster.doubts


@pytest.mark.parametrize(
    ("encoding", "pupils"),
    [
        ("cp1250", "Łukasz Nowak"),
        ("cp1250", "Jan Dvořák, Petr Němec"),
        ("cp1250", "Ana Kovač, Ivo Petrović"),
        ("cp1250", "Anna Kamińska, Ewa Kędzia"),
        ("cp1250", "Győző Szűcs"),
        ("iso8859_2", "Łucja Wiśnia, Ewa Dąbek"),
        ("cp1254", "Ayşe Yılmaz, Can Doğan"),
        ("cp1257", "Jānis Bērziņš, Līga Kalniņa"),
        ("cp1253", "Γιώργος Νικολάου, Μαρία Παππά"),
        ("cp866", "Орлова Анна"),
        ("cp1251", "Орлова Анна, Ыдырысов Айбек, Ким Ян, Зайцев Пётр"),
        ("cp1252", "Hélène Lefèvre, Søren Kjær, João Simões, Iñaki Muñoz, Niccolò d'Alì, Inês Sá"),
    ],
)
def test_an_unusual_encoding_is_read_with_a_doubt(encoding, pupils):
    roster = read_roster(pupils.replace(", ", "\n").encode(encoding))
    assert roster.names == pupils.split(", ")
    assert bool(roster.doubts) == (encoding not in ("cp1251", "cp1252"))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("№;Фамилия;Имя;Дата рождения;Фамилия;Имя", "1;{pupil};02.04.2013;{parent}"),
        ("№;Ученик;;Мать;;Отец;\n;Фамилия;Имя;Фамилия;Имя;Фамилия;Имя", "1;{pupil};{parent};;"),
        ("Родитель;;Ребёнок;\nФамилия;Имя;Фамилия;Имя", "{parent};{pupil}"),
        ("Родитель; ; Ребёнок; \nФамилия; Имя; Фамилия; Имя", "{parent};{pupil}"),
        ("Класс;7Б;;\n№;Фамилия;Имя;Пол;Фамилия;Имя", "1;{pupil};ж;{parent}"),
    ],
)
def test_parents_under_the_same_headings_are_not_pupils(header, row):
    families = {"Ким;Юлия": "Ким;Ирина", "Зайцев;Пётр": "Зайцева;Ольга", "Белова;Анна": "Белов;Лев"}
    lines = [row.format(pupil=pupil, parent=parent) for pupil, parent in families.items()]
    assert names("\n".join([header, *lines])) == ["Юлия Ким", "Пётр Зайцев", "Анна Белова"]


def test_two_halves_side_by_side_are_one_list_however_they_are_spaced():
    text = "№; Name; №; Name\n1; Ada Moss; 3; Cora Lund\n2; Ben Reed; 4; Dev Pike"
    assert names(text) == ["Ada Moss", "Ben Reed", "Cora Lund", "Dev Pike"]
