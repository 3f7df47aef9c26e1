"""Looking at problem sets, copying them, and their files."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.games.forms.cards import JsonFileForm
from experiments.games.selectors import free_name
from experiments.problems import services
from experiments.problems.selectors import sets_for
from experiments.web.access import teacher_of
from experiments.web.downloads import file_stem, json_download
from experiments.web.editor import by_id, listed
from experiments.web.refusals import refusal_shown
from nimclass.problems import ProblemSet, set_from_json
from nimclass.problems.documents import MAX_TITLE_LENGTH
from nimclass.problems.files import read_set, set_file

MOST_WARNINGS = 5


def set_or_404(request: HttpRequest, set_key: str) -> ProblemSet:
    return set_from_json(_document(request, set_key))


def _document(request: HttpRequest, set_key: str) -> dict[str, Any]:
    if document := sets_for(teacher_of(request)).get(set_key):
        return document
    raise Http404


def index(request: HttpRequest) -> HttpResponse:
    sets = [(key, set_from_json(each)) for key, each in sets_for(teacher_of(request)).items()]
    context = {
        "own": [(key, each) for key, each in sets if key.isdigit()],
        "ready": [(key, each) for key, each in sets if not key.isdigit()],
    }
    return render(request, "problems/index.html", context)


def show(request: HttpRequest, set_key: str) -> HttpResponse:
    document, is_own = _document(request, set_key), set_key.isdigit()
    problem_set, stored = set_from_json(document), document["problems"]
    # A ready set's problems never move, so they go by their numbers.
    items = by_id(stored) if is_own else {str(n): each for n, each in enumerate(stored, start=1)}
    problems = listed(items, problem_set.problems)
    context = {"set_key": set_key, "is_own": is_own, "problem_set": problem_set}
    return render(request, "problems/set.html", context | {"problems": problems})


@require_POST
def copy(request: HttpRequest, set_key: str) -> HttpResponse:
    original, taken = set_or_404(request, set_key), map(str, teacher_of(request).sets.all())
    title = free_name(_("%(title)s (copy)") % {"title": original.title}, taken, MAX_TITLE_LENGTH)
    saved = services.create_set(teacher_of(request), replace(original, title=title))
    return redirect("problem-set", saved.pk)


def export(request: HttpRequest, set_key: str) -> HttpResponse:
    problem_set = set_or_404(request, set_key)
    return json_download(set_file(problem_set), file_stem(problem_set.title, "problems"))


def import_file(request: HttpRequest) -> HttpResponse:
    form = JsonFileForm(request, _("A file of a problem set"))
    if form.is_valid():
        with refusal_shown(form, "file"):
            problem_set, warnings = read_set(form.content)
            saved, games = services.import_set(teacher_of(request), problem_set)
            messages.success(request, _("The set is imported."))
            if games:
                names = Truncator(", ".join(map(str, games))).chars(300)
                messages.success(request, _("Added to your games: %(names)s.") % {"names": names})
            for warning in warnings[:MOST_WARNINGS]:
                messages.warning(request, warning)
            return redirect("problem-set", saved.pk)
    return render(request, "problems/import.html", {"form": form})
