"""The methods and their problems, as they ship in fixtures/."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from nimclass.i18n import get_language, translated
from nimclass.problems import Problem, ready_sets
from nimclass.resources import FIXTURES_DIR
from nimclass.rules import Card, builtin_cards


@dataclass(frozen=True)
class TaughtMethod:
    key: str
    title: str
    summary: str
    card: Card  # the game that the method is taught on
    small_cases: tuple[Card, ...]
    problems: tuple[Problem, ...]


def methods() -> Mapping[str, TaughtMethod]:
    """By key, in the order of teaching and in the current language."""
    return _methods(get_language())


def problem_cards() -> dict[str, Card]:
    return {
        problem.card.slug: problem.card
        for method in methods().values()
        for problem in method.problems
    }


@cache
def _methods(language: str) -> Mapping[str, TaughtMethod]:
    """`language` is the current one, and only keeps the cached answers apart."""
    entries = json.loads((FIXTURES_DIR / "methods.json").read_text(encoding="utf-8"))
    return {entry["key"]: _method(entry) for entry in entries}


def _method(entry: dict[str, Any]) -> TaughtMethod:
    card = builtin_cards()[entry["game"]]
    return TaughtMethod(
        key=entry["key"],
        title=translated(entry["title"]),
        summary=translated(entry["summary"]),
        card=card,
        small_cases=tuple(map(card.starting_from, entry["small_cases"])),
        problems=ready_sets()[entry["key"]].problems,
    )


def taught_method(card: Card) -> str:
    """The key of the method whose page is about this game; empty if there is none."""
    return next((each.key for each in methods().values() if each.card.slug == card.slug), "")
