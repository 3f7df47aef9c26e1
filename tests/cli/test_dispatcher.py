import json

import pytest

from benchmarks.installation import ROOT, Installation
from nimclass import __version__
from nimclass.cli import COMMANDS, main


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


def run(*arguments):
    try:
        return main(arguments)
    except SystemExit as stop:
        return stop.code


def test_help_lists_every_command(capsys):
    assert run("--help") == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line}
    assert listed >= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_russian(capsys, command):
    assert run(command, "--help", "--language", "ru") == 0
    assert capsys.readouterr().out.startswith(f"использование: nimclass {command}")


def test_the_version(capsys):
    assert run("--version") == 0
    assert capsys.readouterr().out == f"nimclass {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play"], "There is no command “play”"),
        (["--port", "70000"], "--port takes a number from 0 to 65535"),
        (["serve", "--workers", "0"], "--workers takes a number from 1"),
        (["serve", "--port", "many"], "invalid int value"),
        (["--language", "ru", "backup"], "не хватает аргументов: FILE"),
    ],
)
def test_bad_input_exits_2_with_a_message(capsys, arguments, message):
    assert run(*arguments) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert output.out == ""


def test_the_language_comes_from_the_system_and_survives_any_code_page(tmp_path):
    variables = {"LANGUAGE": "", "LC_ALL": "ru_RU.UTF-8", "PYTHONIOENCODING": "ascii"}
    assert "Команды «play» нет" in Installation(tmp_path, **variables).run("play").stderr


def test_manage_py_solves_too_and_needs_no_data_folder_django_or_pandas(tmp_path):
    installation = Installation(tmp_path / "data")
    result = installation.python("-X", "importtime", ROOT / "manage.py", "solve", "nim", "--json")
    assert json.loads(result.stdout)["winner"] == "first"
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "nimclass.solver" in imported
    assert not imported & {"django", "pandas", "scipy"}
    assert not installation.folder.exists()
