"""Uploads and deletions are seen whole or not at all."""

from threading import Thread

import pytest
from django.db import connection
from django.urls import reverse

from experiments.classes.services.classes import delete_class
from experiments.classes.services.roster import delete_pupil
from experiments.errors import RefusedError
from experiments.lessons.services import lessons
from experiments.models import Lesson, Match, Move, Pupil, Round, SchoolClass
from experiments.paper.services import uploads
from experiments.paper.services.uploads import import_file, undo_upload
from experiments.play.services import move_log
from experiments.play.services.deleting import delete_lessons
from experiments.results.views import page as results
from experiments.simulation.services import rehearsal
from nimclass.rules import builtin_cards
from tests.classroom import lesson_records, pupil_client
from tests.paper.entering import WHOLE, games

GAMES = 6


def file_of(first="Anna"):
    """Every other game is of a round that the lesson lacks."""
    rows = [f"twin-heaps,{first},Boris {n},{WHOLE},{1 + n % 2},{n}" for n in range(GAMES)]
    return "\n".join(["game,first,second,positions,round,id", *rows]).encode()


class Killed(BaseException):
    pass


@pytest.fixture
def midway(monkeypatch):
    """`midway(action)` runs it once, when the next upload has been read but not yet stored."""

    def arrange(action):
        place = uploads.batches_of

        def interrupted(*arguments):
            monkeypatch.setattr(uploads, "batches_of", place)
            placed = place(*arguments)
            action()
            return placed

        monkeypatch.setattr(uploads, "batches_of", interrupted)

    return arrange


def stored():
    return [model.objects.count() for model in (SchoolClass, Lesson, Round, Pupil, Match, Move)]


def test_an_upload_that_is_cut_short_leaves_nothing(ended_round, monkeypatch):
    def kill(*_arguments):
        assert Match.objects.count() == GAMES
        raise Killed

    lesson, before = ended_round.lesson, stored()
    with monkeypatch.context() as patch:
        patch.setattr(move_log, "append_moves", kill)
        with pytest.raises(Killed):
            import_file(lesson, file_of())
    assert stored() == before
    assert import_file(lesson, file_of()).added == GAMES
    assert games(lesson) == [("Anna", f"Boris {n}", WHOLE, "second") for n in range(GAMES)]


def test_a_file_that_is_sent_twice_at_once_counts_once(ended_round, midway):
    midway(lambda: import_file(ended_round.lesson, file_of()))
    assert import_file(ended_round.lesson, file_of())[:3] == (0, 0, GAMES)
    assert stored() == [1, 1, 2, 1 + GAMES, GAMES, 4 * GAMES]


def test_a_copy_that_is_sent_at_the_same_time_counts_once(ended_round, midway):
    midway(lambda: import_file(ended_round.lesson, file_of().replace(b",id", b",number")))
    import_file(ended_round.lesson, file_of())
    assert len(lesson_records(ended_round.lesson)) == GAMES


def change_the_game(round_):
    round_.set_planned(round_.planned.with_game(builtin_cards()["take-five"], []))
    lessons.save_round(round_)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (change_the_game, "The lesson changed"),
        (lessons.delete_round, "The lesson changed"),
        (lambda round_: delete_lessons(Lesson.objects.filter(rounds=round_)), "The lesson changed"),
    ],
)
def test_an_upload_is_refused_whole_if_its_ground_moves(ended_round, midway, change, cause):
    midway(lambda: change(ended_round))
    with pytest.raises(RefusedError, match=cause):
        import_file(Lesson.objects.get(), file_of())
    assert not Match.objects.exists()
    assert not Pupil.objects.exists()
    assert SchoolClass.objects.count() == 1


def test_a_deleted_class_leaves_nothing(desk, lesson, pair):
    device = pupil_client(pair[0])
    pages = [reverse("lesson", args=[lesson.pk]), reverse("replay", args=[Match.objects.get().pk])]
    joining = f"/join/{lesson.code}/"
    assert [desk.get(page).status_code for page in [*pages, joining]] == [200, 200, 200]
    delete_class(lesson.school_class)
    assert [desk.get(page).status_code for page in [*pages, joining]] == [404, 404, 404]
    assert device.get(reverse("play")).status_code == 302
    assert stored() == [0] * 6


@pytest.mark.parametrize(
    ("delete", "pupils_left"),
    [
        (lambda lesson: undo_upload(lesson.uploads.get()), 0),
        (lambda _lesson: delete_pupil(Pupil.objects.get(name="Anna")), GAMES),
        (lambda lesson: delete_lessons(Lesson.objects.filter(pk=lesson.pk)), 1 + GAMES),
    ],
)
def test_deleted_games_leave_no_move(empty_lesson, delete, pupils_left):
    school_class = empty_lesson.school_class
    import_file(empty_lesson, file_of())
    delete(empty_lesson)
    assert not Match.objects.exists()
    assert (Move.objects.count(), Pupil.objects.count()) == (0, pupils_left)
    assert list(SchoolClass.objects.all()) == [school_class]


def test_a_deletion_that_is_cut_short_deletes_nothing(empty_lesson, monkeypatch):
    def kill(_school_class):
        assert not Match.objects.exists()
        raise Killed

    import_file(empty_lesson, file_of())
    before = stored()
    monkeypatch.setattr(SchoolClass, "delete", kill)
    with pytest.raises(Killed):
        delete_class(empty_lesson.school_class)
    assert stored() == before


def test_a_rehearsal_that_is_cut_short_leaves_the_last_one(desk, teacher, lesson, monkeypatch):
    def refuse(*_arguments):
        raise RefusedError("No pupils came.")

    monkeypatch.setattr(rehearsal, "PUPILS", 2)
    address = reverse("lesson-rehearse", args=[lesson.pk])
    desk.post(address, {"model": "typical"})
    before = list(SchoolClass.objects.order_by("id"))
    monkeypatch.setattr(rehearsal, "seat_pupils", refuse)
    desk.post(address, {"model": "typical"})
    assert [each.teacher for each in before] == [teacher, teacher]
    assert list(SchoolClass.objects.order_by("id")) == before


@pytest.mark.django_db(transaction=True)
def test_an_export_does_not_see_an_upload_that_lands_while_it_reads(desk, ended_round, monkeypatch):
    lesson, rounds_of = ended_round.lesson, results.rounds_of

    def upload():
        import_file(lesson, file_of())
        connection.close()

    def upload_after_reading(lessons):
        rounds = rounds_of(lessons)
        (other := Thread(target=upload)).start()
        other.join()
        return rounds

    monkeypatch.setattr(results, "rounds_of", upload_after_reading)
    export = desk.get(reverse("analytics-export", args=[lesson.pk])).text
    assert len(export.splitlines()) == 1
    assert len(games(lesson)) == GAMES
