"""The wall, what is entered on it, and its playable board."""

import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.conjectures.selectors import sample_of
from experiments.errors import RefusedError
from experiments.lessons.services.lessons import update_lesson
from experiments.lessons.views.leading import back_to_page, watch
from experiments.models import Round
from experiments.models.locking import locked
from experiments.practice.against_computer import Practice
from experiments.practice.forms import PracticeForm
from experiments.wall import services
from experiments.wall.forms import HandsForm, WinsForm
from experiments.wall.selectors.wins import counted_by_hands
from experiments.web.access import own_lesson
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen
from nimclass.errors import NimclassError
from nimclass.rules.sentences import describe_rules


def wall(request: HttpRequest, lesson_id: int) -> HttpResponse:
    return watch(request, lesson_id, "wall/wall.html")


def _own_round(request: HttpRequest, lesson_id: int, round_id: int) -> Round:
    return get_object_or_404(own_lesson(request, lesson_id).rounds, pk=round_id)


def _counted_meanwhile() -> str:
    return _("These hands were counted on another page meanwhile. Here they are.")


@require_POST
def pairs(request: HttpRequest, lesson_id: int) -> HttpResponse:
    with refusal_shown(request):
        count = WinsForm(request.POST).entered().get("pairs") or 0
        update_lesson(own_lesson(request, lesson_id), pupils=2 * count)
    return back_to_page(request, lesson_id)


@require_POST
def wins(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    """Counts the round's game that `?game=` names by its number and its start."""
    round_ = _own_round(request, lesson_id, round_id)
    with refusal_shown(request), locked(lesson := round_.lesson):
        round_, entered = _own_round(request, lesson_id, round_id), WinsForm(request.POST).entered()
        games = {game.key: game for game in counted_by_hands(round_)}
        game = games.get(request.GET.get("game", ""))
        if game is None or round_.kind == Round.Kind.CHALLENGE:
            raise RefusedError(_("The round has changed, so this was not counted. Try again."))
        first, count = entered.get("first"), entered.get("pairs") or 0
        now, typed = {"count": game.typed}, {"count": None if first is None else [first, count]}
        if Seen(now, request).changes(now, typed, _counted_meanwhile()):
            is_owner = lesson.school_class.is_owned_by(request.user)
            services.count_wins(round_, game.number, first, count, may_delete=is_owner)
        if count and count != (game.split.games or lesson.pairs):
            update_lesson(lesson, pupils=2 * count)
    return back_to_page(request, lesson_id)


@require_POST
def hands(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    round_ = _own_round(request, lesson_id, round_id)
    field = "hands_again" if "again" in request.GET else "hands"
    with refusal_shown(request), locked(round_):
        now, entered = getattr(round_, field), HandsForm(request.POST).entered()
        changes = Seen(now, request).changes(now, entered, _counted_meanwhile())
        services.set_hands(round_, field, now | changes)
    return back_to_page(request, lesson_id)


@require_POST
def marks(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    """Marks the position that `mark` names as losing, or clears the one that `clear` names."""
    round_ = _own_round(request, lesson_id, round_id)
    for position in sample_of(round_).positions:
        if str(position) in (request.POST.get("mark"), request.POST.get("clear")):
            services.set_mark(round_, position, "mark" in request.POST)
    return back_to_page(request, lesson_id)


@require_POST
def one_more_round(request: HttpRequest, lesson_id: int) -> HttpResponse:
    with refusal_shown(request):
        services.play_one_more_round(own_lesson(request, lesson_id))
    return back_to_page(request, lesson_id)


def board(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    """The game after the query's `moves`, and the computer's reply if `seat` names the person's.

    A POST is a volunteer's game of a challenge, and is stored under the id in `game`.
    """
    round_, query = _own_round(request, lesson_id, round_id), (request.POST or request.GET).copy()
    card, uid = round_.card, request.POST.get("game", "")
    is_challenge = round_.kind == Round.Kind.CHALLENGE and "seat" in query
    if request.POST and not (is_challenge and re.fullmatch("g[0-9a-f]{16}", uid)):
        raise Http404
    query["level"] = "perfect"
    setup = PracticeForm(card, query, theory_is_open=True)
    try:
        game = Practice(setup, query, services.volunteers_seed(round_, uid) if uid else "")
        if "seat" in query:
            game.let_computer_move()
        if uid:
            services.store_challenge(round_, uid, game, "undo" in query)
    except NimclassError as error:
        return JsonResponse({"error": str(error)}, status=400)
    rules = {"rules": describe_rules(card.rules, setup.card.heaps), "look": card.rules.look}
    state = {"turn": game.state.turn, "winner": game.state.winner, "offers": game.state.offers}
    return JsonResponse(game.to_json() | rules | state)
