"""The terminal's language and encoding."""

import argparse
import io
import locale
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from threading import Event, Thread
from typing import TYPE_CHECKING

from nimclass.i18n import LANGUAGES, gettext, gettext_noop, locale_of, nearest_language
from nimclass.progress import watched

if TYPE_CHECKING:
    from nimclass.rules import Card

# The texts of argparse that people meet; Python ships no translation of them.
ARGPARSE_TEXTS = (
    gettext_noop("usage: "),
    gettext_noop("positional arguments"),
    gettext_noop("options"),
    gettext_noop("show this help message and exit"),
    gettext_noop("%(prog)s: error: %(message)s\n"),
    gettext_noop("argument %(argument_name)s: %(message)s"),
    gettext_noop("expected one argument"),
    gettext_noop("invalid %(type)s value: %(value)r"),
    gettext_noop("invalid choice: %(value)r (choose from %(choices)s)"),
    gettext_noop("the following arguments are required: %s"),
    gettext_noop("unrecognized arguments: %s"),
)


def prepare() -> None:
    # Redirected on Windows, output would get a code page that has no room for pupils' names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    argparse._ = _translate_argparse  # type: ignore[attr-defined]


def _translate_argparse(text: str) -> str:
    return gettext(text) if text in ARGPARSE_TEXTS else text


def agrees(question: str) -> bool:
    """Ask a person at the terminal. A program, which has none, counts as saying no."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    yes = gettext("yes")
    print(question, gettext("Type “%(yes)s” and press Enter:") % {"yes": yes}, file=sys.stderr)
    answer = sys.stdin.readline().strip().lower()
    return answer in (yes, yes[0], "yes", "y")


@contextmanager
def progress_shown() -> Iterator[None]:
    """Keeps a line on the terminal that says how far the block has come, if it is slow."""

    def show() -> None:
        while not finished.wait(0.3):
            if text := progress.text:
                print(f"{text:60}", end="\r", file=sys.stderr, flush=True)
        print(" " * 60 * bool(progress.text), end="\r", file=sys.stderr)

    finished, shower = Event(), Thread(target=copy_context().run, args=[show])
    with watched() as progress, ExitStack() as at_the_end:
        if sys.stderr.isatty():
            shower.start()
            at_the_end.callback(shower.join)
            at_the_end.callback(finished.set)
        yield


def warn_of_keys(cards: Iterable["Card"]) -> None:
    """Name, on standard error, each key of these cards that was ignored."""
    for warning in dict.fromkeys(each for card in cards for each in card.warnings):
        print(warning, file=sys.stderr)


def system_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        name = locale.setlocale(locale.LC_CTYPE)  # such as "Russian_Russia.1251"
        codes = {locale_of(code).get_language_name("en"): code for code in LANGUAGES}
        names.append(codes.get(name.partition("_")[0], name))
    return nearest_language(next(filter(None, names), ""))
