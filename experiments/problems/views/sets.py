"""Looking at problem sets, copying them, and their files."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.problems import services
from experiments.problems.forms import ImportForm
from experiments.problems.selectors import ListedSet, find_set, listed_sets, problem_fingerprint
from experiments.web.access import teacher_of
from experiments.web.downloads import file_stem, json_download
from experiments.web.refusals import refusal_shown
from nimclass.problems.documents import MAX_TITLE_LENGTH
from nimclass.problems.files import set_file

MOST_WARNINGS = 5


def set_or_404(request: HttpRequest, set_key: str) -> ListedSet:
    listed = find_set(teacher_of(request), set_key)
    if listed is None:
        raise Http404
    return listed


def index(request: HttpRequest) -> HttpResponse:
    everything = listed_sets(teacher_of(request))
    context = {
        "own": [listed for listed in everything if listed.saved],
        "ready": [listed for listed in everything if not listed.saved],
    }
    return render(request, "problems/index.html", context)


def show(request: HttpRequest, set_key: str) -> HttpResponse:
    listed = set_or_404(request, set_key)
    by_id = listed.problems_by_id
    context = {
        "listed": listed,
        "problem_set": listed.problem_set,
        "problems": [(key, each, problem_fingerprint(each)) for key, each in by_id.items()],
    }
    return render(request, "problems/set.html", context)


@require_POST
def copy(request: HttpRequest, set_key: str) -> HttpResponse:
    original = set_or_404(request, set_key).problem_set
    title = Truncator(_("%(title)s (copy)") % {"title": original.title}).chars(MAX_TITLE_LENGTH)
    saved = services.create_set(teacher_of(request), replace(original, title=title))
    return redirect("problem-set", saved.pk)


def export(request: HttpRequest, set_key: str) -> HttpResponse:
    problem_set = set_or_404(request, set_key).problem_set
    return json_download(set_file(problem_set), file_stem(problem_set.title, "problems"))


def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusal_shown(form, "file"):
            saved, games = services.import_set(teacher_of(request), form.problem_set)
            messages.success(request, _("The set is imported."))
            if games:
                names = Truncator(", ".join(map(str, games))).chars(300)
                messages.success(request, _("Added to your games: %(names)s.") % {"names": names})
            for warning in form.warnings[:MOST_WARNINGS]:
                messages.warning(request, warning)
            return redirect("problem-set", saved.pk)
    return render(request, "problems/import.html", {"form": form})
