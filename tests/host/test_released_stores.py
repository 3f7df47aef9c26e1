"""Every store that a released version wrote must open whole.

Each is a backup of a simulated lesson in mid-round, with its row counts and records beside it.
Never change one: when the format changes, add another.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.urls import reverse

from experiments.models import (
    Answer,
    Attendance,
    Game,
    Lesson,
    Match,
    Move,
    Pupil,
    SchoolClass,
    Upload,
)
from experiments.models.classes import UNKNOWN_NAME
from experiments.play.services.moves import MoveRequest, Result, play_moves
from nimclass.host import archive, store
from nimclass.host.datadir import DataDir
from nimclass.records import record_rows
from tests.classroom import lesson_records

STORES = Path(__file__).parent.parent / "data" / "stores"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("version", ["1.0.0", "1.1.0", "1.2.0", "1.3.0"])
def test_a_released_store_opens_whole(version, client, settings, tmp_path):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    expected = json.loads((STORES / f"{version}.json").read_text(encoding="utf-8"))
    with archive.opened(STORES / f"{version}.zip") as backup:
        store.replace_with(backup, DataDir(tmp_path))

    counts = {label: apps.get_model(label).objects.count() for label in expected["rows"]}
    assert counts == expected["rows"]
    assert Move.objects.filter(retracted=True).count() == 1
    assert set(Upload.objects.get().matches.all()) == set(Match.objects.filter(source="file"))
    lesson = Lesson.objects.get()
    variants = [pupil.variant for pupil in lesson.school_class.pupils.order_by("id")]
    assert {*map(tuple, Pupil.objects.values_list("former_names", flat=True))} == {(UNKNOWN_NAME,)}
    assert variants == list(range(1, len(variants) + 1))
    assert [each.is_right for each in Answer.objects.order_by("id")] == expected.get("marks", [])
    header, *rows = record_rows(lesson_records(lesson))
    for row, record in zip(rows, expected["records"], strict=True):
        assert dict(zip(header, row, strict=True)).items() >= record.items()

    client.post(reverse("sign-in"), {"username": "Учитель", "password": "three heaps of stones"})
    for page, text in (
        (reverse("lesson", args=[lesson.pk]), "Sample lesson"),
        (reverse("game", args=[Game.objects.get().slug]), "Одна или две"),
        (reverse("plans"), "Sample plan"),
    ):
        assert text in client.get(page).text

    match = Match.objects.filter(status=Match.Status.PLAYING, source=Match.Source.LIVE).first()
    mover = Attendance.objects.get(pupil=match.pupil_id_at(match.turn))
    *others, largest = sorted(match.heaps)
    [outcome] = play_moves([MoveRequest(mover, match.pk, match.version, [*others, largest - 1])])
    assert outcome.result is Result.SAVED


@pytest.mark.django_db(transaction=True)
def test_a_class_with_no_teacher_goes_and_every_pupil_gets_a_device(tmp_path):
    """Release 1.2.0 could leave such a class behind, and 1.0.0 stored no devices."""
    with ZipFile(STORES / "1.2.0.zip") as packed:
        database = packed.extract(archive.MEMBER, tmp_path)
    with closing(sqlite3.connect(database)) as old:
        old.executescript(
            """
            INSERT INTO experiments_schoolclass
                (id, name, simulated, purpose, model_class, created_at)
                VALUES (99, '', TRUE, 'discarded', '', '2026-12-01');
            INSERT INTO experiments_pupil
                (school_class_id, name, key, sort_key, namesake, variant, removed, self_named)
                VALUES (99, 'Deleted', 'deleted', 'deleted', 1, 1, FALSE, FALSE);
            UPDATE experiments_attendance SET host_id = NULL, device = '';
            UPDATE experiments_attendance SET device = 'known' WHERE number = 1;
            UPDATE experiments_attendance SET host_id = id - 1 WHERE number = 3;
            """
        )
    with ZipFile(tmp_path / "old.zip", "w") as packed:
        packed.write(database, archive.MEMBER)

    with archive.opened(tmp_path / "old.zip") as backup:
        store.replace_with(backup, DataDir(tmp_path))

    assert (SchoolClass.objects.count(), Pupil.objects.count(), Match.objects.count()) == (1, 5, 30)
    known, host, guest, *others = Attendance.objects.values_list("device", flat=True)
    assert (known, host) == ("known", guest)
    assert len({"", known, host, *others}) == 5
