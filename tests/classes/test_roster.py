import html
import re
from pathlib import Path

import pytest
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.classes.services.roster import merge_pupils
from experiments.joining.services import join
from experiments.lessons.services.steps import go_to
from experiments.models import Conjecture, Match, Move, Prediction, Pupil
from experiments.paper.services.uploads import import_file, undo_upload
from tests.classroom import add_pupil, lesson_records

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
GAMES = b"game,first,second,positions\nnim,Anya,Boris,2 > 0\nnim,Boris,Anna,1 > 0\n"


def preview(desk, school_class, **data):
    return desk.post(reverse("class-list-preview", args=[school_class.pk]), data).text


def boxes(page, ticked=True):
    found = re.findall(r'name="pupil" value="([^"]*)"( checked)?', page)
    return [html.unescape(value) for value, checked in found if bool(checked) is ticked]


def add(desk, school_class, values):
    return desk.post(reverse("class-list-add", args=[school_class.pk]), {"pupil": values})


def shown(school_class):
    return [str(pupil) for pupil in school_class.pupils.all()]


def act(desk, pupil, action, **data):
    url = reverse("class-pupil", args=[pupil.school_class_id, pupil.pk])
    return desk.post(url, {"action": action, **data})


def test_a_list_is_previewed_and_only_names_are_ever_kept(desk, school_class):
    session = dict(desk.session)
    file = SimpleUploadedFile("list.csv", (ROSTERS / "classroom.csv").read_bytes())
    page = preview(desk, school_class, file=file)
    assert "Row 3, <b>Points</b>" in page
    assert "example.org" not in page
    assert shown(school_class) == []

    add(desk, school_class, boxes(page))
    assert shown(school_class) == ["Anna Orlova", "Chen Wei", "Inés de la Cruz", "Jonas O'Neill"]
    assert dict(desk.session) == session
    assert "example.org" not in serializers.serialize("json", Pupil.objects.all())


def test_importing_or_sending_again_adds_nobody(desk, school_class):
    ticked = boxes(preview(desk, school_class, text="Имя;ID\nПётр;1\nСаша;2\nСаша;3"))
    add(desk, school_class, ticked)
    add(desk, school_class, ticked)
    assert shown(school_class) == ["Пётр", "Саша", "Саша (2)"]
    assert boxes(preview(desk, school_class, text="Имя;ID\nПЕТР;1\nСаша;2\nСаша;3")) == []
    assert boxes(preview(desk, school_class, text="Саша\nСаша (2)")) == []


def test_a_true_namesake_is_added_when_ticked(desk, school_class):
    page = preview(desk, school_class, text="Sasha\nSasha")
    add(desk, school_class, boxes(page) + boxes(page, ticked=False))
    add(desk, school_class, boxes(preview(desk, school_class, text="Sasha"), ticked=False))
    assert shown(school_class) == ["Sasha", "Sasha (2)", "Sasha (3)"]


def test_a_skipped_row_can_be_added_anyway(desk, school_class):
    page = preview(desk, school_class, text="Name\nNote")
    add(desk, school_class, boxes(page, ticked=False))
    assert shown(school_class) == ["Note"]


def test_the_teacher_picks_the_column(desk, school_class):
    page = preview(desk, school_class, text="Name,Called\nAnna Orlova,<b>Anya", names=1)
    assert boxes(page) == ["0:<b>Anya"]
    assert "<b>Anya" not in page


def test_a_list_that_is_too_long_adds_nobody(desk, school_class):
    response = add(desk, school_class, [f"0:Pupil {n}" for n in range(501)])
    assert "The class is full" in desk.get(response.url).text
    assert shown(school_class) == []


def test_rename_keep_out_and_readmit(desk, school_class):
    pupil = add_pupil(school_class, "Rude")
    assert "is required" in act(desk, pupil, "rename", name=" ").text
    act(desk, pupil, "rename", name="Anna")
    act(desk, pupil, "remove")
    assert list(school_class.pupils.values_list("name", "removed")) == [("Anna", True)]
    act(desk, pupil, "readmit")
    assert not school_class.pupils.get().removed


def test_merging_keeps_the_games_the_votes_and_the_newer_device(desk, empty_lesson, ended_round):
    import_file(empty_lesson, GAMES)
    old, new = join(empty_lesson, "Anna"), join(empty_lesson, "Anya")
    Prediction.objects.create(round=ended_round, pupil=old.pupil, choice="luck")
    act(desk, old.pupil, "merge", double=new.pupil_id)
    assert [(r.first, r.second) for r in lesson_records(empty_lesson)] == [
        *(("Anna", "Boris"), ("Boris", "Anna"))
    ]
    assert list(empty_lesson.attendances.values_list("pupil", "token")) == [
        (new.pupil_id, new.token)
    ]
    assert Prediction.objects.get().pupil == new.pupil
    assert shown(empty_lesson.school_class) == ["Anna", "Boris"]


def test_a_late_rule_does_not_push_out_a_timely_one_in_a_merge(school_class, ended_round):
    anna, anya = (add_pupil(school_class, name) for name in ("Anna", "Anya"))
    Conjecture.objects.create(round=ended_round, pupil=anna, text="Told", late=True)
    Conjecture.objects.create(round=ended_round, pupil=anya, text="Found")
    merge_pupils(anna, anya)
    assert [rule.text for rule in anna.conjectures.all()] == ["Told", "Found"]


def test_a_listed_pupil_who_was_merged_outlasts_the_upload(empty_lesson, ended_round):
    listed = add_pupil(empty_lesson.school_class, "Borya")
    import_file(empty_lesson, GAMES)
    merge_pupils(Pupil.objects.get(name="Boris"), listed)
    undo_upload(empty_lesson.uploads.get())
    assert shown(empty_lesson.school_class) == ["Boris"]


def test_a_game_in_play_goes_on_after_a_merge(desk, empty_lesson, ended_round):
    listed = add_pupil(empty_lesson.school_class, "Anna Orlova")
    anya, _boris = join(empty_lesson, "Anya"), join(empty_lesson, "Boris")
    go_to(empty_lesson, "play", ended_round)
    act(desk, listed, "merge", double=anya.pupil_id)
    match = Match.objects.get()
    assert match.in_play
    assert match.seats_of(anya)  # as a socket that was opened before the merge knows the pupil
    assert {match.first_name, match.second_name} == {"Anna Orlova", "Boris"}


def test_two_who_played_each_other_are_merged_only_on_request(desk, empty_lesson):
    import_file(empty_lesson, GAMES)
    anya, boris = Pupil.objects.get(name="Anya"), Pupil.objects.get(name="Boris")
    assert "played each other" in act(desk, anya, "merge", double=boris.pk).text
    assert Match.objects.count() == 2
    act(desk, anya, "merge", double=boris.pk, drop_mutual_games="on")
    assert [(r.first, r.second) for r in lesson_records(empty_lesson)] == [("Anya", "Anna")]


def test_doubts_stand_at_the_top_of_the_preview(desk, school_class):
    page = preview(desk, school_class, text="Ada;Moss\nBen;Reed")
    assert page.index("the columns were guessed") < page.index("Column of names")
    assert "Check the names" not in preview(desk, school_class, text="Ada Moss\nBen Reed")


def test_a_listed_name_that_is_like_a_pupils_is_added_only_when_ticked(desk, school_class):
    add_pupil(school_class, "Ada Moss")
    page = preview(desk, school_class, text="Moss Ada\nBen Moss")
    assert (boxes(page), boxes(page, ticked=False)) == (["0:Ben Moss"], ["0:Moss Ada"])
    assert boxes(preview(desk, school_class, text="Ada Moss\nAda")) == ["0:Ada"]


def test_importing_a_removed_pupil_offers_to_let_them_back_in(desk, school_class):
    pupil = add_pupil(school_class, "Ada")
    act(desk, pupil, "remove")
    assert f'name="readmit" value="{pupil.pk}"' in preview(desk, school_class, text="Ada")
    desk.post(reverse("class-list-add", args=[school_class.pk]), {"readmit": pupil.pk})
    assert not school_class.pupils.get().removed


def test_pupils_are_listed_as_in_a_dictionary(school_class):
    order = ["Eli", "Émile", "Eva", "Łucja", "Øy", "Pupil 2", "Pupil 10", "Ёж", "Ия", "Йо", "Юля"]
    for name in reversed(order):
        add_pupil(school_class, name)
    assert shown(school_class) == order


def test_no_two_pupils_show_alike(school_class):
    for name in ("Sasha (2)", "Sasha", "Sasha", "Sasha (3)", "S\u0430sh\u0430"):
        add_pupil(school_class, name)
    assert sorted(name.replace("\u0430", "a") for name in shown(school_class)) == [
        *("Sasha", "Sasha (2)", "Sasha (3)", "Sasha (3) (2)", "Sasha (4)")
    ]


@pytest.mark.parametrize(
    ("answer", "names"), [("merge", ["Anna"]), ("namesake", ["Anna", "Anna (2)"])]
)
@pytest.mark.parametrize("page", ["class list", "live"])
def test_a_rename_onto_a_name_in_use_asks(desk, empty_lesson, page, answer, names):
    school_class = empty_lesson.school_class
    add_pupil(school_class, "Anna")
    anya = join(empty_lesson, "Anya")
    if page == "live":
        url = reverse("lesson-pupil", args=[empty_lesson.pk, anya.pk])
        question = desk.post(url, {"do": "rename", "name": "anna"}).url
    else:
        question = act(desk, anya.pupil, "rename", name="anna").url
    assert "One pupil, or two?" in desk.get(question).text
    assert shown(school_class) == ["Anna", "Anya"]
    for _sent_again in range(2):
        back = desk.post(question, {"action": answer}).url
        assert back.startswith("/lessons/" if page == "live" else "/classes/")
        assert shown(school_class) == names


@pytest.mark.parametrize("kept", [1, 2])
def test_a_merge_drops_the_number(desk, school_class, kept):
    pupils = [add_pupil(school_class, name) for name in ("Sasha", "Sasha", "Alex")]
    for _sent_again in range(2):
        act(desk, pupils[kept], "merge", double=pupils[0].pk)
    assert shown(school_class) == ["Alex", "Sasha"]


def test_a_merge_locks_the_lesson_before_it_writes(empty_lesson, monkeypatch):
    one, other = (join(empty_lesson, name).pupil for name in ("Anna", "Anya"))
    locked = []
    monkeypatch.setattr(
        "experiments.classes.services.pupils.lock_lesson",
        lambda lesson: locked.append((lesson, lesson.attendances.count())),
    )
    merge_pupils(one, other)
    assert locked == [(empty_lesson, 2)]


def test_a_pupil_of_another_class_cannot_be_merged(desk, school_class):
    other = add_pupil(school_class.teacher.classes.create(name="9B"), "Anna")
    act(desk, add_pupil(school_class, "Anna"), "merge", double=other.pk)
    assert Pupil.objects.count() == 2


def test_deleting_a_pupil_leaves_nothing_of_them(desk, empty_lesson, phone):
    import_file(empty_lesson, GAMES)
    device = phone("Anya")
    act(desk, Pupil.objects.get(name="Anya"), "delete")
    assert shown(empty_lesson.school_class) == ["Anna", "Boris"]
    assert (Match.objects.count(), Move.objects.count()) == (1, 1)
    assert device.get(reverse("enter-game")).url == reverse("join")
