import gettext
import re

import pytest

from nimclass import catalogues
from nimclass.catalogues import forms, is_translated, key_of, load, messages_in, parts

each_part = pytest.mark.parametrize("part", parts(), ids=lambda part: part.name)

TEMPLATE = """{% load i18n %}
      <h1>{% translate "Heap" %}</h1>
   <p>{% blocktranslate trimmed count n=stones %}
        {{ n }} stone
      {% plural %}
        {{ n }} stones
      {% endblocktranslate %}</p>
 {% translate "Move" context "verb" %} it's {% include "x.html" with label=_("Take") %}
"""
MODULE = """
TITLE = gettext_lazy("Lazy")
LATER = gettext_noop("Later")
print(_("Two " "lines"), pgettext_lazy("noun", "Move"), ngettext_lazy("game", "games", "n"))
"""


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[.\d]*[a-z]|%%|%[sd]", text))


def make_part(project, name, source, text):
    (project / source).write_text(text, encoding="utf-8")
    part = project / name
    part.mkdir()
    (part / "sources.txt").write_text(source, encoding="utf-8")
    return part


def translate(part, project, russian):
    messages = catalogues.update(part, [], project)
    for message in messages:
        message.string = russian.get(forms(message.id)[0], "")
    catalogues.save(part, messages)


def test_every_message_of_every_source_has_russian():
    russian = {
        (forms(message.id), message.context)
        for part in parts()
        for message in load(part).values()
        if is_translated(message)
    }
    russian |= {(english[:1], context) for english, context in russian}
    missing = [
        (source.name, message.id)
        for pattern in ("nimclass/**/*.py", "experiments/**/*.py", "templates/**/*.*")
        for source in catalogues.PROJECT.glob(pattern)
        for message in messages_in(source)
        if (forms(message.id), message.context) not in russian
    ]
    assert russian
    assert missing == []


@each_part
def test_russian_has_the_placeholders_of_the_english(part):
    assert [
        message.id
        for message in load(part).values()
        for russian in forms(message.string)
        if placeholders(russian) != placeholders(forms(message.id)[-1])
    ] == []


@each_part
def test_the_compiled_catalogue_is_up_to_date(part):
    mo = catalogues.po_file(part).with_suffix(".mo")
    assert mo.read_bytes() == catalogues.compiled(load(part).values())


def test_parts_agree_on_the_messages_that_they_share():
    assert catalogues.disagreements(parts()) == {}


@pytest.mark.parametrize(
    ("name", "text", "keys"),
    [
        (
            "page.html",
            TEMPLATE,
            {("Heap", ""), ("%(n)s stone", ""), ("Move", "verb"), ("Take", "")},
        ),
        (
            "code.py",
            MODULE,
            {("Lazy", ""), ("Later", ""), ("Two lines", ""), ("Move", "noun"), ("game", "")},
        ),
    ],
)
def test_every_form_of_message_is_found(tmp_path, name, text, keys):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert set(map(key_of, messages_in(tmp_path / name))) == keys


def test_a_compiled_catalogue_picks_the_russian_plural(tmp_path):
    part = make_part(tmp_path, "pages", "page.html", TEMPLATE)
    translate(part, tmp_path, {"%(n)s stone": ("камень", "камня", "камней")})
    russian = gettext.translation("django", part, ["ru"])
    assert [russian.ngettext("%(n)s stone", "", n) for n in (21, 3, 12)] == [
        "камень",
        "камня",
        "камней",
    ]
    assert russian.gettext("Heap") == "Heap"


def test_an_update_keeps_russian_borrows_it_and_drops_what_is_gone(tmp_path):
    other = make_part(tmp_path, "other", "other.py", '_("Heap"), _("Stone")')
    translate(other, tmp_path, {"Heap": "Кучка", "Stone": "Камушек"})
    part = make_part(tmp_path, "own", "own.py", '_("Stone"), _("Gone")')
    translate(part, tmp_path, {"Stone": "Камень", "Gone": "Нет"})
    (tmp_path / "own.py").write_text('_("Stone"), _("Heap"), _("New")', encoding="utf-8")

    catalogues.update(part, [other], tmp_path)

    assert {message.id: message.string for message in load(part).values()} == {
        "Heap": "Кучка",
        "New": "",
        "Stone": "Камень",
    }
    assert list(catalogues.disagreements([other, part])) == [("Stone", "")]
