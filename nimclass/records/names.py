"""When two spellings are one name."""

import unicodedata

MAX_NAME_LENGTH = 80


def tidy_name(name: str) -> str:
    """The name with plain single spaces and no invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return " ".join("".join(filter(str.isprintable, spaced)).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or ё/е."""
    return tidy_name(name).casefold().replace("ё", "е")
