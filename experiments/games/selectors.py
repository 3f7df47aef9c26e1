"""The games that a visitor can choose from."""

import re
from collections.abc import Iterable
from itertools import chain, count

from django.contrib.auth.models import AnonymousUser, User
from django.shortcuts import get_object_or_404

from experiments.models import Game
from nimclass.rules import Card, builtin_cards
from nimclass.rules.card import MAX_NAME_LENGTH

LONGEST_STEM = 90  # leaves room for a number after a name or a slug


def own_cards(user: User | AnonymousUser) -> dict[str, Card]:
    if not isinstance(user, User):
        return {}
    return {game.slug: game.card for game in Game.objects.filter(teacher=user)}


def cards_for(user: User | AnonymousUser) -> dict[str, Card]:
    """Cards by slug: the teacher's own, then the built-in ones.

    An own game keeps its slug if a later release gives it to a built-in one.
    """
    own = own_cards(user)
    return {**own, **builtin_cards(), **own}


def free_name(
    name: str, taken: Iterable[str], most: int = MAX_NAME_LENGTH, pattern: str = "{} ({})"
) -> str:
    """`name`, with a number if it is taken or too long: for a game, a plan or a set."""
    folded = {each.casefold() for each in taken}
    names = chain([name], (pattern.format(name[:LONGEST_STEM], number) for number in count(2)))
    return next(each for each in names if each.casefold() not in folded and len(each) <= most)


def same_game_among(known: Iterable[Card], card: Card) -> Card | None:
    """The one with the card's rules, start and name, apart from a number added on import."""
    name = re.compile(rf"{re.escape(card.title)}|{re.escape(card.title[:LONGEST_STEM])} \(\d+\)")
    alike = (each for each in known if (each.rules, each.start) == (card.rules, card.start))
    return next((each for each in alike if name.fullmatch(each.title)), None)


def shared_card(key: str) -> Card:
    """The game that a link's key opens. Raises Http404 once the teacher has taken it back."""
    return get_object_or_404(Game.objects.exclude(share_key=""), share_key=key).card
