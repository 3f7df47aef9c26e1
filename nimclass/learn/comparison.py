"""How much work each method takes on the same position."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nimclass.explain.binary import by_binary_columns, by_misere_columns
from nimclass.explain.complement import by_complement
from nimclass.explain.invariant import by_invariant
from nimclass.explain.reach import whole_game
from nimclass.explain.symmetry import by_symmetry
from nimclass.rules import Card
from nimclass.solver.methods.sizes import count_under

MOST_POSITIONS_COUNTED = 2_000


class Work(NamedTuple):
    method: str
    steps: int  # numbers added, pairs compared, divisions, digits written or positions marked
    exact: bool = True  # otherwise there are more


@cache
def work_on(card: Card) -> tuple[Work, ...]:
    """Each method that solves the card's start, the quickest first."""
    return tuple(sorted([*_short_cuts(card), _marking(card)], key=lambda work: work.steps))


def _short_cuts(card: Card) -> Iterator[Work]:
    heaps = len(card.heaps)
    digits = heaps * max(card.heaps).bit_length()
    for method, explain, steps in (
        ("joke", by_invariant, heaps),
        ("symmetry", by_symmetry, (heaps + 1) // 2),
        ("complement", by_complement, 1),
        ("misere", by_misere_columns, digits),
        ("binary", by_binary_columns, digits),
    ):
        if explain(card):
            yield Work(method, steps)


def _marking(card: Card) -> Work:
    if card.rules.is_nim:
        return Work("graph", round(count_under(card.start.heaps)))
    positions = whole_game(card, MOST_POSITIONS_COUNTED)
    if positions is None:
        return Work("graph", MOST_POSITIONS_COUNTED, exact=False)
    return Work("graph", len(positions))
