"""Texts from home, pasted into a lesson."""

from io import BytesIO
from random import Random

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from lxml import html
from openpyxl import load_workbook

from experiments.accounts.services import invite
from experiments.classes.services.roster import merge_pupils
from experiments.journal.selectors import journal_of
from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.services import steps
from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.models import Answer, Match, Pupil, Quiz, Reveal, SavedSet
from experiments.models.classes import name_digest
from experiments.paper.services.uploads import import_file
from experiments.wall.services import count_wins
from nimclass.records import read_records
from nimclass.rules import builtin_cards
from tests.classroom import add_pupil, lesson_records
from tests.homework.texts import key_of, text_from, wrapped
from tests.results.lessons import get, words

WHOLE, BEGUN = "3 3>3 1>1 1>0 1>0 0", "3 3>3 1"


@pytest.fixture
def key(desk, ended_round):
    return key_of(desk.get(reverse("round-page", args=[ended_round.lesson_id, ended_round.pk])))


def set_key(desk, teacher, title="Nuts"):
    cards = [builtin_cards()["take-five"].starting_from([n]).to_json() for n in (9, 12)]
    document = {"title": title, "problems": [{"card": card} for card in cards]}
    saved = SavedSet.objects.create(teacher=teacher, set_json=document)
    return key_of(desk.get(reverse("homework", args=[saved.pk])))


def preview(desk, lesson, text, **more):
    return desk.post(reverse("paper-preview", args=[lesson.pk]), {"text": text, **more})


def paste(desk, lesson, text, **more):
    """Presses the preview's button, with its fields as they stand."""
    fields = html.fromstring(f"<form>{preview(desk, lesson, text, **more).text}</form>")
    sent = {}
    for name, value in fields.form_values():
        sent.setdefault(name, []).append(value)
    url = reverse("paper-upload", args=[lesson.pk])
    return words(desk.post(url, sent | {"text": text, **more}, follow=True))


def stored(lesson):
    return [(r.first, r.second, len(r.positions) - 1, r.winner) for r in lesson_records(lesson)]


def test_a_text_counts_once_however_often_and_in_whatever_order_it_comes(desk, ended_round, key):
    lesson, first = ended_round.lesson, ("a", 1, "Anna", "Boris", WHOLE)
    short = text_from(key, "Anna", first, ("b", 1, "Anna", "Boris", BEGUN))
    long = text_from(key, "Anna", first, *((n, 1, "Anna", "Boris", WHOLE) for n in "bc"))
    assert "2 games were added" in paste(desk, lesson, f"Hello {short} and again {short}")
    assert stored(lesson) == [("Anna", "Boris", 4, "second"), ("Anna", "Boris", 1, None)]
    assert "1 game was added. Games corrected: 1." in paste(desk, lesson, f"{long} {short}")
    assert stored(lesson) == [("Anna", "Boris", 4, "second")] * 3
    other = create_lesson(lesson.school_class, "Tuesday")
    for place, again in (lesson, short), (lesson, long), (other, long):
        assert "They bring nothing new" in preview(desk, place, again).text
    assert {(m.round, m.source) for m in Match.objects.all()} == {(ended_round, "home")}


def test_each_fault_is_named_and_the_rest_is_taken(desk, ended_round, key):
    good = ("a", 1, "Anna", "Boris", WHOLE)
    texts = [
        text_from(
            key, "Anna", good, ("b", 1, "Anna", "Boris", "3 3>1 1"), ("c", 1, "Ёж", "еж", WHOLE)
        ),
        text_from(key, "<b>Vera</b>", ("d", 1, "Vera", "Boris", WHOLE))[:90],
        text_from("0123456789abcdef", "Gleb", good),
    ]
    page = preview(desk, ended_round.lesson, "\n".join(texts))
    assert "<b>Vera" not in page.text
    for told in (
        "Anna. Game 2. Move 1. The rules allow no move",
        "Anna. Game 3. Both players have the same name",
        "<b>Vera</b>. This text is cut short",
        "Gleb. Its page was not made by this nimclass",
    ):
        assert told in words(page)
    told = paste(desk, ended_round.lesson, "\n".join(texts))
    assert "1 game was added. Refused, as the preview said: 4." in told


def test_games_from_home_are_labelled_filtered_and_exported_so(desk, ended_round, key):
    lesson = ended_round.lesson
    import_file(lesson, f"game,first,second,positions\ntwin-heaps,Anna,Boris,{WHOLE}".encode())
    count_wins(ended_round, 1, 0, 3, may_delete=True)
    paste(desk, lesson, text_from(key, "Anna", *((n, 1, "Anna", "Boris", WHOLE) for n in "ab")))
    assert Match.objects.filter(excluded=True).count() == 1, "no counted hand gives way to them"
    assert get(desk, lesson, "lesson-games").text.count(">From home<") == 2
    exported = {
        where: read_records(get(desk, lesson, "analytics-export", from_home=where).content)
        for where in ("yes", "no")
    }
    assert [each.from_home for each in exported["yes"]] == [True] * 2
    assert [each.from_home for each in exported["no"]] == [False] * 4
    assert "Only these games: In class" in words(get(desk, lesson, from_home="no"))
    assert "nobody checked who made the moves: 2" in words(get(desk, lesson, "analytics-report"))


@pytest.mark.parametrize(
    ("planned", "is_explained", "said", "expected"),
    [
        ("before", False, "", ("1", "before")),
        ("before", True, "", ("From home", "after")),
        ("before", True, "before", ("1", "before")),
        ("after", False, "", ("From home", None)),
        ("after", False, "after", ("1", "after")),
    ],
)
def test_games_are_after_the_explanation_only_if_there_was_one(
    desk, empty_lesson, planned, is_explained, said, expected
):
    round_ = add_round(empty_lesson, builtin_cards()["twin-heaps"], [(3, 3)], stage=planned)
    key = key_of(desk.get(reverse("round-page", args=[empty_lesson.pk, round_.pk])))
    if is_explained:
        empty_lesson.rounds.update(state="ended")
        steps.set_reveal(empty_lesson, Reveal.METHOD)
    text = text_from(key, "Anna", ("a", 1, "Anna", "Boris", WHOLE))
    paste(desk, empty_lesson, text, **{"home-stage": said})
    assert [(r.round, r.stage) for r in lesson_records(empty_lesson)] == [expected]
    assert ("With games from home: 1" in get(desk, empty_lesson, "projector").text) == (
        expected[0] == "1"
    )


def test_a_text_in_another_lesson_says_where_it_belongs(desk, teacher, key):
    elsewhere = create_lesson(teacher.classes.create(name="8A"), "Other")
    page = preview(desk, elsewhere, text_from(key, "Anna", ("a", 1, "Anna", "Boris", WHOLE)))
    assert "made for the lesson “Monday” of class 7B" in words(page)


def test_each_senders_names_are_her_own(desk, ended_round, key):
    lesson, senders = ended_round.lesson, ("Иванова Анна", "Волкова Анна")
    for name in senders:
        add_pupil(lesson.school_class, name)
    texts = [
        text_from(key, name, (name, 1, own, "Папа", WHOLE))
        for name, own in zip(senders, ("Анна", "я"), strict=True)
    ]
    for pasted in texts[0], " ".join(texts):
        paste(desk, lesson, pasted)
    assert [game[:2] for game in stored(lesson)] == [(name, f"Папа · {name}") for name in senders]


def test_first_answers_fill_the_table_and_go_with_their_upload(desk, teacher, empty_lesson):
    key, school_class = set_key(desk, teacher), empty_lesson.school_class
    wrong, right = [1, "9", "first", "7"], [2, "12", "second", ""]
    game = ("a", 2, None, "Anna", "12>11>6>5>0")
    assert "Answers added: 1" in paste(
        desk, empty_lesson, text_from(key, "Anna", game, answers=[wrong])
    )
    corrected = set_key(desk, teacher, "Corrected")
    again = text_from(corrected, "anna", answers=[[1, "9", "first", "6"], right])
    assert "Answers added: 1" in paste(desk, empty_lesson, again)
    journal = journal_of(school_class)
    assert (journal.columns[0].homework, journal.rows[0].entries[0].homework) == (2, 1)
    assert journal.rows[0].entries[0].right_answers is None
    assert [(r.computer, r.level) for r in lesson_records(empty_lesson)] == [("first", "perfect")]
    workbook = load_workbook(
        BytesIO(desk.get(reverse("journal-export", args=[school_class.pk])).content)
    )
    assert [*workbook["Homework"].values][1] == ("Anna", 1)
    assert "Homework: Nuts" in words(get(desk, empty_lesson, "lesson-questions"))
    assert [item.step for item in lesson_agenda(empty_lesson)] == ["join"]
    for route in "lesson", "lesson-rounds", "projector", "analytics":
        assert get(desk, empty_lesson, route).status_code == 200
    assert "nothing new" in preview(desk, create_lesson(school_class, "Next"), again).text
    for upload in list(empty_lesson.uploads.order_by("-id")):
        desk.post(reverse("paper-undo", args=[empty_lesson.pk]), {"upload": upload.pk})
    assert not any(model.objects.exists() for model in (Answer, Quiz, Match, Pupil))


def test_the_teacher_says_once_whom_a_typed_name_means(desk, teacher, empty_lesson):
    key, school_class = set_key(desk, teacher), empty_lesson.school_class
    anna, _boris = (add_pupil(school_class, name) for name in ("Anna Moss", "Boris Reed"))
    games = [("a", 1, "Nyura", "boris", "9>6"), ("b", 1, "Cousin", "Nyura", "9>6")]
    paste(
        desk,
        empty_lesson,
        text_from(key, "Nyura", *games),
        **{f"home-{name_digest('Nyura')}": anna.pk},
    )
    assert [game[:2] for game in stored(empty_lesson)] == [
        ("Anna Moss", "Boris Reed"),
        ("Cousin", "Anna Moss"),
    ]
    merge_pupils(add_pupil(school_class, "Vera"), Pupil.objects.get(name="Cousin"))
    later = text_from(key, "Nyura", *games, answers=[[2, "12", "second", ""]])
    paste(desk, empty_lesson, later)
    assert (Answer.objects.get().pupil, Match.objects.count(), Pupil.objects.count()) == (
        anna,
        2,
        3,
    )


def test_two_pupils_who_both_sign_sasha_stay_two(desk, teacher, empty_lesson):
    key = set_key(desk, teacher)
    pupils = [add_pupil(empty_lesson.school_class, "Sasha") for _each in range(2)]
    texts = [text_from(key, "Sasha", answers=[[2, "12", "second", ""]], device=n) for n in "ab"]
    assert "Sasha (device 2)" in words(preview(desk, empty_lesson, " ".join(texts)))
    paste(desk, empty_lesson, " ".join(texts), **{f"home-{name_digest('Sasha / b')}": pupils[1].pk})
    assert [answer.pupil for answer in Answer.objects.all()] == pupils
    assert "nothing new" in preview(desk, empty_lesson, texts[1]).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_several_files_are_read_as_their_texts(desk, ended_round, key, encoding):
    files = [
        SimpleUploadedFile(
            f"{name}.txt", text_from(key, name, (name, 1, name, "Юра", WHOLE)).encode(encoding)
        )
        for name in ("Аня", "Вера")
    ]
    url = reverse("paper-upload", args=[ended_round.lesson_id])
    assert "2 games were added" in desk.post(url, {"file": files}, follow=True).text
    mixed = [SimpleUploadedFile(name, b"game,first") for name in ("a.csv", "b.csv")]
    assert "“a.csv” is not a file from home" in desk.post(url, {"file": mixed}).text


def test_an_invited_pupil_does_it_all_in_her_class_alone(teacher, ended_round):
    vera, lesson = Client(), ended_round.lesson
    User.objects.update(password="set")  # unlike the demo's guest
    account = {"username": "vera", "password1": "heaps of stones", "password2": "heaps of stones"}
    vera.post(reverse("welcome", args=[invite(teacher, lesson.school_class).token]), account)
    key = key_of(vera.get(reverse("round-page", args=[lesson.pk, ended_round.pk])))
    assert "1 game was added" in paste(
        vera, lesson, text_from(key, "Vera", ("a", 1, "Vera", "Yan", WHOLE))
    )
    group = {"groups": 1, f"group-{Pupil.objects.get(name='Yan').pk}": "club"}
    roster = reverse("class-pupils", args=[lesson.school_class_id])
    assert "The groups are saved" in vera.post(roster, group, follow=True).text
    assert "Not enough yet" in get(vera, lesson, by="group").text
    rule = vera.get(reverse("round-practice", args=[ended_round.pk]), {"leave": "a = b"})
    assert "never loses" in rule.text
    elsewhere = create_lesson(teacher.classes.create(name="8A"), "Other")
    assert preview(vera, elsewhere, text_from(key, "Vera")).status_code == 404


def test_whatever_a_whole_text_holds_the_preview_answers(desk, teacher, empty_lesson):
    key, rng = set_key(desk, teacher), Random(1)
    odd = [
        None,
        True,
        -1,
        0,
        2,
        10**30,
        1.5,
        "",
        " ",
        "\0",
        "#REF!",
        "=1+1",
        "x" * 500,
        "9 9",
        [],
        [[]],
        {},
    ]
    odd += ["9>", "1000000", "9>6{*2}", "0", "first", "(", "Ж" * 80]

    def spoilt(value):
        if rng.random() < 0.06:
            return rng.choice(odd)
        return [*map(spoilt, value)] if isinstance(value, list) else value

    def text(n):
        games = [[f"{n}a", 1, 0, 1, "9>6>1>0"], [f"{n}b", 2, -1, 0, "12>11"]]
        return wrapped(
            "Anna", spoilt([1, key, "d1", [f"Anna {n}", "Boris"], games, [[1, "9", "first", "6"]]])
        )

    for batch in range(6):
        assert "were added" in paste(
            desk, empty_lesson, " ".join(text(f"{batch}{n}") for n in range(60))
        )
    for route in "analytics", "lesson-questions", "lesson-games":
        assert get(desk, empty_lesson, route).status_code == 200
