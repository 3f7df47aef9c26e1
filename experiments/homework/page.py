"""Writes the file."""

import json
from dataclasses import replace

from django.template.loader import render_to_string
from django.utils.translation import get_language

from experiments.homework.contents import contents
from experiments.web.seen import fingerprint
from nimclass.bundling import bundle, static_text
from nimclass.caching import RESULTS
from nimclass.markup import Html
from nimclass.problems import ProblemSet, set_from_json, set_to_json

STYLES = ("css/site.css", "css/board.css", "css/homework.css")


def homework_file(problem_set: ProblemSet) -> bytes:
    """The page in the current language. Raises DoesNotFitError."""
    return _written(json.dumps(set_to_json(problem_set)), get_language())


@RESULTS.remembers
def _written(document: str, _language: str | None) -> bytes:
    problem_set = set_from_json(json.loads(document))
    # A tick belongs to what is asked, whatever its words or its place in the set.
    asked = (
        [replace(each.card.rules, says="", sayings=()).to_json(), each.start_text, each.exam]
        for each in problem_set.problems
    )
    context = {
        "problem_set": problem_set,
        "data": contents(problem_set.problems),
        "fingerprints": " ".join(map(fingerprint, asked)),
        "logo": static_text("img/logo.svg"),
        "styles": Html("".join(map(static_text, STYLES))),
        "old_browsers": Html(static_text("js/old-browsers.js")),
        "script": Html(bundle("js/homework/homework.js")),
    }
    return render_to_string("homework/file.html", context).encode()
