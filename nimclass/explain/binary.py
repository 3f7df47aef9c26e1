"""Binary columns: Nim, misère Nim, Moore's Nim, and Grundy values."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from nimclass.explain.explanation import Ask, Cell, ExplainedMethod, Explanation, WorkedTable, cells
from nimclass.explain.notation import written
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Position
from nimclass.solver import solver_for

VALUES_SHOWN = 12
BY_COLUMNS = (Ask.BUNDLES, Ask.START, Ask.ANSWER, Ask.END)


def by_binary_columns(card: Card) -> Explanation | None:
    if not card.rules.is_nim or card.rules.misere or len(card.heaps) < 2:
        return None
    opening, move = _nim_opening(card)
    return Explanation(
        ExplainedMethod.BINARY,
        _("Binary"),
        (_write_in_binary(), opening, _keep_columns_even(), _only_even_at_the_end()),
        BY_COLUMNS,
        move=move,
        advice=_(
            "To win, write the heaps in binary, and leave an even number of ones in each column."
        ),
        table=_columns(card.heaps),
    )


def by_misere_columns(card: Card) -> Explanation | None:
    if not card.rules.is_nim or not card.rules.misere:
        return None
    title, count = _("Misère Nim: change the ending"), len(card.heaps)
    forced = _(
        "When only single stones are left, each move takes one. "
        "Whoever faces an odd number of them takes the last, and loses."
    )
    asked = (Ask.SIMPLEST, Ask.START)
    large = sum(heap > 1 for heap in card.heaps)
    if large == 0:
        here = _("Here their number is %(count)d.") % {"count": count}
        even = count % 2 == 0
        return Explanation(ExplainedMethod.MISERE, title, (forced, here), asked, any_move_wins=even)
    if large == 1:
        singles = Position((1,) * (count if count % 2 else count - 1))
        here = _("Only one heap is larger than 1, so the first player can leave %(position)s.")
        here %= {"position": written(card, singles)}
        return Explanation(ExplainedMethod.MISERE, title, (forced, here), asked, move=singles)
    opening, move = _nim_opening(card)
    switch = _(
        "The winner does so until the opponent leaves just one heap larger than 1, and then leaves "
        "an odd number of single stones. The opponent takes the last of them."
    )
    return Explanation(
        ExplainedMethod.MISERE,
        title,
        (_write_in_binary(), opening, _keep_columns_even(), switch),
        BY_COLUMNS,
        move=move,
        advice=_("To win, leave even columns, and at the end an odd number of single stones."),
        table=_columns(card.heaps),
    )


def by_moore_columns(card: Card) -> Explanation | None:
    most = card.rules.moore_heaps
    if not most or card.rules.misere:
        return None
    numbers: dict[str, object] = {"most": most, "base": most + 1}
    table = _columns(card.heaps, most + 1)
    counting = _("Write the heaps in binary, and count the ones in each column.")
    move = None
    if any(cell.marked for cell in table.foot):
        move = solver_for(card.rules).winning_moves(card.start)[-1]
        numbers["position"] = written(card, move)
        opening = _(
            "In some columns the number of ones is not a multiple of %(base)d. The first player "
            "leaves %(position)s, where it is a multiple in every column."
        )
    else:
        opening = _("In every column the number of ones is a multiple of %(base)d.")
    reason = _(
        "A move changes at most %(most)d of the heaps, so it always spoils such a position. One "
        "more move can always mend it (we state this without proof). Whoever mends takes the last "
        "stone."
    )
    return Explanation(
        ExplainedMethod.BINARY,
        _("Binary, and multiples of %(base)d") % numbers,
        (counting, opening % numbers, reason % numbers),
        BY_COLUMNS[:3],
        move=move,
        table=table,
    )


def by_grundy_values(card: Card) -> Explanation | None:
    if card.rules.is_nim or (len(card.heaps) == 1 and not card.rules.can_split):
        return None
    solver = solver_for(card.rules)
    values = solver.grundy_values(max(card.heaps))
    if values is None:
        return None

    def total(position: Position) -> str:
        parts = [values[heap] for heap in position.heaps] or [0]
        return " ⊕ ".join(map(str, parts)) + f" = {reduce(xor, parts)}" * (len(parts) > 1)

    idea = _(
        "A heap’s Grundy value is the smallest of 0, 1, 2, … that no position one move away has. "
        "The values of several heaps are added as in Nim (⊕): in binary, without carrying."
    )
    here = _("The Grundy value of the starting position is %(sum)s.") % {"sum": total(card.start)}
    move = None
    if reduce(xor, (values[heap] for heap in card.heaps)):
        move = solver.winning_moves(card.start)[-1]
        leaves = _("The first player leaves %(position)s, whose value is %(sum)s.")
        here += " " + leaves % {"position": written(card, move), "sum": total(move)}
    reason = _(
        "Every move spoils a value of 0, and one more move can always bring it back. "
        "The game ends at 0, so whoever leaves 0 makes the last move."
    )
    used = {*card.heaps, *(move.heaps if move else ())}
    small = [heap for heap in range(1, len(values))[:VALUES_SHOWN] if heap not in used]
    sizes = sorted([*used, *small[: max(0, VALUES_SHOWN - len(used))]])
    rows = (
        (Cell(_("Heap")), *(Cell(str(size), size in used) for size in sizes)),
        (Cell(_("Grundy value")), *(Cell(str(values[size]), size in used) for size in sizes)),
    )
    return Explanation(
        ExplainedMethod.GRUNDY,
        _("Grundy values"),
        (idea, here, reason),
        (Ask.WRITE, Ask.START, Ask.ANSWER),
        move=move,
        table=WorkedTable(_("Grundy values of single heaps"), rows),
    )


def _write_in_binary() -> str:
    return _(
        "Write the heaps in binary. Call a column even if it has an even number of ones, and odd "
        "if not."
    )


def _keep_columns_even() -> str:
    return _(
        "When all columns are even, any move makes one odd, and the answer can always make them "
        "all even again."
    )


def _only_even_at_the_end() -> str:
    return _("With no stones left every column is even: whoever evens them takes the last stone.")


def _nim_opening(card: Card) -> tuple[str, Position | None]:
    odd = reduce(xor, card.heaps)
    if not odd:
        return _("Here every column is even from the start."), None
    column = 1 << odd.bit_length() - 1
    # Not the longest heap: only one with a 1 in the highest odd column gets smaller.
    heap = max(heap for heap in card.heaps if heap & column)
    heaps = list(card.heaps)
    heaps[heaps.index(heap)] = heap ^ odd
    sentence = _(
        "Find the highest column with an odd number of ones: the column of %(column)ds. The heap "
        "of %(heap)d has a 1 there, and the move %(heap)d → %(left)d makes every column even."
    ) % {"column": column, "heap": heap, "left": heap ^ odd}
    return sentence, Position.of(heaps)


def _columns(heaps: Sequence[int], base: int = 2) -> WorkedTable:
    """The heaps in binary, with each column marked whose ones are no multiple of `base`."""
    columns = [1 << power for power in reversed(range(max(heaps).bit_length()))]
    counts = {column: sum(bool(heap & column) for heap in heaps) for column in columns}

    def row(name: object, numbers: Sequence[int]) -> tuple[Cell, ...]:
        marks = (counts[column] % base > 0 for column in columns)
        return (*cells(name), *map(Cell, map(str, numbers), marks))

    return WorkedTable(
        _("Columns with an odd number of ones are marked")
        if base == 2
        else _("The heaps in binary"),
        tuple(row(heap, [int(bool(heap & column)) for column in columns]) for heap in heaps),
        head=row(_("Heap"), columns),
        foot=row(_("Ones"), list(counts.values())),
    )
