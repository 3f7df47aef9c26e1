import html
import re
from pathlib import Path

from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from experiments.models import Match, Move, Prediction, Pupil
from experiments.selectors.records import lesson_records
from experiments.services.joining import join
from experiments.services.paper import import_file
from experiments.services.pupils import add_pupil
from experiments.services.steps import go_to

ROSTERS = Path(__file__).parents[2] / "data" / "rosters"
GAMES = b"game,first,second,positions\nnim,Anya,Boris,2 > 0\nnim,Boris,Anna,1 > 0\n"


def preview(client, school_class, **data):
    return client.post(reverse("class-list-preview", args=[school_class.pk]), data).text


def boxes(page, ticked=True):
    found = re.findall(r'name="pupil" value="([^"]*)"( checked)?', page)
    return [html.unescape(value) for value, checked in found if bool(checked) is ticked]


def add(client, school_class, values):
    return client.post(reverse("class-list-add", args=[school_class.pk]), {"pupil": values})


def shown(school_class):
    return [str(pupil) for pupil in school_class.pupils.all()]


def act(client, pupil, action, **data):
    url = reverse("class-pupil", args=[pupil.school_class_id, pupil.pk])
    return client.post(url, {"action": action, **data})


def test_a_list_is_previewed_and_only_names_are_ever_kept(client, school_class):
    session = dict(client.session)
    file = SimpleUploadedFile("list.csv", (ROSTERS / "classroom.csv").read_bytes())
    page = preview(client, school_class, file=file)
    assert "Row 3, <b>Points</b>" in page
    assert "example.org" not in page
    assert shown(school_class) == []

    add(client, school_class, boxes(page))
    assert shown(school_class) == ["Anna Orlova", "Chen Wei", "Inés de la Cruz", "Jonas O'Neill"]
    assert dict(client.session) == session
    assert "example.org" not in serializers.serialize("json", Pupil.objects.all())


def test_importing_or_sending_again_adds_nobody(client, school_class):
    ticked = boxes(preview(client, school_class, text="Имя;ID\nПётр;1\nСаша;2\nСаша;3"))
    add(client, school_class, ticked)
    add(client, school_class, ticked)
    assert shown(school_class) == ["Пётр", "Саша", "Саша (2)"]
    assert boxes(preview(client, school_class, text="Имя;ID\nПЕТР;1\nСаша;2\nСаша;3")) == []
    assert boxes(preview(client, school_class, text="Саша\nСаша (2)")) == []


def test_a_true_namesake_is_added_when_ticked(client, school_class):
    page = preview(client, school_class, text="Sasha\nSasha")
    add(client, school_class, boxes(page) + boxes(page, ticked=False))
    add(client, school_class, boxes(preview(client, school_class, text="Sasha"), ticked=False))
    assert shown(school_class) == ["Sasha", "Sasha (2)", "Sasha (3)"]


def test_a_skipped_row_can_be_added_anyway(client, school_class):
    page = preview(client, school_class, text="Name\nNote")
    add(client, school_class, boxes(page, ticked=False))
    assert shown(school_class) == ["Note"]


def test_the_teacher_picks_the_column(client, school_class):
    page = preview(client, school_class, text="Name,Called\nAnna Orlova,<b>Anya", names=1)
    assert boxes(page) == ["0:<b>Anya"]
    assert "<b>Anya" not in page


def test_a_list_that_is_too_long_adds_nobody(client, school_class):
    response = add(client, school_class, [f"0:Pupil {n}" for n in range(501)])
    assert "The class is full" in client.get(response.url).text
    assert shown(school_class) == []


def test_rename_keep_out_and_readmit(client, school_class):
    pupil = add_pupil(school_class, "Rude")
    assert "is required" in act(client, pupil, "rename", name=" ").text
    act(client, pupil, "rename", name="Anna")
    act(client, pupil, "remove")
    assert list(school_class.pupils.values_list("name", "removed")) == [("Anna", True)]
    act(client, pupil, "readmit")
    assert not school_class.pupils.get().removed


def test_merging_keeps_the_games_the_votes_and_the_newer_device(client, lesson, round_):
    import_file(lesson, GAMES)
    old, new = join(lesson, "Anna"), join(lesson, "Anya")
    Prediction.objects.create(round=round_, pupil=old.pupil, choice="luck")
    act(client, old.pupil, "merge", double=new.pupil_id)
    assert [(r.first, r.second) for r in lesson_records(lesson)] == [
        *(("Anna", "Boris"), ("Boris", "Anna"))
    ]
    assert list(lesson.attendances.values_list("pupil", "token")) == [(new.pupil_id, new.token)]
    assert Prediction.objects.get().pupil == new.pupil
    assert shown(lesson.school_class) == ["Anna", "Boris"]


def test_a_game_in_play_goes_on_after_a_merge(client, lesson, round_):
    listed = add_pupil(lesson.school_class, "Anna Orlova")
    anya, _boris = join(lesson, "Anya"), join(lesson, "Boris")
    go_to(lesson, "play", round_)
    act(client, listed, "merge", double=anya.pupil_id)
    match = Match.objects.get()
    assert match.in_play
    assert match.seats_of(anya)  # as a socket that was opened before the merge knows the pupil
    assert {match.first_name, match.second_name} == {"Anna Orlova", "Boris"}


def test_two_who_played_each_other_are_merged_only_on_request(client, lesson):
    import_file(lesson, GAMES)
    anya, boris = Pupil.objects.get(name="Anya"), Pupil.objects.get(name="Boris")
    assert "played each other" in act(client, anya, "merge", double=boris.pk).text
    assert Match.objects.count() == 2
    act(client, anya, "merge", double=boris.pk, drop_mutual_games="on")
    assert [(r.first, r.second) for r in lesson_records(lesson)] == [("Anya", "Anna")]


def test_a_pupil_of_another_class_cannot_be_merged(client, school_class):
    other = add_pupil(school_class.teacher.classes.create(name="9B"), "Anna")
    act(client, add_pupil(school_class, "Anna"), "merge", double=other.pk)
    assert Pupil.objects.count() == 2


def test_deleting_a_pupil_leaves_nothing_of_them(client, lesson, phone):
    import_file(lesson, GAMES)
    device = phone("Anya")
    act(client, Pupil.objects.get(name="Anya"), "delete")
    assert shown(lesson.school_class) == ["Anna", "Boris"]
    assert (Match.objects.count(), Move.objects.count()) == (1, 1)
    assert device.get(reverse("enter-game")).url == reverse("join")
