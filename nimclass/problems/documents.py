"""A problem set as JSON: in the store, in a lesson and in a file."""

import unicodedata
from typing import Any

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.i18n import translated
from nimclass.problems.exam import EXAM_QUESTIONS
from nimclass.problems.problem import Problem, ProblemSet
from nimclass.rules import Card
from nimclass.rules.fields import one_of, true_or_false

MOST_PROBLEMS = 50
MAX_TITLE_LENGTH = 120
MAX_TEXT_LENGTH = 4_000
SET_KEYS = ("title", "summary", "problems")
PROBLEM_KEYS = ("title", "story", "hint", "solution", "own_numbers", "exam", "seed")  # and "card"


class SetError(NimclassError):
    """A problem or a set cannot be read or used."""


def set_to_json(problem_set: ProblemSet) -> dict[str, Any]:
    problems = [*map(problem_to_json, problem_set.problems)]
    return {"title": problem_set.title, "summary": problem_set.summary, "problems": problems}


def problem_to_json(problem: Problem) -> dict[str, Any]:
    given = {key: value for key in PROBLEM_KEYS if (value := getattr(problem, key))}
    return {**given, "card": problem.card.to_json()}


def set_from_json(data: Any) -> ProblemSet:
    """Reads a decoded set, and solves nothing. A text may be {language: text}. Raises SetError."""
    if not isinstance(data, dict) or not isinstance(entries := data.get("problems"), list):
        raise SetError(_("A problem set is a JSON object with “title” and a list of “problems”."))
    if len(entries) > MOST_PROBLEMS:
        raise SetError(_("A set holds at most %(most)d problems.") % {"most": MOST_PROBLEMS})
    problems = []
    for number, entry in enumerate(entries, start=1):
        try:
            problems.append(_problem(entry))
        except NimclassError as error:
            raise in_problem(number, error) from error
    return ProblemSet(_title(data), _text(data, "summary"), tuple(problems))


def in_problem(number: int, error: NimclassError) -> SetError:
    return SetError(_("Problem %(number)d: %(reason)s") % {"number": number, "reason": error})


def _problem(entry: Any) -> Problem:
    if not isinstance(entry, dict) or "card" not in entry:
        raise SetError(_("A problem is a JSON object with its game in “card”."))
    return Problem(
        card=Card.from_json(entry["card"]),
        title=_title(entry),
        story=_text(entry, "story"),
        hint=_text(entry, "hint"),
        solution=_text(entry, "solution"),
        own_numbers=true_or_false(entry.get("own_numbers") or False, "own_numbers"),
        exam=one_of(entry["exam"], "exam", [*EXAM_QUESTIONS]) if entry.get("exam") else "",
        seed=read_text(entry.get("seed"), "seed", MAX_TITLE_LENGTH),
    )


def _title(data: dict[str, Any]) -> str:
    return " ".join(_text(data, "title", MAX_TITLE_LENGTH).split())


def _text(data: dict[str, Any], key: str, most: int = MAX_TEXT_LENGTH) -> str:
    text = data.get(key)
    if isinstance(text, dict):
        text = translated(text) or next(iter(text.values()), "")
    return read_text(text, key, most)


def read_text(value: Any, field: str, most: int) -> str:
    """A file's text, which may have line breaks or be null. Raises SetError."""
    text = "" if value is None else value
    if not isinstance(text, str) or len(text := tidy_text(text)) > most:
        message = _("“%(field)s” needs a plain text of at most %(most)d characters.")
        raise SetError(message % {"field": field, "most": most})
    return text


def tidy_text(text: str) -> str:
    """An author's text with plain line breaks, and without what no page or database can hold."""
    lines = (line.replace("\t", " ") for line in text.splitlines())
    return "\n".join(
        "".join(sign for sign in line if unicodedata.category(sign) not in ("Cc", "Cs"))
        for line in lines
    ).strip()
