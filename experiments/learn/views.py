"""The Learn pages: the six methods, how they compare, proofs with a mistake, luck, a program."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from experiments.learn.forms import AnswerForm
from experiments.web.access import theory_required
from nimclass.explain.rolls import better_player_wins
from nimclass.learn import methods
from nimclass.learn.comparison import work_on
from nimclass.learn.program import LISTINGS
from nimclass.problems import Problem, check
from nimclass.rules import builtin_cards

COMPARED_GAMES = ("twin-heaps", "three-two-one", "big-nim", "take-five", "misere-nim", "split-joke")


@theory_required
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/index.html", {"methods": methods().values()})


@theory_required
def method(request: HttpRequest, method: str) -> HttpResponse:
    if method not in methods():
        raise Http404
    order = list(methods().values())
    shown = methods()[method]
    number = order.index(shown) + 1
    context = {
        "method": shown,
        "number": number,
        "next_method": order[number] if number < len(order) else None,
        "problems": [_attempt(request, problem) for problem in shown.problems],
    }
    return render(request, f"learn/methods/{shown.key}.html", context)


def _attempt(request: HttpRequest, problem: Problem) -> dict[str, Any]:
    answered = request.GET.get("problem") == problem.card.slug
    form = AnswerForm(request.GET if answered else None, auto_id=f"{problem.card.slug}-%s")
    given = form.cleaned_data if form.is_valid() else None
    feedback = given and check(problem, given["winner"], given["leaves"])
    return {"problem": problem, "form": form, "feedback": feedback}


@theory_required
def compare(request: HttpRequest) -> HttpResponse:
    cards = [builtin_cards()[slug] for slug in COMPARED_GAMES]
    examples = [
        (card, [(methods()[work.method], work) for work in work_on(card)]) for card in cards
    ]
    return render(request, "learn/compare.html", {"methods": methods(), "examples": examples})


@theory_required
def mistakes(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/mistakes.html")


@theory_required
def luck(request: HttpRequest) -> HttpResponse:
    card = builtin_cards()["roll-and-take"]
    return render(request, "learn/luck.html", {"card": card, "wins": better_player_wins(card)})


@theory_required
def program(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/program.html", {"listings": LISTINGS})
