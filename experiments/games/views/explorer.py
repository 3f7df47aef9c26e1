"""The explorer: who wins from a start, and why."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from experiments.games.exam import exam_table
from experiments.games.forms.cards import StartForm
from experiments.games.selectors import shared_card
from experiments.games.views.library import card_or_404
from experiments.models import Game
from experiments.web.access import theory_is_open, theory_required, visible_round
from experiments.web.addresses import reachable_origins
from nimclass.errors import NimclassError
from nimclass.explain import ExplainedMethod, explanations, verdict_of
from nimclass.explain.notation import in_order, written
from nimclass.rules import Card
from nimclass.solver import solve, solver_for

MOVES_SHOWN = 200
# CPU time for a range with its proofs. A real exam problem takes milliseconds.
TEACHERS_RANGE_SECONDS, VISITORS_RANGE_SECONDS = 15, 1
# The Learn page for each method, where its name differs.
TOPICS = {ExplainedMethod.INVARIANT: "joke", ExplainedMethod.GRUNDY: "binary"}


@theory_required
def game(request: HttpRequest, slug: str) -> HttpResponse:
    card, link = card_or_404(request, slug), ""
    own = Game.objects.filter(teacher=request.user.pk, slug=slug).first()
    if own and own.share_key:
        link = reachable_origins(request)[0] + reverse("shared-game", args=[own.share_key])
    practice = reverse("practice", args=[slug])
    return _explorer(request, card, practice, in_library=True, is_own=bool(own), shared_link=link)


@login_not_required
def shared_game(request: HttpRequest, share_key: str) -> HttpResponse:
    """While a lesson hides the theory, the link leads to the game itself."""
    card, practice = shared_card(share_key), reverse("shared-practice", args=[share_key])
    return _explorer(request, card, practice) if theory_is_open(request) else redirect(practice)


@theory_required
def round_game(request: HttpRequest, round_id: int) -> HttpResponse:
    round = visible_round(request, round_id)
    return _explorer(request, round.card, reverse("round-practice", args=[round_id]), round=round)


def _explorer(request: HttpRequest, usual: Card, practice_url: str, **context: Any) -> HttpResponse:
    form = StartForm(usual, request.GET.get("heaps"))
    form.full_clean()
    card = form.card
    context |= {"card": card, "start_form": form, "practice_url": practice_url}
    seconds = TEACHERS_RANGE_SECONDS if request.user.is_authenticated else VISITORS_RANGE_SECONDS
    try:
        if form.row:
            context["exam"] = exam_table(card, form.row, seconds, form.sought)
        elif card.rules.faces:
            can_play = card.heaps and max(card.heaps) <= card.rules.most_stones
            context |= {"odds": solve(card), "can_play": can_play}
        else:
            context |= _solution(card)
    except NimclassError as error:
        context["refusal"] = error
    return render(request, "games/explorer.html", context)


def _solution(card: Card) -> dict[str, Any]:
    verdict = verdict_of(card)
    winning = solver_for(card.rules).timed_moves(card.start)
    return {
        "verdict": verdict,
        "winning_moves": [
            (in_order(card, after), written(card, after), moves)
            for after, moves in winning[:MOVES_SHOWN]
        ],
        "winning_count": len(winning),
        "explanations": [
            (each, TOPICS.get(each.method, each.method)) for each in explanations(card)
        ],
        "can_play": not verdict.over and max(card.heaps) <= card.rules.most_stones,
    }
