import json
import os
import shutil
import subprocess
import sys

import pytest
from babel.messages.catalog import Message

from nimclass import catalogues, i18n
from nimclass.cli import console
from nimclass.resources import PACKAGE_DIR

BRAZILIAN = """msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgctxt "menu"
msgid "Games"
msgstr "Jogos"

msgid "usage: "
msgstr "uso: "
"""
VISIT = """
import json
import django
django.setup()
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from nimclass import i18n
from nimclass.records.tables.writing import table_csv
from nimclass.report import numbers

call_command("migrate", verbosity=0)
client = Client()
client.force_login(User.objects.create_user("teacher"))
client.post(django.urls.reverse("set_language"), {"language": "pt-br"})
seen = {}
for path in ["/", "/plans/", "/plans/SLUG/", "/learn/joke/", "/games/", "/guide/"]:
    response = client.get(path)
    assert response.status_code == 200, path
    seen[path] = response.content.decode()
with i18n.language("pt-br"):
    seen["formats"] = [numbers.decimal(-1234.5, 1), numbers.listing("abc")]
    seen["csv"] = table_csv([["a", 0.5]]).decode("utf-8-sig")
print(json.dumps(seen))
"""


def edit_fixture(project, name, change):
    path = project / "fixtures" / name
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data)
    path.write_text(json.dumps(data), encoding="utf-8")


def test_a_third_language_needs_a_catalogue_and_no_code(tmp_path):
    for name in ("nimclass", "experiments", "templates", "fixtures"):
        shutil.copytree(PACKAGE_DIR.parent / name, tmp_path / name)
    folder = tmp_path / "nimclass" / "locale" / "pt_BR"
    catalogues.po_file(folder).parent.mkdir(parents=True)
    catalogues.po_file(folder).write_text(BRAZILIAN, encoding="utf-8")
    catalogues.update(
        folder, [Message("Games", context="menu"), Message("usage: "), Message("Account")]
    )
    edit_fixture(
        tmp_path, "plans/is-it-chance.json", lambda data: data["title"].update({"pt-br": "Aula um"})
    )
    edit_fixture(tmp_path, "methods.json", lambda data: data[0]["title"].update({"pt-br": "Piada"}))
    edit_fixture(tmp_path, "games.json", lambda data: data[0]["names"].update({"pt-br": "Divida"}))

    def python(code):
        variables = {
            "DJANGO_SETTINGS_MODULE": "nimclass.settings",
            "NIMCLASS_DATA_DIR": str(tmp_path),
            "DATABASE_URL": "",
            "LANGUAGE": "pt_BR.UTF-8",
        }
        command = [sys.executable, "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables).decode()

    seen = json.loads(python(VISIT.replace("SLUG", "is-it-chance")))

    home, plan_page = seen["/"], seen["/plans/is-it-chance/"]
    assert '<html lang="pt-br"' in home
    assert ">Jogos<" in home
    assert ">Account<" in home
    assert ">English</button>" in home
    assert ">Русский</button>" in home
    assert ">Português</button>" not in home
    assert "Aula um" in plan_page
    assert "Have someone read the rule aloud." in plan_page
    assert "Piada" in seen["/learn/joke/"]
    assert "A stick of chocolate" in seen["/learn/joke/"]
    assert "Divida" in seen["/games/"]
    assert "Twin heaps" in seen["/games/"]
    assert "img/guide/en/phone.png" in seen["/guide/"]
    assert seen["formats"] == ["−1.234,5", "a, b e c"]
    assert seen["csv"] == "a;0,5\r\n"
    assert python("from nimclass.cli import main; main(['--help'])").startswith("uso: ")


@pytest.mark.django_db
@pytest.mark.parametrize(("code", "other"), [("en", "Русский"), ("ru", "English")])
def test_the_guide_has_its_own_pictures_and_offers_the_other_language(client, code, other):
    page = client.get("/guide/", headers={"Accept-Language": code}).content.decode()
    assert f"img/guide/{code}/phone.png" in page
    assert f">{other}</button>" in page
    assert f'name="language" value="{code}"' not in page


@pytest.mark.parametrize(
    ("name", "code"),
    [("ru_RU.UTF-8", "ru"), ("ru:en", "ru"), ("RU-ru", "ru"), ("rue_UA", "en"), ("C", "en")],
)
def test_the_command_line_follows_the_locale(monkeypatch, name, code):
    monkeypatch.setenv("LANGUAGE", name)
    assert console.system_language() == code


@pytest.mark.parametrize(
    ("name", "code"), [("Russian_Russia.1251", "ru"), ("ru_RU", "ru"), ("Latin_World.1252", "en")]
)
def test_windows_names_its_language_in_english(monkeypatch, name, code):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    with monkeypatch.context() as windows:
        windows.setattr(console.sys, "platform", "win32")
        windows.setattr(console.locale, "setlocale", lambda category: name)
        found = console.system_language()
    assert found == code


def test_a_missing_text_falls_back_to_the_default_and_then_to_english():
    with i18n.language("ru"):
        assert i18n.translated({"en": "Nim", "ru": "Ним"}, "Own") == "Ним"
        assert i18n.translated({"en": "Nim", "ru": ""}) == "Nim"
        assert i18n.translated({"en": "My game"}, "Моя игра") == "Моя игра"
