"""Choosing the one starting position and method by which a round's game is explained to a class."""

from collections.abc import Sequence
from typing import NamedTuple

from nimclass.explain.colouring import BlankMap, blank_map
from nimclass.explain.explanation import Explanation
from nimclass.explain.methods import explanations
from nimclass.explain.regrouping import Regrouping, regrouping
from nimclass.rules import Card, Heaps


class Walkthrough(NamedTuple):
    """What there is to show about `card`'s start. Any part may be missing."""

    card: Card
    map: BlankMap | None
    regrouping: Regrouping | None
    explanation: Explanation | None


def walkthrough(card: Card, starts: Sequence[Heaps], preferred: str = "") -> Walkthrough:
    """By the `preferred` method if it holds for all `starts`, else by the simplest that does.

    The example is the largest of them in which the method names a first move, if there is one.
    """
    if card.rules.faces:
        return Walkthrough(card, None, None, None)
    cards = [card.starting_from(start) for start in sorted(starts, key=sum, reverse=True)]
    found = {each: list(explanations(each)) for each in cards}
    shared = [
        explanation.method
        for explanation in found[cards[0]]
        if all(explanation.method in {each.method for each in others} for others in found.values())
    ]
    if not shared:
        return Walkthrough(cards[0], blank_map(cards[0]), None, next(iter(found[cards[0]]), None))
    method = preferred if preferred in shared else shared[0]
    examples = [(each, next(e for e in found[each] if e.method == method)) for each in cards]
    example, explanation = next((pair for pair in examples if pair[1].move), examples[0])
    return Walkthrough(example, blank_map(cards[0]), regrouping(example, explanation), explanation)
