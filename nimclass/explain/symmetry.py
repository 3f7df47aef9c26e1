"""The mirror strategy."""

from nimclass.explain.explanation import Ask, Cell, ExplainedMethod, Explanation, WorkedTable, cells
from nimclass.explain.notation import written
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Heaps, Position
from nimclass.solver import solver_for

EXAMPLES = 3


def by_symmetry(card: Card) -> Explanation | None:
    rules = card.rules
    # Copying needs moves that touch one heap, and pays only if the last move wins.
    if rules.misere or rules.grows or not rules.changes_one_heap:
        return None
    move = None
    if _pairs_off(card.start.heaps):
        opening = _("In %(position)s every heap has an equal twin.")
    else:
        winning = solver_for(rules).winning_moves(card.start)
        move = next((after for after in winning if _pairs_off(after.heaps)), None)
        if move is None:
            return None
        opening = _("The first player leaves %(position)s, where every heap has an equal twin.")
    twins = move or card.start
    return Explanation(
        ExplainedMethod.SYMMETRY,
        _("Symmetry: copy the opponent"),
        (
            opening % {"position": written(card, twins)},
            _(
                "Whatever the opponent does to a heap, the answer is to do the same to its twin. "
                "Then the heaps are in equal pairs again."
            ),
            _("Whoever copies always has an answer, and so makes the last move."),
        ),
        (Ask.START, Ask.ANSWER, Ask.LAST),
        move=move,
        table=_mirrored_moves(card, twins),
        table_step=2,
        advice=_("To win, leave equal heaps, and then copy."),
    )


def _pairs_off(heaps: Heaps) -> bool:
    return bool(heaps) and heaps[::2] == heaps[1::2]


def _mirrored_moves(card: Card, twins: Position) -> WorkedTable | None:
    *others, heap, _twin = twins.heaps
    rows: list[tuple[Cell, ...]] = []
    for move in card.rules.moves(Position((heap,))):
        parts = move[0][1]
        after, answer = Position.of([*others, heap, *parts]), Position.of([*others, *parts, *parts])
        rows.append((Cell(written(card, after)), Cell(written(card, answer), marked=True)))
        if len(rows) == EXAMPLES:
            break
    if not rows:
        return None
    return WorkedTable(
        _("For example"), tuple(rows), cells(_("The opponent leaves"), _("The answer"))
    )
