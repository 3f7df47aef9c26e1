"""The developers' tool for translations, which needs no GNU gettext.

`python -m nimclass.catalogues PART` brings one Russian catalogue up to date with the sources that
its `sources.txt` lists, compiles it, and says what is left to translate.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

LOCALE = Path(__file__).resolve().parent / "locale"
PROJECT = LOCALE.parent.parent
PLURAL_FORMS = 3
PLURAL_RULE = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}

Key = tuple[str, str]  # the English text (its singular), and its context or ""


class RussianCatalogue(Catalog):
    """Its header has no dates or versions, so equal messages give equal files."""

    def __init__(self) -> None:
        super().__init__(locale="ru", header_comment="", fuzzy=False)

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", "ru"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Plural-Forms", f"nplurals={PLURAL_FORMS}; plural=({PLURAL_RULE});"),
        ]


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """A message's `id` or `string` as a tuple, whether or not it has plurals."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def key_of(message: Message) -> Key:
    return forms(message.id)[0], message.context or ""


def is_translated(message: Message) -> bool:
    russian = forms(message.string)
    return all(russian) and len(russian) == (PLURAL_FORMS if message.pluralizable else 1)


def messages_in(source: Path) -> Iterator[Message]:
    """The messages of a Python module or a Django template."""
    code = source.read_text(encoding="utf-8")
    if source.suffix != ".py":
        # The calls come back at the template's own indentation, which is not valid Python.
        code = "\n".join(line.strip() for line in templatize(code, str(source)).splitlines())
    for _line, text, _comments, context in extract("python", BytesIO(code.encode()), KEYWORDS):
        yield Message(text, context=context)


def parts() -> list[Path]:
    return sorted(listing.parent for listing in LOCALE.glob("*/sources.txt"))


def sources_of(part: Path, project: Path = PROJECT) -> list[Path]:
    patterns = (part / "sources.txt").read_text(encoding="utf-8").split()
    return sorted({source for pattern in patterns for source in project.glob(pattern)})


def po_file(part: Path) -> Path:
    return part / "ru" / "LC_MESSAGES" / "django.po"


def load(part: Path) -> dict[Key, Message]:
    if not po_file(part).exists():
        return {}
    with po_file(part).open("rb") as file:
        return {key_of(message): message for message in read_po(file) if message.id}


def _catalogue(messages: Iterable[Message]) -> Catalog:
    catalogue = RussianCatalogue()
    for message in sorted(messages, key=key_of):
        catalogue.add(message.id, message.string, context=message.context)
    return catalogue


def compiled(messages: Iterable[Message]) -> bytes:
    mo = BytesIO()
    write_mo(mo, _catalogue(filter(is_translated, messages)))
    return mo.getvalue()


def save(part: Path, messages: list[Message]) -> None:
    po_file(part).parent.mkdir(parents=True, exist_ok=True)
    with po_file(part).open("wb") as file:
        write_po(file, _catalogue(messages), width=0)
    po_file(part).with_suffix(".mo").write_bytes(compiled(messages))


def update(part: Path, others: Iterable[Path], project: Path = PROJECT) -> list[Message]:
    """Rewrite a part's catalogue from its sources. Its own Russian comes before that of others."""
    messages: dict[Key, Message] = {}
    for source in sources_of(part, project):
        for message in messages_in(source):
            if message.pluralizable or key_of(message) not in messages:
                messages[key_of(message)] = message
    for folder in [*others, part]:
        for key, known in load(folder).items():
            if key in messages and messages[key].id == known.id and is_translated(known):
                messages[key].string = known.string
    save(part, list(messages.values()))
    return list(messages.values())


def disagreements(folders: Iterable[Path]) -> dict[Key, dict[str, tuple[str, ...]]]:
    """Messages that parts translate differently: at run time only one translation would show."""
    russian: dict[Key, dict[str, tuple[str, ...]]] = {}
    for part in folders:
        for key, message in load(part).items():
            if is_translated(message):
                russian.setdefault(key, {})[part.name] = forms(message.string)
    return {key: by_part for key, by_part in russian.items() if len(set(by_part.values())) > 1}


def main() -> int:
    parser = argparse.ArgumentParser("python -m nimclass.catalogues", description=__doc__)
    parser.add_argument("part", choices=[part.name for part in parts()])
    name = parser.parse_args().part
    faults = [
        f"Not translated: {message.id!r}" + (f" ({message.context})" if message.context else "")
        for message in update(LOCALE / name, parts())
        if not is_translated(message)
    ] + [
        f"Parts disagree on {text!r}: {by_part}"
        for (text, _context), by_part in disagreements(parts()).items()
        if name in by_part
    ]
    print("\n".join(faults) or "Everything is translated and compiled.", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
