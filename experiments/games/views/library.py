"""The library of games, and the teacher's own ones."""

import json
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from experiments.games.forms.cards import JsonFileForm
from experiments.games.forms.game import GameForm
from experiments.games.selectors import cards_for, free_name, own_cards
from experiments.games.services import import_games, save_game, set_shared
from experiments.models import Game
from experiments.models.locking import locked
from experiments.web.access import teacher_of, theory_is_open
from experiments.web.downloads import json_download
from experiments.web.refusals import refusal_shown
from experiments.web.repeats import safe_to_repeat
from experiments.web.seen import Seen, changed_to
from nimclass.errors import NimclassError
from nimclass.explain import verdict_of
from nimclass.explain.reach import next_positions
from nimclass.records import read_cards
from nimclass.rules import Card, GameState, builtin_cards
from nimclass.rules.position import format_heaps
from nimclass.rules.sentences import describe_rules, describe_start
from nimclass.solver import check_playable, solve

MOVES_PREVIEWED = 24


def card_or_404(request: HttpRequest, slug: str) -> Card:
    if card := cards_for(request.user).get(slug):
        return card
    raise Http404


@login_not_required
def library(request: HttpRequest) -> HttpResponse:
    context = {
        "theory_is_open": theory_is_open(request),
        "own": own_cards(request.user).values(),
        "builtin": builtin_cards().values(),
    }
    return render(request, "games/library.html", context)


def new(request: HttpRequest) -> HttpResponse:
    return _form_page(request, _("New game"))


def copy(request: HttpRequest, slug: str) -> HttpResponse:
    card = card_or_404(request, slug)
    taken = (each.title for each in own_cards(request.user).values())
    name = free_name(_("%(name)s (my version)") % {"name": card.title}, taken)
    like = replace(card, name=name, names=())
    return _form_page(request, _("New game"), like)


def edit(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, teacher=teacher_of(request), slug=slug)
    return _form_page(request, _("Edit the game"), game.card, game)


def _form_page(
    request: HttpRequest, heading: str, like: Card | None = None, game: Game | None = None
) -> HttpResponse:
    form = GameForm(None, like)
    shown = [form, form.moves.management_form, *form.moves] if game else []
    seen = Seen({"card": game and game.card_json}, request, shown)
    form = GameForm(seen.data, like)
    if form.is_valid() and form.card:
        with refusal_shown(form):
            check_playable(form.card)  # which is slow, so not under the lock
            with locked(game) if game else nullcontext():
                if game:
                    rules = describe_rules(game.card.rules, game.card.heaps)
                    now = f"{game} {format_heaps(game.card.heaps)}. {rules}"
                    seen.check({"card": game.card_json}, changed_to(now))
                slug = save_game(teacher_of(request), form.card, game).slug
            for words in form.left_out:
                note = _("The rules have changed, so this wording is left out: “%(words)s”")
                messages.warning(request, note % {"words": words})
            query = {"heaps": form.row()} if form.row() else None
            return redirect(reverse("game", args=[slug], query=query))
    context = {"form": form, "heading": heading, "game": game, "seen": seen}
    return render(request, "games/form.html", context)


@safe_to_repeat
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST)
    context: dict[str, Any] = {"problems": list(form.problems())}
    if card := form.card:
        context |= {"card": card, "start": describe_start(card.heaps), "form": form}
        try:
            context["moves"] = _first_moves(card)
            check_playable(card)
            context |= {"odds": solve(card)} if card.rules.faces else {"verdict": verdict_of(card)}
        except NimclassError as error:
            context["problems"] = [error]
    return render(request, "games/_preview.html", context)


def _first_moves(card: Card) -> list[str]:
    """Where the moves from the start lead; a long list is cut short, and ends with dots."""
    state = GameState.start(card.rules, card.heaps)
    positions = list(islice(next_positions(card.rules, state.position), MOVES_PREVIEWED + 1))
    moves = [state.written_move(state.move_to(after)) for after in positions[:MOVES_PREVIEWED]]
    return moves + ["…"] * (len(positions) > MOVES_PREVIEWED)


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, teacher=teacher_of(request), slug=slug)
    set_shared(game, request.POST.get("do") != "stop")
    if not game.share_key:
        messages.success(request, _("The link no longer opens this game."))
    return redirect("game", slug)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, teacher=teacher_of(request), slug=slug)
    game.delete()
    messages.success(request, _("The game “%(name)s” is deleted.") % {"name": game})
    return redirect("games")


def export_one(request: HttpRequest, slug: str) -> HttpResponse:
    return json_download(card_or_404(request, slug).to_json(), slug)


def export_all(request: HttpRequest) -> HttpResponse:
    return json_download([card.to_json() for card in own_cards(request.user).values()], "games")


def import_file(request: HttpRequest) -> HttpResponse:
    form = JsonFileForm(request, _("A file of games"), "cards")
    if form.is_valid():
        with refusal_shown(form, "cards"):
            cards = read_cards(form.content)
            if doubtful := [card for card in cards if card.warnings]:
                previewed = json.dumps([card.to_json() for card in cards], ensure_ascii=False)
                context = {"doubtful": doubtful, "previewed": previewed}
                return render(request, "games/import.html", context)
            added = len(import_games(teacher_of(request), cards))
            report = _("Games added: %(added)d. Already here: %(known)d.")
            messages.success(request, report % {"added": added, "known": len(cards) - added})
            return redirect("games")
    return render(request, "games/import.html", {"form": form})
