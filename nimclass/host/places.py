"""Where the data folder is, unless the host has named one.

The Microsoft Store's Python redirects what it writes in AppData to a private folder, which is
deleted along with it. So on Windows the data is kept beside AppData, whichever Python runs.
"""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from nimclass.host import checkpoints

DATABASE = "nimclass.sqlite3"
PRIVATE_FOLDERS = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/nimclass"


def default_folder() -> Path:
    """Data that has not been moved yet is used where it is."""
    return next(filter(Path.exists, [_safe_folder(), *_unsafe_folders()]), _safe_folder())


def move_to_safety() -> Iterator[tuple[Path, Path]]:
    """Renames each folder, which a kill cannot cut in half. Yields its old and its new place."""
    safe, folders = _safe_folder(), _unsafe_folders()
    if folders and (_usual_folder() / DATABASE).exists():
        # Redirection may have put the log in another folder than its database.
        checkpoints.empty_log(_usual_folder() / DATABASE)
    # The one in use goes last, so that no other can take its name.
    for folder in reversed(folders):
        others = (safe.with_name(f"{safe.name}-{number}") for number in count(2))
        is_in_use = folder == default_folder()
        place = safe if is_in_use else next(each for each in others if not each.exists())
        yield folder, folder.rename(place)


def _usual_folder() -> Path:
    return user_data_path("nimclass", appauthor=False)


def _safe_folder() -> Path:
    return Path.home() / "nimclass-data" if sys.platform == "win32" else _usual_folder()


def _unsafe_folders() -> list[Path]:
    """First the store that this Python has been using, then the last that was used."""
    if sys.platform != "win32":
        return []
    own = (_usual_folder() / DATABASE).resolve().parent
    found = {own, *(each.resolve() for each in _usual_folder().parent.glob(PRIVATE_FOLDERS))}

    def rank(folder: Path) -> tuple[bool, bool, float]:
        used = max((file.stat().st_mtime for file in folder.glob(f"{DATABASE}*")), default=0)
        return (folder / DATABASE).exists(), folder == own, used

    return sorted(filter(Path.is_dir, found), key=rank, reverse=True)
