"""The teacher's sheet to print, grid to type in, and page to correct a game."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from experiments.models import Lesson, Match
from experiments.models.locking import locked
from experiments.paper.forms.grid import Grid
from experiments.paper.forms.saved_game import SavedGameForm
from experiments.paper.selectors.entries import FROM_PAPER, entries, paper_games, rounds_for_pairs
from experiments.paper.selectors.sheets import sheets_for
from experiments.paper.services.typed import decide_game, save_typed
from experiments.paper.tags import outcome
from experiments.web.access import own_lesson
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, changed_to
from nimclass.errors import NimclassError
from nimclass.records import format_positions

LATEST_SHOWN = 20
MOST_PAIRS = 60


def grid(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    saved = paper_games(lesson).filter(excluded=False)
    latest = list(saved.order_by("-changed_at", "-id").values_list("pk", flat=True)[:LATEST_SHOWN])
    context = {
        "lesson": lesson,
        "rounds": (rounds := rounds_for_pairs(lesson)),
        "has_roll": any(each.card.rules.faces for each in rounds),
        "names": _names(lesson),
        "saved": saved.count(),
        "latest": entries(saved.filter(pk__in=latest))[::-1],
    }
    return render(request, "paper/grid.html", context)


@require_POST
def rows(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """Checks rows of the grid. With `save` it stores them too, if all are sound.

    Rows that may count twice or wrongly are stored only with `sure` as well.
    """
    lesson = own_lesson(request, lesson_id)
    saving = "save" in request.POST
    try:
        typed = Grid(lesson, request.POST, saving=saving)
        games = typed.games
        if saving and games and ("sure" in request.POST or not typed.must_ask):
            messages.success(request, _said(*save_typed(lesson, games)))
            return JsonResponse({"saved": True})
    except NimclassError as error:
        return JsonResponse({"error": str(error)})
    ask = bool(games) and typed.must_ask
    return JsonResponse({"rows": [row.to_json() for row in typed.rows], "ask": ask})


def sheet(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = own_lesson(request, lesson_id)
    try:
        pairs = min(forms.IntegerField(min_value=1).clean(request.GET.get("pairs")), MOST_PAIRS)
    except forms.ValidationError:
        pairs = None
    sheets = sheets_for(lesson, pairs)
    context = {
        "lesson": lesson,
        "sheets": sheets,
        "differ": any(len(each.starts) > 1 for first in sheets[:1] for each in first),
        "most_pairs": MOST_PAIRS,
    }
    return render(request, "paper/sheet.html", context)


def saved_game(request: HttpRequest, game_id: int) -> HttpResponse:
    own = Match.objects.filter(FROM_PAPER, round__lesson__in=Lesson.objects.open_to(request.user))
    match = get_object_or_404(own, pk=game_id)
    (entry,) = entries(own.filter(pk=game_id))
    lesson = match.round.lesson
    seen = Seen(_accounts_of(match), request, [SavedGameForm(entry)])
    form = SavedGameForm(entry, seen.data)
    if form.is_valid():
        with refusal_shown(form), locked(lesson):
            match.refresh_from_db()
            now = f"{match}: {format_positions(entry.record.positions)}. {outcome(entry.record)}"
            seen.check(_accounts_of(match), changed_to(now))
            changed = decide_game(match, form.chosen_round, form.record)
            said = _said(added=0, corrected=1) if changed else _("The game is saved as it stands.")
            messages.success(request, said)
            return redirect("lesson-paper", lesson.pk)
    versions = match.versions.select_related("round", "first", "second", "entered_by")
    context = {
        "lesson": lesson,
        "match": match,
        "record": entry.record,
        "form": form,
        "seen": seen,
        "names": _names(lesson),
        "disputes": versions.filter(disputed=True),
        "versions": versions.filter(disputed=False),
    }
    return render(request, "paper/saved_game.html", context)


def _accounts_of(match: Match) -> dict[str, object]:
    """Every correction and every dispute leaves a version."""
    return {"versions": list(match.versions.order_by("pk").values_list("pk", "disputed"))}


def _names(lesson: Lesson) -> list[str]:
    return [str(pupil) for pupil in lesson.school_class.pupils.filter(removed=False)]


def _said(added: int, corrected: int) -> str:
    texts = (
        (added, ngettext("%(n)d game was added.", "%(n)d games were added.", added)),
        (
            corrected,
            ngettext("%(n)d game was corrected.", "%(n)d games were corrected.", corrected),
        ),
    )
    return " ".join(text % {"n": n} for n, text in texts if n) or _("These games are here already.")
