"""Choosing the methods that apply to a start."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from nimclass.explain.backwards import by_marking_backwards
from nimclass.explain.binary import (
    by_binary_columns,
    by_grundy_values,
    by_misere_columns,
    by_moore_columns,
)
from nimclass.explain.classics import by_fibonacci_sum, by_wythoff_pairs
from nimclass.explain.complement import by_complement
from nimclass.explain.explanation import Explanation
from nimclass.explain.invariant import by_invariant
from nimclass.explain.reach import whole_game
from nimclass.explain.symmetry import by_symmetry
from nimclass.rules import Card
from nimclass.solver import TooLargeError

Explainer = Callable[[Card], Explanation | None]

# Up to this many positions, as in Nim (3, 2, 1), marking them all is easier than a theorem.
FEW_POSITIONS = 14
TRICKS: list[Explainer] = [by_invariant, by_symmetry, by_complement]
THEOREMS: list[Explainer] = [
    by_binary_columns,
    by_misere_columns,
    by_moore_columns,
    by_wythoff_pairs,
    by_fibonacci_sum,
    by_grundy_values,
]


def explanations(card: Card) -> Iterator[Explanation]:
    """Every explanation that holds for the card's start, the simplest first."""
    if card.rules.faces or card.rules.is_over(card.start):
        return
    if whole_game(card, FEW_POSITIONS):
        explainers = [*TRICKS, by_marking_backwards, *THEOREMS]
    else:
        explainers = [*TRICKS, *THEOREMS, by_marking_backwards]
    for explainer in explainers:
        found = None
        with suppress(TooLargeError):
            found = explainer(card)
        if found:
            yield found
