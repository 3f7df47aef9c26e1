"""The lists of words.toml, as regular expressions."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from nimclass.caching import TEXTS
from nimclass.records.names import name_key

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


@cache
def words(pattern: str) -> re.Pattern[str]:
    """The pattern compiled to ignore case, with each <key> standing for any word of that list."""
    while (key := re.search(r"<(\w+)>", pattern)) is not None:
        pattern = pattern.replace(key[0], f"(?:{'|'.join(_LISTS[key[1]])})")
    return re.compile(pattern, re.IGNORECASE)


@TEXTS.remembers
def plain(text: str) -> str:
    """The text in lower case, with “_” as a space, and with Latin letters bare of accents."""
    parted = unicodedata.normalize("NFKD", name_key(text[:100].replace("_", " ")))
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", parted).replace("ı", "i")
    return unicodedata.normalize("NFC", bare)
