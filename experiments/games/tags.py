"""The theory of a card's start. The view decides whether the visitor may see it."""

from collections.abc import Sequence
from typing import Any

from django import template

from experiments.games.forms.fields import game_label
from nimclass import explain
from nimclass.explain.rolls import after_each_roll, probability_map
from nimclass.rules import Card
from nimclass.rules.sentences import short_rules
from nimclass.solver import TooLargeError
from nimclass.solver.exam import Branch

register = template.Library()
register.filter(short_rules)


@register.inclusion_tag("games/theory/_why.html")
def why(card: Card, method: str = "") -> dict[str, Any]:
    """The simplest explanation, or the simplest by `method`."""
    fitting = (found for found in explain.explanations(card) if method in ("", found.method))
    return {"explanation": next(fitting, None)}


@register.inclusion_tag("games/theory/_graph.html")
def game_graph(card: Card, links: bool = False) -> dict[str, Any]:
    """With `links`, each position leads to the same page with ?heaps= set to it."""
    try:
        return {"graph": explain.game_graph(card), "links": links}
    except TooLargeError as error:
        return {"refusal": error}


@register.inclusion_tag("games/theory/_map.html")
def losing_map(card: Card, up_to: int | None = None, links: bool = False) -> dict[str, Any]:
    try:
        return {"map": explain.losing_map(card, up_to), "links": links}
    except TooLargeError as error:
        return {"refusal": error}


@register.inclusion_tag("games/theory/_probabilities.html")
def probabilities(
    card: Card, most: int = 30, known: int = 0, links: bool = False
) -> dict[str, Any]:
    """A game with a roll beside Nim. With `known`, only so many of its positions are filled in."""
    return {"map": probability_map(card, most), "known": known, "links": links}


@register.inclusion_tag("games/theory/_after_rolls.html")
def after_rolls(card: Card, number: int = 0) -> dict[str, Any]:
    """The best move for each roll: from the start, or from the map's position with this number."""
    mapped = probability_map(card, number + 1)[number - 1]
    rows = after_each_roll(card.rules, mapped.position.heaps)
    return {"mapped": mapped, "rows": rows, "faces": card.rules.faces}


@register.filter
def games_of(rounds_or_problems: Sequence[Any]) -> str:
    """Each version of a game once, with the first of its starts."""
    labels: dict[object, str] = {}
    for card in (each.card for each in rounds_or_problems):
        labels.setdefault(card.rules, game_label(card))
    return " · ".join(labels.values())


@register.filter
def heaps_query(heaps: Sequence[int]) -> str:
    return "?heaps=" + ",".join(map(str, heaps or [0]))


@register.filter
def written_moves(branch: Branch) -> list[tuple[str, Branch]]:
    """Each branch of a proof, with the move that leads to it."""
    return [(branch.state.written_move(after.state), after) for after in branch.branches]
