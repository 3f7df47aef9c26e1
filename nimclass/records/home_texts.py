"""The texts that pages for home send back, found among a chat's other words.

static/js/homework/text.js writes them, and docs/developers/files.md has the format.
"""

import re
import zlib
from base64 import b64decode
from collections.abc import Iterator
from typing import Any, NamedTuple

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records.errors import FileError, shortened
from nimclass.records.json_text import load_json
from nimclass.records.limits import SMALL
from nimclass.records.names import tidy_name
from nimclass.records.rows import checked_name, own_text
from nimclass.rules import Seat

VERSION = 1
MOST_REFUSED = 200
COMPUTER = -1  # in place of a name's index
_NAME = r'[«"“]([^«»"“”]{0,200})[»"”]'
_GAP = r"[\s>]{1,9}"  # with the signs of a quotation
# The first word of a text always begins with “Wz”, which is “[” and a digit.
_MARKS = rf"nimclass{_GAP}{_NAME}(?={_GAP}Wz)|(?:{_NAME}{_GAP})?nimclass-(?:{_GAP})?([0-9a-f]{{8}})"
_PARTS = re.compile(rf"(?i:{_MARKS})|(?<![^\s>])([A-Za-z0-9+/]{{32}})(?![^\s<])")


class SentGame(NamedTuple):
    id: str
    problem: int  # its number on the page, from 1
    first: str | None  # None: the computer
    second: str | None
    positions: str


class SentAnswer(NamedTuple):
    problem: int
    start: str
    winner: str
    written: str


class HomeText(NamedTuple):
    page: str
    device: str
    sender: str
    games: list[SentGame]
    answers: list[SentAnswer]


class Refusal(NamedTuple):
    name: str
    reason: str


def has_home_texts(text: str) -> bool:
    return re.search(_MARKS, text, re.IGNORECASE) is not None


def read_home_texts(text: str) -> tuple[list[HomeText], list[Refusal]]:
    """The whole texts in order, and a refusal for each other. Raises FileError if there is none."""
    SMALL.check_size(len(text))
    texts, failed, whole = [], [], []
    for names, words, checksum in _found(text):
        try:
            texts.append(_read(b64decode(written := "".join(words)), checksum))
            whole.append(written)
        except NimclassError as error:
            failed.append((names, "".join(words), str(error)))
    refusals = [
        Refusal(shortened(name.replace("\n>", " ")), reason)
        for names, begun, reason in failed[:MOST_REFUSED]
        # A reply may quote the beginning of a text that is here in full.
        if not (len(begun) > 64 and any(each.startswith(begun) for each in whole))
        # If one text lost its end and the next its beginning, both senders are named.
        for name in [*filter(None, names)] or [""]
    ]
    if not texts and not refusals:
        raise FileError(
            _("No text from home was found. Each begins with “nimclass” and the pupil's name.")
        )
    return texts, list(dict.fromkeys(refusals))


def _found(text: str) -> Iterator[tuple[list[str | None], list[str], str]]:
    """Each text's names, words and checksum. Chat may stand even between its words."""
    name: str | None = None
    words: list[str] = []
    for part in _PARTS.finditer(text):
        opening, closing, checksum, word = part.groups()
        if word:
            words.append(word)
            continue
        if checksum or name is not None:
            yield [name, closing], words, checksum or ""
        name, words = opening, []
    if name is not None:
        yield [name], words, ""


def _read(data: bytes, checksum: str) -> HomeText:
    changed = _(
        "This text was changed on its way, or lacks a part. Ask for it again, or for the file."
    )
    if not checksum:
        raise FileError(_("This text is cut short. Ask for it again, or for the file."))
    if not data or zlib.crc32(data) != int(checksum, 16):
        raise FileError(changed)
    match load_json(data.decode(errors="replace"), changed):
        case [int(version), *_rest] if version > VERSION:
            raise FileError(_("This text is from a newer nimclass. Update this one to read it."))
        case [
            _version,
            str(page),
            str(device),
            [str(sender), *_others] as names,
            list(games),
            list(answers),
        ]:
            sent, given = [_game(each, names) for each in games], [*map(_answer, answers)]
            if all([*sent, *given]) and (sender := checked_name(sender)) and page.isalnum():
                return HomeText(
                    page, own_text(device), sender, [*filter(None, sent)], [*filter(None, given)]
                )
    raise FileError(changed)


def _game(item: Any, names: list[Any]) -> SentGame | None:
    match item:
        case [str(id_), int(problem), int(first), int(second), str(positions)] if first != second:
            seats = [index for index in (first, second) if index != COMPUTER]
            if all(0 <= index < len(names) and isinstance(names[index], str) for index in seats):
                one, other = (
                    None if n == COMPUTER else tidy_name(names[n]) for n in (first, second)
                )
                return SentGame(id_, problem, one, other, positions)
    return None


def _answer(item: Any) -> SentAnswer | None:
    match item:
        case [int(problem), str(start), str(winner), str(written)] if winner in ("", *Seat):
            return SentAnswer(problem, start, winner, own_text(written))
    return None
