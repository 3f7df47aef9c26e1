"""The wall, what is entered on it, and its playable board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from experiments.lessons.views.leading import back_to_page, watch
from experiments.models import Round
from experiments.models.classes import MAX_CLASS_SIZE
from experiments.models.locking import locked
from experiments.practice.against_computer import Practice
from experiments.practice.forms import PracticeForm
from experiments.wall import services
from experiments.wall.forms import HandsForm, UndoForm, WinForm
from experiments.web.access import own_lesson
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen
from nimclass.errors import NimclassError
from nimclass.rules.sentences import describe_rules


def wall(request: HttpRequest, lesson_id: int) -> HttpResponse:
    return watch(request, lesson_id, "wall/wall.html")


def _own_round(request: HttpRequest, lesson_id: int, round_id: int) -> Round:
    return get_object_or_404(own_lesson(request, lesson_id).rounds, pk=round_id)


@require_POST
def wins(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    """Counts one win, or takes back the one that `undo` names."""
    round_ = _own_round(request, lesson_id, round_id)
    with refusal_shown(request):
        if (form := WinForm(request.POST)).is_valid():
            services.count_win(round_, **form.cleaned_data)
        elif (undo := UndoForm(request.POST)).is_valid():
            is_owner = round_.lesson.school_class.is_owned_by(request.user)
            services.take_back_win(round_, undo.cleaned_data["undo"], for_good=is_owner)
    return back_to_page(request, lesson_id)


@require_POST
def hands(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    round_ = _own_round(request, lesson_id, round_id)
    if (form := HandsForm(request.POST)).is_valid():
        with refusal_shown(request), locked(round_.lesson):
            round_.refresh_from_db()
            entered = {choice: count or None for choice, count in form.cleaned_data.items()}
            refusal = _("These hands were counted on another page meanwhile. Here they are.")
            changes = Seen(round_.hands, request).changes(round_.hands, entered, refusal)
            services.set_hands(round_, round_.hands | changes)
    else:
        text = _("Count the hands in whole numbers from 0 to %(most)d.")
        messages.error(request, text % {"most": MAX_CLASS_SIZE})
    return back_to_page(request, lesson_id)


@require_POST
def one_more_round(request: HttpRequest, lesson_id: int) -> HttpResponse:
    with refusal_shown(request):
        services.play_one_more_round(own_lesson(request, lesson_id))
    return back_to_page(request, lesson_id)


@require_safe
def board(request: HttpRequest, lesson_id: int, round_id: int) -> HttpResponse:
    """The game after the query's `moves`, and the computer's reply if `seat` names the person's.

    Nothing is stored, so these games count in no figure.
    """
    card, query = _own_round(request, lesson_id, round_id).card, request.GET.copy()
    query["level"] = "perfect"
    setup = PracticeForm(card, query, theory_is_open=True)
    try:
        game = Practice(setup, query)
        if "seat" in query:
            game.let_computer_move()
    except NimclassError as error:
        return JsonResponse({"error": str(error)}, status=400)
    rules = {"rules": describe_rules(card.rules, setup.card.heaps), "look": card.rules.look}
    state = {"turn": game.state.turn, "winner": game.state.winner, "offers": game.state.offers}
    return JsonResponse(game.to_json() | rules | state)
