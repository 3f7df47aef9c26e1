"""Game cards in files and cells, and finding a game by what people call it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.records.envelope import refuse_other_kinds
from nimclass.records.json_text import load_json
from nimclass.records.limits import SMALL
from nimclass.records.names import name_key
from nimclass.records.tables.decoding import decode
from nimclass.rules import Card, CardError, builtin_cards


def read_cards(data: bytes) -> list[Card]:
    """The cards of a JSON file that holds one card or a list of them."""
    SMALL.check_size(len(data))
    found = _load_json(decode(data))
    refuse_other_kinds(found)
    if not isinstance(found, list):
        return [Card.from_json(found)]
    if not found:
        raise CardError(_("The list of game cards is empty."))
    cards = []
    for number, item in enumerate(found, 1):
        try:
            cards.append(Card.from_json(item))
        except CardError as error:
            values = {"number": number, "reason": error}
            raise CardError(_("Card %(number)d: %(reason)s") % values) from None
    return cards


def card_in_cell(rules: str, game: str) -> Card:
    """The card in a `rules` cell. If it has no slug, the `game` cell gives it one."""
    card = Card.from_json(_load_json(rules))
    return card if card.slug or game == card.name else replace(card, slug=game)


def _load_json(text: str) -> Any:
    broken = _("This is not a game card: its JSON breaks at line %(line)d, character %(column)d.")
    return load_json(text, broken)


class Games:
    """The built-in games and the given ones, by slug and by name in any language."""

    def __init__(self, cards: Iterable[Card]) -> None:
        given = list(cards)
        self._by_slug = {**builtin_cards(), **{card.slug: card for card in given if card.slug}}
        self._by_key: defaultdict[str, list[Card]] = defaultdict(list)
        for card in [*self._by_slug.values(), *(card for card in given if not card.slug)]:
            for label in filter(None, {card.slug, card.name, *dict(card.names).values()}):
                self._by_key[_game_key(label)].append(card)

    def knows(self, label: str) -> bool:
        return _game_key(label) in self._by_key

    def find(self, label: str) -> Card:
        if label in self._by_slug:
            return self._by_slug[label]
        if not label:
            raise CardError(_("The game is not named."))
        key = _game_key(label)
        cards = self._by_key.get(key, [])
        if len({(card.rules, card.start) for card in cards}) > 1:
            raise CardError(
                _("Several games have this name. Write one of these instead: %(slugs)s.")
                % {"slugs": ", ".join(sorted({card.label for card in cards}))}
            )
        if cards:
            return cards[0]
        if close := get_close_matches(key, self._by_key, n=1, cutoff=0.75):
            card = self._by_key[close[0]][0]
            raise CardError(
                _("Unknown game. Did you mean “%(name)s” (%(slug)s)?")
                % {"name": card.title, "slug": card.label}
            )
        raise CardError(
            _("Unknown game. Write its name as the app shows it, or its card under “rules”.")
        )


def _game_key(label: str) -> str:
    """The label without case, accents or punctuation, so “Misere nim” matches “Misère Nim”."""
    letters = unicodedata.normalize("NFD", name_key(label))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['\u0300-\u036f]", "", letters))) or letters
