"""Writes the file."""

from dataclasses import replace

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from experiments.homework.contents import Contents, DoesNotFitError
from experiments.web.seen import fingerprint
from nimclass.bundling import bundle, static_text
from nimclass.markup import Html, json_script
from nimclass.problems import ProblemSet

MOST_KILOBYTES = 500
LARGEST_NAMED = 3
STYLES = ("css/site.css", "css/board.css", "css/homework.css")


def homework_file(problem_set: ProblemSet) -> bytes:
    """The page in the current language, under MOST_KILOBYTES. Raises DoesNotFitError."""
    contents = Contents(problem_set)
    plain = _written(problem_set, contents)
    if not _fits(plain):
        reason = _(
            "The file would take %(size)s kB, and must stay under %(most)s kB. Split the set in "
            "two, or shorten it. The largest games: %(games)s."
        )
        games = "; ".join(contents.largest(LARGEST_NAMED))
        values = {"size": len(plain) // 1000, "most": MOST_KILOBYTES, "games": games}
        raise DoesNotFitError([reason % values])
    contents.add_other_numbers()
    full = _written(problem_set, contents)
    return full if _fits(full) else plain


def _fits(file: bytes) -> bool:
    return len(file) < MOST_KILOBYTES * 1000


def _written(problem_set: ProblemSet, contents: Contents) -> bytes:
    # A tick belongs to what is asked, whatever its words or its place in the set.
    asked = (
        [replace(each.card.rules, says="", sayings=()).to_json(), each.start_text, each.exam]
        for each in problem_set.problems
    )
    context = {
        "problem_set": problem_set,
        "data": json_script(contents.to_json()),
        "fingerprints": " ".join(map(fingerprint, asked)),
        "logo": static_text("img/logo.svg"),
        "styles": Html("".join(map(static_text, STYLES))),
        "old_browsers": Html(static_text("js/old-browsers.js")),
        "script": Html(bundle("js/homework/homework.js")),
    }
    return render_to_string("homework/file.html", context).encode()
