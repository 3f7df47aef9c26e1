"""Texts from home, written as the page writes them."""

import json
import re
import zlib
from base64 import b64encode


def key_of(page):
    return re.search(r'data-key="(\w+)"', page.content.decode())[1]


def wrapped(name, content):
    data = json.dumps(content, ensure_ascii=False).encode(errors="replace")
    data += b" " * (-len(data) % 24)
    words = re.findall(".{32}", b64encode(data).decode())
    return " ".join(
        ["nimclass", f"«{name}»", *words, f"«{name}»", f"nimclass-{zlib.crc32(data):08x}"]
    )


def text_from(key, sender, *games, answers=(), device="d1"):
    """A game is its id, its problem, two names or None for the computer, and its positions."""
    names = [*dict.fromkeys([sender, *(name for game in games for name in game[2:4] if name)])]
    rows = [[*g[:2], *(names.index(n) if n else -1 for n in g[2:4]), g[4]] for g in games]
    return wrapped(sender, [1, key, device, names, rows, answers])
