"""Two famous games whose losing positions follow a rule of their own."""

from nimclass.explain.explanation import Ask, Cell, ExplainedMethod, Explanation, WorkedTable, cells
from nimclass.explain.notation import written
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Position, builtin_cards
from nimclass.solver import solver_for
from nimclass.solver.methods.fibonacci import greedy_terms
from nimclass.solver.methods.theorems import wythoff_pair

PAIRS_SHOWN = 7


def by_wythoff_pairs(card: Card) -> Explanation | None:
    if card.rules != builtin_cards()["wythoff"].rules or len(card.heaps) != 2:
        return None
    move = None
    if card.start.heaps == wythoff_pair(_difference(card.start)):
        here = _("The starting position is one of these pairs.")
    else:
        move = solver_for(card.rules).winning_moves(card.start)[-1]
        here = _(
            "The starting position is not one of them. The first player leaves %(position)s, which "
            "is."
        ) % {"position": written(card, move) if move.heaps else "(0, 0)"}
    reached = _difference(move or card.start)
    differences = sorted({*range(PAIRS_SHOWN - (reached >= PAIRS_SHOWN)), reached})
    rows = tuple(
        (Cell(name), *(Cell(str(wythoff_pair(d)[side]), d == reached) for d in differences))
        for side, name in enumerate([_("Smaller heap"), _("Larger heap")])
    )
    return Explanation(
        ExplainedMethod.GRAPH,
        _("Wythoff’s pairs"),
        (
            _(
                "List the losing pairs from the end: each begins with the smallest number not "
                "yet used, and their differences are 0, 1, 2, 3, …"
            ),
            _(
                "No number or difference occurs in two pairs, so no move leads from one pair to "
                "another. From any other position some move leads to a pair (we state this without "
                "proof)."
            ),
            here,
        ),
        (Ask.LOSING, Ask.ANSWER, Ask.START),
        move=move,
        table=WorkedTable(_("Losing pairs"), rows, head=cells(_("Difference"), *differences)),
    )


def _difference(position: Position) -> int:
    return max(position.heaps, default=0) - min(position.heaps, default=0)


def by_fibonacci_sum(card: Card) -> Explanation | None:
    if card.rules != builtin_cards()["fibonacci"].rules:
        return None
    heap = card.heaps[0]
    parts = greedy_terms(heap, factor=2)[::-1]
    move = None
    if len(parts) == 1:
        here = _(
            "%(heap)d is itself a Fibonacci number, and the first move may not take it all. After "
            "any first move, the second player can take the smallest part (we state this without "
            "proof)."
        ) % {"heap": heap}
    else:
        move = Position((heap - parts[-1],), parts[-1])
        here = _("%(heap)d = %(sum)s. The first player takes the smallest part, %(take)d.")
        here %= {"heap": heap, "sum": " + ".join(map(str, parts)), "take": parts[-1]}
    return Explanation(
        ExplainedMethod.GRAPH,
        _("Fibonacci numbers"),
        (
            _(
                "Write the heap as a sum of Fibonacci numbers (1, 2, 3, 5, 8, 13, …), "
                "each time using the largest that fits."
            ),
            here,
            _(
                "Each part is more than twice the next one down, so the opponent cannot take a "
                "whole part. The winner can then again take the smallest part of the new sum (we "
                "state this without proof)."
            ),
        ),
        (Ask.WRITE, Ask.START, Ask.ANSWER),
        move=move,
    )
