import re
import tomllib

import pytest

import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The modules that start.py runs, in place of running them. `failing` ones fail."""

    class Commands(list):
        failing = None

    ran = Commands()
    venv = tmp_path / ".venv"

    def succeeds(python, flag, module, *arguments):
        if flag == "-c" or module == "ensurepip":
            return venv.exists()
        ran.append(module)
        venv.mkdir(exist_ok=True)
        return module != ran.failing

    (tmp_path / "constraints.txt").write_text("django==5.2.1")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(start, "succeeds", succeeds)
    monkeypatch.setattr(start, "INSTALLED", venv / "installed.txt")
    monkeypatch.setattr(start, "CONSTRAINTS", tmp_path / "constraints.txt")
    return ran


def test_only_something_new_needs_the_internet(commands):
    start.install(["Django"])
    start.install(["Django"])
    assert commands == ["venv", "pip"]
    start.install(["Django", "pytest"])
    start.install(["Django"])
    assert commands == ["venv", "pip", "pip"]
    start.CONSTRAINTS.write_text("django==5.2.2")
    start.install(["Django"])
    assert commands == ["venv", "pip", "pip", "pip"]


def test_a_failed_installation_is_explained_and_tried_again(commands):
    commands.failing = "pip"
    with pytest.raises(SystemExit, match="Check the internet"):
        start.install(["Django"])
    commands.failing = None
    start.install(["Django"])
    assert commands == ["venv", "pip", "pip"]


def test_every_dependency_is_pinned():
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower()

    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = start.requirements(list(project["optional-dependencies"]))
    pins = [line for line in start.CONSTRAINTS.read_text().splitlines() if "==" in line]
    assert set(map(name, needed)) <= set(map(name, pins))
