"""From bytes to text, with no word from the file about its encoding.

General detectors need more text than a class list holds. Here it is enough to ask which code page
spells the words as English or Russian would.
"""

import codecs
import re

from nimclass.i18n import gettext as _
from nimclass.records.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Windows first, as a tie goes to the earliest; then Excel's “MS-DOS” and “Macintosh” CSV.
_CODE_PAGES = ("cp1252", "cp1251", "cp866", "mac_cyrillic", "koi8_r", "mac_roman", "cp850")
_SAMPLE_WORDS = 2_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORD = re.compile(r"[^\x00-\x40\[-`{-\x7f\xa0\xad№«»–—‘’“”…•·€£°§×©®™±½]+")
_CYRILLIC_WORD = re.compile(r"[А-ЯЁІЇЄЎҐ]+|(?:[А-ЯЁІЇЄЎҐ]?[а-яёіїєўґ]+){1,2}")
_LATIN_WORD = re.compile(r"[A-ZÀ-ÞŠŽŒß]+|(?:[A-ZÀ-ÞŠŽŒ]?[a-zß-öø-ÿšžœ]+)(?:[A-Z][a-zß-öø-ÿšžœ]*)*")
_ACCENTS_ONLY = re.compile(r"[^A-Za-z]{3}|^[^A-Za-z]{2}$")


def decode(data: bytes) -> str:
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _is_partly_utf8(data):
            row = data[: error.start].decode(encoding or "utf-8", "replace").count("\n") + 1
            raise FileError(
                _(
                    "The file is damaged, or mixes two encodings, near row %(row)d. "
                    "Save it again as “CSV UTF-8” or XLSX."
                )
                % {"row": row}
            ) from None
        text = _decode_code_page(data)
    # Joined files keep a mark in the middle, and old programs pad the end.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if _CONTROL.search(text, 0, 2**16):
        raise _unknown_encoding()
    return text


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 every other byte of Latin or Cyrillic text is 0 to 4.
    sample = data[:2000].rstrip(b"\x00")
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if sum(byte <= 4 for byte in sample[offset::2]) > len(sample) / 3:
            return encoding
    return None


def _is_partly_utf8(data: bytes) -> bool:
    """Whether some line is UTF-8 beyond doubt, which text in a code page never is by accident."""
    letters = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}|[a-z]\xc3[\x9f-\xbf]")
    return any(
        letters.search(line) and "\ufffd" not in line.decode("utf-8", "replace")
        for line in data[: 2**20].splitlines()
    )


def _decode_code_page(data: bytes) -> str:
    pieces = dict.fromkeys(piece for piece in re.split(rb"[\s,;]", data) if not piece.isascii())
    sample = b" ".join(piece[:100] for piece in list(pieces)[:_SAMPLE_WORDS])

    def odd_words(code_page: str) -> list[bool]:
        words = _WORD.findall(sample.decode(code_page, "replace"))
        return [_is_odd(word) for word in words if not word.isascii()]

    best = min(_CODE_PAGES, key=lambda code_page: sum(odd_words(code_page)))
    odd = odd_words(best)
    if sum(odd) > max(1, len(odd) / 4):
        raise _unknown_encoding()
    try:
        return data.decode(best)
    except UnicodeDecodeError:
        raise _unknown_encoding() from None


def _is_odd(word: str) -> bool:
    if _CYRILLIC_WORD.fullmatch(word):
        return False
    return not _LATIN_WORD.fullmatch(word) or bool(_ACCENTS_ONLY.search(word))


def _unknown_encoding() -> FileError:
    return FileError(
        _("This is not text in an encoding that can be read. Save it as “CSV UTF-8” or XLSX.")
    )
