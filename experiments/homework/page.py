"""Writes the file, and keeps what it was made of, since its games may come back."""

import json
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from experiments.homework.contents import contents, round_contents
from experiments.models import Handout, Round
from experiments.web.seen import fingerprint
from nimclass.bundling import bundle, static_text
from nimclass.caching import RESULTS
from nimclass.markup import Html
from nimclass.problems import ProblemSet, set_from_json, set_to_json
from nimclass.rules import Card

STYLES = ("css/site.css", "css/board.css", "css/homework.css")


def homework_file(problem_set: ProblemSet) -> bytes:
    """The page in the current language. Raises DoesNotFitError."""
    return _handed_out(set_to_json(problem_set))


def round_file(round_: Round) -> bytes:
    """As `homework_file`."""
    document = {
        "lesson": round_.lesson_id,
        "round": [round_.pk, str(round_.lesson.created_at)],  # so no two rounds share their games
        "card": round_.card_json,
        "starts": round_.starts,
        "label": round_.label or str(round_.number),
        "stage": round_.stage,
        "challenge": round_.kind == Round.Kind.CHALLENGE,
    }
    return _handed_out(document)


def _handed_out(document: dict[str, Any]) -> bytes:
    file = _written(json.dumps(document), get_language())
    Handout.objects.get_or_create(key=fingerprint(document), defaults={"document": document})
    return file


@RESULTS.remembers
def _written(text: str, _language: str | None) -> bytes:
    document = json.loads(text)
    context = {
        "key": fingerprint(document),
        "logo": static_text("img/logo.svg"),
        "styles": Html("".join(map(static_text, STYLES))),
        "old_browsers": Html(static_text("js/old-browsers.js")),
        "script": Html(bundle("js/homework/homework.js")),
    }
    if "round" in document:
        card, starts = Card.from_json(document["card"]), [*map(tuple, document["starts"])]
        data = round_contents(card.rules, starts, for_two=not document["challenge"])
        own = {"title": card.title, "card": card, "start": max(starts, key=len), "data": data}
        return render_to_string("homework/round.html", context | own).encode()
    problem_set = set_from_json(document)
    own = {
        "title": problem_set.title or _("Problems"),
        "problem_set": problem_set,
        "data": contents(problem_set.problems),
        # A tick belongs to what is asked, whatever its words or its place in the set.
        "fingerprints": " ".join(fingerprint(each.asked) for each in problem_set.problems),
    }
    return render_to_string("homework/set.html", context | own).encode()
