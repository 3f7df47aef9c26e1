"""Windows' folders, laid out on any system."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from nimclass.host import places

STORE_PYTHON = "Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/nimclass"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(places, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(places, "_usual_folder", lambda: tmp_path / "AppData/Local/nimclass")
    return tmp_path


def keep(home, python, used=1):
    """A data folder of that Store's Python, or of any other for an empty string."""
    folder = home / "AppData/Local" / (STORE_PYTHON.format(python) if python else "nimclass")
    (folder / "backups").mkdir(parents=True)
    (folder / "backups/kept.zip").write_text(python)
    (folder / places.DATABASE).touch()
    os.utime(folder / places.DATABASE, (used, used))
    return folder


def moved(home):
    assert not list((home / "AppData").rglob("kept.zip"))
    return {each.parents[1].name: each.read_text() for each in home.glob("*/backups/kept.zip")}


def test_new_data_is_kept_out_of_appdata(home):
    assert list(places.move_to_safety()) == []
    assert places.default_folder() == home / "nimclass-data"


@pytest.mark.parametrize("python", ["", "3.12"])
def test_data_is_used_where_it_is_until_it_is_moved(home, python):
    old = keep(home, python)
    assert places.default_folder() == old
    assert list(places.move_to_safety()) == [(old, home / "nimclass-data")]
    assert places.default_folder() == home / "nimclass-data"
    assert moved(home) == {"nimclass-data": python}


@pytest.mark.parametrize("killed_after", [0, 1, 2])
def test_the_store_in_use_stays_so_and_the_others_are_kept_apart(home, killed_after):
    for python, used in (("3.11", 2), ("3.12", 3), ("", 1)):
        keep(home, python, used)
    moving = places.move_to_safety()
    for _folder in range(killed_after):
        next(moving)
    assert (places.default_folder() / "backups/kept.zip").read_text() == ""
    list(places.move_to_safety())
    assert moved(home) == {
        "nimclass-data": "",
        "nimclass-data-2": "3.11",
        "nimclass-data-3": "3.12",
    }


def test_nothing_is_moved_over_data_that_is_safe(home):
    keep(home, "3.11")
    list(places.move_to_safety())
    keep(home, "3.12")
    list(places.move_to_safety())
    assert moved(home) == {"nimclass-data": "3.11", "nimclass-data-2": "3.12"}
