import threading
from concurrent.futures import wait
from datetime import datetime, timedelta

import pytest
from django.apps import apps
from django.db.models.sql import DeleteQuery
from django.urls import reverse

from experiments.accounts.services import invite
from experiments.models import Match, Pupil, SavedSet, SchoolClass
from experiments.problems.services import create_set
from experiments.web import backing_up
from nimclass.errors import NimclassError
from nimclass.host import archive, retention
from nimclass.host.datadir import BACKUP_TIME
from nimclass.problems import Problem, ProblemSet
from nimclass.rules import builtin_cards
from tests.classroom import match_of, play_out
from tests.threads import PATIENCE_SECONDS

NOON = datetime.now().replace(hour=12, minute=0)


def occasions(folder):
    return [each.occasion for each in folder.backups()]


def newest_holds(folder, rows):
    with archive.opened(folder.backups()[0].path) as backup:
        return list(rows.using(backup.alias))


def plant(folder, occasion, suffix=".zip", **ago):
    folder.backups_folder.mkdir(exist_ok=True)
    path = folder.backups_folder / f"{NOON - timedelta(**ago):{BACKUP_TIME}}-{occasion}{suffix}"
    path.touch()
    return path


def test_a_finished_lesson_is_saved(desk, lesson, pair, folder):
    match = play_out(match_of(pair[0]))
    desk.post(reverse("lesson-command", args=[lesson.pk]), {"do": "close"})
    assert occasions(folder) == ["after-lesson"]
    assert newest_holds(folder, Match.objects.filter(status="finished")) == [match]


def test_a_lesson_that_is_left_unfinished_is_saved_once(pair, folder):
    backing_up.back_up_if_due()
    match = play_out(match_of(pair[0]))
    for _look in range(2):
        backing_up.back_up_if_due()
    assert occasions(folder) == ["played", "daily"]
    assert newest_holds(folder, Match.objects.filter(status="finished")) == [match]


def test_a_deletion_does_not_wait_for_its_backup_yet_is_not_in_it(
    desk, lesson, pair, folder, monkeypatch
):
    deleted, save = threading.Event(), archive.save
    monkeypatch.setattr(archive, "save", lambda path: deleted.wait(PATIENCE_SECONDS) and save(path))
    monkeypatch.setattr(backing_up, "WAIT_SECONDS", 0)
    desk.post(reverse("class-delete", args=[lesson.school_class_id]))
    assert (SchoolClass.objects.count(), folder.backups()) == (0, [])
    deleted.set()
    wait(backing_up.unfinished.copy())
    assert occasions(folder) == ["before-deletion"]
    assert len(newest_holds(folder, Pupil.objects)) == 2
    assert len(newest_holds(folder, Match.objects)) == 1


def test_a_merge_is_saved_from_before_its_first_change(desk, lesson, pair, folder):
    other = lesson.school_class.pupils.create(name="Anya")
    before = list(Pupil.objects.values())
    ids = [lesson.school_class_id, pair[0].pupil_id, other.pk]
    desk.post(reverse("class-same-name", args=ids), {"action": "merge"})
    assert Pupil.objects.count() == 2
    assert newest_holds(folder, Pupil.objects.values()) == before


def test_a_problem_is_saved_before_it_leaves_its_set(desk, teacher, folder):
    saved = create_set(teacher, ProblemSet("Mine", "", (Problem(builtin_cards()["nim"]),)))
    key = saved.set_json["problems"][0]["id"]
    seen = desk.get(reverse("problem-set", args=[saved.pk])).context["problems"][0][-1]
    desk.post(reverse("problem-arrange", args=[saved.pk, key]), {"action": "remove", "seen": seen})
    assert SavedSet.objects.get().set_json["problems"] == []
    assert newest_holds(folder, SavedSet.objects)[0].set_json == saved.set_json


def test_a_deletion_from_any_table_of_work_is_noticed():
    missed = {
        model.__name__
        for model in apps.get_app_config("experiments").get_models()
        if not backing_up.DELETION.match(str(DeleteQuery(model)))
    }
    assert missed == {"Receipt", "FailedAttempt", "Invitation", "Share"}


def test_other_forms_make_no_backup(desk, teacher, folder):
    desk.post(reverse("invitation-withdraw", args=[invite(teacher).pk]))
    desk.post(reverse("sign-out"))
    assert folder.backups() == []


def test_the_teacher_hears_of_a_backup_that_failed(desk, school_class, folder):
    folder.backups_folder.touch()
    page = desk.post(reverse("class-delete", args=[school_class.pk]), follow=True)
    assert "its automatic backup failed" in page.text


def test_the_dialog_says_when_the_name_leaves_the_backups(desk, lesson, pair):
    page = desk.get(reverse("class-pupil", args=[lesson.school_class_id, pair[0].pupil_id]))
    day = datetime.now() + timedelta(days=30)
    assert f"marks? A copy stays in the automatic backups for up to 30 days, until {day.day} " in (
        page.text
    )


@pytest.mark.parametrize("occasion", ["before-deletion", "before-restore"])
def test_many_in_a_row_push_out_neither_their_first_nor_earlier_days(folder, occasion):
    days = [plant(folder, "daily", days=age) for age in range(1, 20)]
    lesson, earlier = plant(folder, "after-lesson", hours=2), plant(folder, occasion, hours=1)
    burst = [plant(folder, occasion, seconds=10 * age) for age in range(60)]
    retention.thin_out(folder)
    kept = [each.path for each in folder.backups()]
    assert kept == [*burst[: retention.NEWEST], burst[-1], earlier, lesson, *days[:6]]


def test_old_ones_expire_but_only_once_there_is_a_sound_new_one(teacher, folder, monkeypatch):
    old = [
        plant(folder, occasion, days=31)
        for occasion in ("daily", "before-upgrade", "before-restore", "uploaded")
    ]
    old += [plant(folder, "damaged", end, days=31) for end in (".sqlite3", ".sqlite3-wal")]
    recent, copied_in = plant(folder, "before-upgrade", days=29), folder.backups_folder / "my.zip"
    copied_in.touch()

    def fail(path):
        raise NimclassError("damaged")

    with monkeypatch.context() as patch:
        patch.setattr(archive, "save", fail)
        backing_up.back_up_if_due()
    assert all(path.exists() for path in old)

    backing_up.back_up_if_due()
    today = folder.backups()[0].path
    assert set(folder.backups_folder.iterdir()) == {today, recent, copied_in}


def test_an_empty_store_is_not_saved_and_expires_nothing(folder):
    old = plant(folder, "daily", days=90)
    backing_up.back_up_if_due()
    assert list(folder.backups_folder.iterdir()) == [old]
