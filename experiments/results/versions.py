"""Telling apart the versions of a game whose rules were edited between rounds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from experiments.models import Round
from nimclass.rules import Card, Rules


class Version(NamedTuple):
    key: str  # the game filter's value
    card: Card  # with a title that no other rules have


def versions_of(rounds: Sequence[Round]) -> dict[int, Version]:
    """The version of each round's game, by the round's id. They are numbered oldest first."""
    by_label = _numbers(rounds, lambda card: card.label)
    by_title = _numbers(rounds, lambda card: card.title)
    versions = {}
    for round_ in rounds:
        key, card = round_.card.label, round_.card
        if number := by_label.get(round_.pk):
            key = f"{key}@{number}"
        if number := by_title.get(round_.pk):
            name = _("%(game)s (version %(number)d)") % {"game": card.title, "number": number}
            card = replace(card, name=name, names=())
        versions[round_.pk] = Version(key, card)
    return versions


def _numbers(rounds: Sequence[Round], name_of: Callable[[Card], str]) -> dict[int, int]:
    """A number for the rules of each round whose game shares its name with other rules."""
    named: dict[str, dict[Rules, int]] = defaultdict(dict)
    for round_ in rounds:
        known = named[name_of(round_.card)]
        known.setdefault(round_.card.rules, len(known) + 1)
    return {
        round_.pk: known[round_.card.rules]
        for round_ in rounds
        if len(known := named[name_of(round_.card)]) > 1
    }
