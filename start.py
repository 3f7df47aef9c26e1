#!/usr/bin/env python3
"""Set nimclass up in .venv on first use, then run it. Needs only Python's standard library.

python start.py            serve lessons
python start.py test       run the tests; further arguments go to pytest
python start.py ANYTHING   the same as `nimclass ANYTHING`
"""

# An old Python must be able to read this file, so that it can say what is wrong.
from __future__ import annotations

import hashlib
import locale
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
# Lists what has been installed, so that later runs need neither pip nor the internet.
INSTALLED = VENV / "nimclass-installed.txt"
NEEDED_PYTHON = (3, 11)
HAS_PIP = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"

TOO_OLD = (
    "nimclass needs Python 3.11 or newer. Get it from python.org.",
    "Для nimclass нужен Python 3.11 или новее. Его можно скачать на python.org.",
)
INSTALLING = (
    "Installing what nimclass needs. This takes a few minutes and the internet, only this once.",
    "Идёт установка nimclass. Это займёт несколько минут; интернет нужен только в этот раз.",
)
NO_VENV = (
    "Cannot make the folder .venv here. Check that you may write to this folder. "
    "On Debian or Ubuntu, run: sudo apt install python3-venv",
    "Не удалось создать здесь папку .venv. Проверьте, что в эту папку можно записывать. "
    "В Debian или Ubuntu выполните: sudo apt install python3-venv",
)
NOT_INSTALLED = (
    "The installation failed; the reason is above. Check the internet connection and try again.",
    "Установка не удалась, причина указана выше. Проверьте интернет и запустите команду снова.",
)


def in_users_language(texts: tuple[str, str]) -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), locale.setlocale(locale.LC_CTYPE))
    return texts[name.lower().startswith("ru")]


def requirements(extras: list[str]) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(name for extra in extras for name in optional[extra])]


def succeeds(*command: str | Path) -> bool:
    """Standard output is left to nimclass, where it may have to hold JSON alone."""
    try:
        return subprocess.call([str(part) for part in command], stdout=sys.stderr) == 0
    except OSError:
        return False


def make_venv() -> None:
    INSTALLED.unlink(missing_ok=True)
    # A developer's own environment may lack only pip, and is not to be wiped for that.
    if succeeds(PYTHON, "-m", "ensurepip"):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(in_users_language(NO_VENV))


def install(wanted: list[str]) -> None:
    pins = hashlib.sha256(CONSTRAINTS.read_bytes()).hexdigest()
    # The check fails if the Python that made the folder has been removed or upgraded since.
    usable = succeeds(PYTHON, "-c", HAS_PIP)
    known = usable and INSTALLED.exists()
    installed = INSTALLED.read_text(encoding="utf-8").splitlines() if known else []
    if pins not in installed:
        installed = [pins]
    if set(wanted) <= set(installed):
        return
    print(in_users_language(INSTALLING), file=sys.stderr, flush=True)
    if not usable:
        make_venv()
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(PYTHON, *pip, "--constraint", CONSTRAINTS, *wanted):
        sys.exit(in_users_language(NOT_INSTALLED))
    INSTALLED.write_text("\n".join(sorted({*installed, *wanted})), encoding="utf-8")


def hand_over(arguments: list[str]) -> int:
    # The code runs from this folder and is never installed, so the folder can be moved or updated.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # The child has had the same Ctrl+C, and is stopping.
            continue


def main(arguments: list[str]) -> int:
    if sys.version_info < NEEDED_PYTHON:
        sys.exit(in_users_language(TOO_OLD))
    extras = ["postgres"] if os.environ.get("DATABASE_URL") else []
    if arguments[:1] == ["test"]:
        install(requirements([*extras, "test"]))
        os.chdir(ROOT)
        return hand_over(["pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]])
    install(requirements(extras))
    return hand_over(["nimclass", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
