"""The sets that ship with the program: one for each method of the Learn pages, and the exam's."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from nimclass.i18n import LANGUAGES, get_language, language
from nimclass.i18n import gettext as _
from nimclass.problems.documents import set_from_json
from nimclass.problems.exam import EXAM_QUESTIONS
from nimclass.problems.problem import ProblemSet
from nimclass.resources import FIXTURES_DIR
from nimclass.rules import builtin_cards

EXAM_GAME = "doubling"
EXAM_KEYS = ("blunder", "won-in-two", "lost-in-two")


def ready_sets() -> Mapping[str, ProblemSet]:
    """By key, in the current language."""
    return _ready_sets(get_language())


@cache
def _ready_sets(language: str) -> Mapping[str, ProblemSet]:
    """`language` is the current one, and only keeps the cached answers apart."""
    return {key: set_from_json(document) for key, document in ready_documents().items()}


@cache
def ready_documents() -> Mapping[str, dict[str, Any]]:
    """By key, the JSON of each set, with its texts in every language."""
    methods = json.loads((FIXTURES_DIR / "methods.json").read_text(encoding="utf-8"))
    documents = {method["key"]: _method_set(method) for method in methods} | {"exam": _exam_set()}
    for key, document in documents.items():
        for number, problem in enumerate(document["problems"], start=1):
            problem["seed"] = f"{key} {number}"
    return documents


def _method_set(method: dict[str, Any]) -> dict[str, Any]:
    problems = [
        {key: problem[key] for key in ("card", "story", "hint", "solution")} | {"own_numbers": True}
        for problem in method["problems"]
    ]
    return {"title": method["title"], "summary": method["summary"], "problems": problems}


def _exam_set() -> dict[str, Any]:
    card = builtin_cards()[EXAM_GAME].to_json()
    problems: list[dict[str, Any]] = [
        {"title": {}, "card": card, "exam": key, "own_numbers": True} for key in EXAM_KEYS
    ]
    title, summary = {}, {}
    for code in LANGUAGES:
        with language(code):
            title[code] = _("The exam’s three questions")
            summary[code] = _("Tasks 19 to 21 of the Russian informatics exam: find the heap S.")
            for problem in problems:
                number = EXAM_QUESTIONS[problem["exam"]].task
                problem["title"][code] = _("Task %(number)s") % {"number": number}
    return {"title": title, "summary": summary, "problems": problems}
