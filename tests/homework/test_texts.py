"""The reader of pasted texts, apart from any lesson."""

import textwrap
from contextlib import suppress
from random import Random

import pytest

from nimclass.records.errors import FileError
from nimclass.records.home_texts import read_home_texts
from tests.homework.texts import text_from, wrapped

GAMES = [(f"id{n}", 1, "Аня *К*", "Boris_", "9>6>4>0") for n in range(4)]
ANNA = text_from("abc", "Аня *К*", *GAMES, answers=[[1, "9", "first", "6"]])
BORIS = text_from("abc", "Boris_", ("x", 2, None, "Boris_", "3 3>3"))
WORDS = ANNA.split()


@pytest.mark.parametrize(
    "sent",
    [
        f"[04.01.27, 18:02] Mum: hi!\n[18:03] Аня: {ANNA}\nВот 🙂 (edited) see nimclass.example/x",
        textwrap.indent(textwrap.fill(ANNA, 40, break_on_hyphens=False), "> "),
        ANNA.replace(" ", "\r\n").replace("-", "-\r\n"),
        f"Open nimclass «Ним», please\n> {ANNA[:150]}…\n{ANNA}",
        " ".join([*WORDS[:6], f"https://chat.example/?id={'a' * 32}", *WORDS[6:]]),
        ANNA.replace(" ", "\xa0").replace("*", ""),
        ANNA.replace("«", '"').replace("»", '"').replace("nimclass", "Nimclass", 1),
        " ".join([*WORDS[:6], "\n\nАня, [04.01.2027 18:04]\n", *WORDS[6:]]),
    ],
)
def test_what_a_messenger_adds_changes_nothing(sent):
    assert read_home_texts(f"{sent}\n{BORIS}") == read_home_texts(f"{ANNA} {BORIS}")
    (anna, boris), refused = read_home_texts(f"{sent}\n{BORIS}")
    assert (anna.sender, len(anna.games), boris.games[0].first, refused) == ("Аня *К*", 4, None, [])


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (ANNA[:200] + "… Read more", "cut short"),
        (ANNA[:-3], "cut short"),
        (ANNA[120:], "changed"),
        (" ".join(WORDS[:5] + WORDS[6:]), "changed"),
        (ANNA.replace(WORDS[5], WORDS[5].swapcase()), "changed"),
        (wrapped("Аня *К*", [2, "later"]), "newer nimclass"),
        (wrapped("Аня *К*", [1, "abc", "d1", ["Аня"], [["id", 1, 0, 7, "9"]], []]), "changed"),
    ],
)
def test_a_damaged_text_is_refused_by_name_and_stops_no_other(sent, reason):
    for pasted in f"{sent}\n{BORIS}", f"{BORIS}\n{sent}":
        texts, ((name, why),) = read_home_texts(pasted)
        assert ([each.sender for each in texts], name) == (["Boris_"], "Аня *К*")
        assert reason in why


def test_two_halves_of_different_texts_name_both_senders():
    texts, refused = read_home_texts(ANNA[:150] + "\n" + BORIS[40:])
    assert (texts, [name for name, _why in refused]) == ([], ["Аня *К*", "Boris_"])


def test_a_paste_with_no_text_or_too_much_is_refused():
    with pytest.raises(FileError, match="No text from home"):
        read_home_texts("Good evening!")
    with pytest.raises(FileError, match="too large"):
        read_home_texts(ANNA * 10_000)


def test_no_damage_gives_a_text_that_was_not_sent():
    rng, whole = Random(1), read_home_texts(f"{ANNA} {BORIS}")[0]
    scraps = ["\0", "\ud800", "«", "»", "nimclass ", "nimclass-00000000", "A" * 32, " ", "\n", "😀"]
    read = 0
    for _ in range(3_000):
        text = f"{ANNA}\n{BORIS}"
        for _change in range(rng.randint(1, 4)):
            at, other = rng.randrange(len(text) + 1), rng.randrange(len(text) + 1)
            put = rng.choice([*scraps, "", text[other : other + 60], chr(rng.randrange(32, 127))])
            text = text[:at] + put + text[at + rng.choice([0, 1, 40]) :]
        with suppress(FileError):
            texts, _refused = read_home_texts(text)
            assert all(each in whole for each in texts)
            read += len(texts)
    assert 500 < read < 5_000
