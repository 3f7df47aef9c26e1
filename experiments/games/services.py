"""Saving and importing a teacher's own games."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from experiments.games.selectors import (
    LONGEST_STEM,
    cards_for,
    free_name,
    own_cards,
    same_game_among,
)
from experiments.models import Game
from nimclass.errors import NimclassError
from nimclass.rules import Card, CardError
from nimclass.solver import check_playable, solved_in_time

MAX_GAMES = 1_000  # of one teacher, and so of the file that “Save all” writes


def save_game(teacher: User, card: Card, game: Game | None = None) -> Game:
    """Store a new game, or change `game`, whose slug stays so that links and files still work."""
    others = [other for slug, other in own_cards(teacher).items() if not game or slug != game.slug]
    for other in others:
        if other.title.casefold() != card.title.casefold():
            continue
        if game is None and same_game_among([other], card):
            return Game.objects.get(teacher=teacher, slug=other.slug)
        raise CardError(_("You already have a game called “%(name)s”.") % {"name": card.title})
    check_playable(card)
    if game is None:
        _check_room(len(others) + 1)
        return _create(teacher, card, cards_for(teacher))
    if card.name == game.card.title:
        card = replace(card, name=game.card.name or card.name, names=game.card.names)
    game.card_json = replace(card, slug=game.slug).to_json()
    game.save(update_fields=["card_json"])
    return game


def set_shared(game: Game, shared: bool) -> None:
    """A link that was taken back never works again: sharing anew makes another."""
    game.share_key = (game.share_key or secrets.token_hex(8)) if shared else ""
    game.save(update_fields=["share_key"])


def import_games(teacher: User, cards: Sequence[Card]) -> list[Game]:
    """Stores the cards that the teacher lacks, and returns their games. One bad card stops all."""
    _check_room(len(cards))
    solved_in_time(lambda: _check_all(cards))
    added = []
    with transaction.atomic():
        known = cards_for(teacher)
        titles = {other.title.casefold() for other in known.values()}
        for card in cards:
            if same_game_among(known.values(), card) is None:
                if card.title.casefold() in titles:
                    card = replace(card, name=free_name(card.title, titles), names=())
                added.append(game := _create(teacher, card, known))
                known[game.slug] = game.card
                titles.add(str(game).casefold())
        _check_room(Game.objects.filter(teacher=teacher).count())
    return added


def _check_all(cards: Sequence[Card]) -> None:
    for card in cards:
        try:
            check_playable(card)
        except NimclassError as error:
            raise CardError(f"{card.title}: {error}") from error


def _check_room(games: int) -> None:
    if games > MAX_GAMES:
        raise CardError(_("A teacher may keep at most %(most)d games.") % {"most": MAX_GAMES})


def _create(teacher: User, card: Card, taken: Iterable[str]) -> Game:
    stem = slugify(card.label, allow_unicode=True)[:LONGEST_STEM] or "game"
    slug = free_name(stem, taken, pattern="{}-{}")
    card = replace(card, slug=slug, name=card.name or card.title)
    return Game.objects.create(teacher=teacher, slug=slug, card_json=card.to_json())
