"""The explorer: who wins from a start, and why."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from experiments.access import attendance_of, theory_required
from experiments.forms.games import StartForm
from experiments.models import Round
from experiments.views.games import card_or_404
from nimclass.explain import Method, explanations, verdict_of
from nimclass.explain.notation import written
from nimclass.rules import MAX_STONES, Card, builtin_cards
from nimclass.rules.sentences import describe_rules
from nimclass.solver import TooLargeError, solver_for

MOVES_SHOWN = 200
# The Learn page for each method, where its name differs.
TOPICS = {Method.INVARIANT: "joke", Method.GRUNDY: "binary"}


@theory_required
def game(request: HttpRequest, slug: str) -> HttpResponse:
    return _explorer(request, card_or_404(request, slug), is_own=slug not in builtin_cards())


@theory_required
def round_game(request: HttpRequest, round_id: int) -> HttpResponse:
    round = get_object_or_404(Round.objects.select_related("lesson__school_class"), pk=round_id)
    school_class, attendance = round.lesson.school_class, attendance_of(request)
    is_pupil = attendance and attendance.lesson.school_class == school_class
    if school_class.teacher_id != request.user.pk and not is_pupil:
        raise Http404
    return _explorer(request, round.card, round=round)


def _explorer(request: HttpRequest, usual: Card, **context: Any) -> HttpResponse:
    form = StartForm(usual, request.GET.get("heaps"))
    form.full_clean()
    card = form.card
    context |= {
        "card": card,
        "start_form": form,
        "sentence": describe_rules(card.rules, card.heaps),
    }
    try:
        context |= _solution(card)
    except TooLargeError as error:
        context["refusal"] = error
    return render(request, "games/explorer.html", context)


def _solution(card: Card) -> dict[str, Any]:
    verdict = verdict_of(card)
    winning = solver_for(card.rules).winning_moves(card.start)
    return {
        "verdict": verdict,
        "winning_moves": [(after, written(card, after)) for after in winning[:MOVES_SHOWN]],
        "winning_count": len(winning),
        "explanations": [
            (each, TOPICS.get(each.method, each.method)) for each in explanations(card)
        ],
        "can_play": not verdict.over and max(card.heaps) <= MAX_STONES,
    }
