"""When two spellings are one name."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from nimclass.caching import TEXTS

MAX_NAME_LENGTH = 80

_LOOK_ALIKE = str.maketrans("ё’‘ʼ`‐‑–—", "е''''----")
_CYRILLIC_AS_LATIN = str.maketrans("АВЕКМНОРСТУХІаеорсухі", "ABEKMHOPCTYXIaeopcyxi")
# Letters that Unicode does not take apart into a plain letter and a mark.
_UNMARKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPACE_BY_SIGN = re.compile(r"(?<=\W) | (?=\W)")


def tidy_name(name: str) -> str:
    """The name with plain single spaces and no invisible characters."""
    visible = "".join(filter(str.isprintable, " ".join(name.split())))
    return " ".join(unicodedata.normalize("NFC", visible).split())


@TEXTS.remembers
def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, ё/е or the style of ’ and -.

    A space between two letters still counts, or “Ann A” would be “Anna”.
    """
    return _SPACE_BY_SIGN.sub("", tidy_name(name).casefold().translate(_LOOK_ALIKE))


@TEXTS.remembers
def look_key(name: str) -> str:
    """Equal for names that look the same on a screen, such as “Anna” with a Cyrillic А."""
    return name_key(name.translate(_CYRILLIC_AS_LATIN))


def sort_key(name: str) -> str:
    """Puts names in the order of a dictionary: É with E, ё with е, and 2 before 10."""
    parted = unicodedata.normalize("NFD", name_key(name).translate(_UNMARKED))
    bare = unicodedata.normalize("NFC", re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", parted))
    return re.sub(r"\d+", lambda number: number[0].zfill(3), bare)


def may_be_same(one: str, other: str) -> bool:
    """Whether the names differ only in accents, order, missing words, initials or a small slip."""
    short, long = sorted((_words(one), _words(other)), key=lambda words: len("".join(words)))
    rest = [word for word in long if word not in short]
    missing = [word for word in short if word not in long]
    if len(missing) == len(short) or len(missing) > 2:
        return False
    return all(any(_stands_for(word, full) for full in rest) for word in missing)


@TEXTS.remembers
def _words(name: str) -> list[str]:
    return re.findall(r"\w+", sort_key(name))


def _stands_for(word: str, full: str) -> bool:
    if not word.isalpha():
        return False
    return full.startswith(word) or SequenceMatcher(None, word, full).ratio() >= 0.8


def one_spelling(names: Iterable[str]) -> dict[str, str]:
    """For each name, the spelling to keep: the first like “Anna”, not “anna” or “ANNA”, if any."""
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    best: dict[str, str] = {}
    for name in sorted(keys, key=lambda name: not name[:1].isupper() or name.isupper()):
        best.setdefault(keys[name], name)
    return {name: best[key] for name, key in keys.items()}
