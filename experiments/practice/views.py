"""Playing against the computer, with no lesson and no sign-in."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from experiments.conjectures.selectors import is_being_guessed, refuted_by
from experiments.games.forms.cards import StartForm
from experiments.games.selectors import own_cards, shared_card
from experiments.games.views.library import card_or_404
from experiments.matches.replay import Replay
from experiments.models import Attendance, Round
from experiments.practice.against_computer import Practice
from experiments.practice.forms import PracticeForm
from experiments.practice.own_rule import trial_of
from experiments.web.access import attendance_of, theory_is_open, visible_round
from experiments.web.refusals import refusal_shown
from nimclass.errors import NimclassError
from nimclass.learn import problem_cards
from nimclass.rules import Card


@login_not_required
def game(request: HttpRequest, slug: str) -> HttpResponse:
    # A teacher's own game keeps its address, unless the link is from a Learn problem.
    is_own = slug in own_cards(request.user) and "problem" not in request.GET
    if not is_own and (problem := problem_cards().get(slug)):
        return _practice(request, problem, explorer_url="")
    return _practice(request, card_or_404(request, slug), reverse("game", args=[slug]))


@login_not_required
def shared_game(request: HttpRequest, share_key: str) -> HttpResponse:
    return _practice(request, shared_card(share_key), reverse("shared-game", args=[share_key]))


@login_not_required
def round_game(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = visible_round(request, round_id)
    explorer_url = reverse("round-explorer", args=[round_id])
    attendance = attendance_of(request)
    rule_url = _rule_being_tested(request, round_, attendance)
    is_guessing = bool(attendance and is_being_guessed(round_, attendance.lesson))
    own_rule = reverse("conjecture", args=[round_id]) if is_guessing else ""
    return _practice(request, round_.card, explorer_url, rule_url, own_rule)


def _rule_being_tested(request: HttpRequest, round_: Round, attendance: Attendance | None) -> str:
    """The address of the pupil's rule if the game starts from its counter-example, or else ""."""
    start = StartForm(round_.card, request.GET.get("heaps"))
    pupil = attendance and start.is_valid() and refuted_by(start.card.start, attendance, round_)
    return f"{reverse('conjecture', args=[round_.pk])}?pupil={pupil.pk}" if pupil else ""


def _practice(
    request: HttpRequest, usual: Card, explorer_url: str, rule_url: str = "", guessing_url: str = ""
) -> HttpResponse:
    """The address holds the set-up. A POST to it holds the moves so far, and gets the reply.

    A pupil who is guessing this game's rule, at `guessing_url`, may test it with the theory closed.
    """
    is_open = theory_is_open(request)
    form = PracticeForm(usual, request.GET, theory_is_open=is_open or bool(rule_url))
    if request.method == "POST":
        try:
            return JsonResponse(_reply(form, request.POST, is_open))
        except NimclassError as error:
            return JsonResponse({"error": str(error)}, status=400)
    is_ready = form.is_valid()
    setup = request.GET.copy()
    for key in ("play", "watch", "game"):
        setup.pop(key, None)
    context = {
        "card": form.card,
        "form": form,
        "explorer_url": explorer_url,
        "rule_url": rule_url,
        "theory_is_open": is_open,
        "setup": setup.urlencode(),
    }
    if is_ready and "play" in request.GET:
        return render(request, "practice/play.html", context)
    may_test = (is_open or bool(guessing_url)) and (not usual.rules.faces or "leave" in form.errors)
    context |= {"guessing_url": guessing_url, "may_test": may_test}
    if is_ready and context["may_test"] and (player := form.cleaned_data["leave"]):
        with refusal_shown(form, "leave"):
            context["trial"] = trial_of(player, form.card, request.GET.get("watch", ""), is_open)
    return render(request, "practice/setup.html", context)


def _reply(setup: PracticeForm, sent: QueryDict, may_judge: bool) -> dict[str, Any]:
    """The game after the computer's move: with offers, or with its replay once it is over."""
    practice = Practice(setup, sent)
    practice.let_computer_move()
    game, state = practice.to_json(), practice.state
    if state.winner is None:
        hint = practice.hint() if setup.cleaned_data["hints"] and may_judge else None
        return game | {"offers": state.offers, "hint": hint}
    opponent = practice.level.title if practice.level.rule else _("Computer")
    names = {practice.seat: _("You"), practice.seat.other: opponent}
    replay = Replay(state.rules, game["boards"], names, state.winner, may_judge, game["operations"])
    html = render_to_string("matches/_replay.html", {"replay": replay})
    return game | {"won": state.winner is practice.seat, "replay": html}
