"""Marking positions from the end backwards, which explains any game."""

from itertools import islice

from nimclass.explain.explanation import (
    Ask,
    Cell,
    ExplainedMethod,
    Explanation,
    WorkedTable,
    abridged,
    cells,
)
from nimclass.explain.notation import written
from nimclass.explain.periods import find_period
from nimclass.explain.reach import next_positions
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Position
from nimclass.solver import TooLargeError, solver_for
from nimclass.solver.near_the_end import sizes_from_the_end

ANSWERS_SHOWN = 6
LONGEST_LIST = 1_000
LARGE_HEAP = 100


def by_marking_backwards(card: Card) -> Explanation:
    rules = card.rules
    if not rules.last_move_decides:
        ending = _("Begin at the end: where the game is over, the rules say who has won.")
    elif rules.misere:
        ending = _("Begin at the end. The last move loses, so a position with no move is winning.")
    elif rules.is_number_game:
        ending = _(
            "Begin at the end: where the game is over, the player whose turn it is has lost."
        )
    else:
        ending = _("Begin at the end: a position with no move is losing.")
    if rules.goal:
        ending += " " + _("Here that means a total of %(goal)d or more.") % {"goal": rules.goal}
    steps = [
        ending,
        _(
            "Work backwards: a position is winning if some move leads to a losing one, "
            "and losing if every move leads to a winning one."
        ),
    ]
    if by_period := _by_period(card):
        steps += by_period
    elif len(sizes := _losing_heaps(card)) > 1:
        steps.append(
            _("The losing heaps turn out to be %(sizes)s.") % {"sizes": abridged(sizes, 12)}
        )
    move = quickest_win(card, card.start)
    if move is None:
        here = _("From %(position)s every move leads to a winning position.")
    else:
        here = _("The first player leaves %(position)s, which is losing.")
    steps.append(here % {"position": written(card, move or card.start)})
    asked = (Ask.SIMPLEST, Ask.BACKWARDS, Ask.LOSING, Ask.PATTERN, Ask.END)
    return Explanation(
        ExplainedMethod.GRAPH,
        _("Working backwards"),
        tuple(steps),
        (*asked[: len(steps) - 1], Ask.START),
        move=move,
        table=_answers(card, move or card.start),
        table_step=len(steps),
        advice=_("To win, always leave your opponent a losing position."),
    )


def _by_period(card: Card) -> list[str]:
    """For one large heap: the proved period, and the small heap that shares its fate."""
    rules, heap = card.rules, card.heaps[0]
    if len(card.heaps) > 1 or heap <= LARGE_HEAP or rules.is_number_game or not rules.largest_take:
        return []
    period = find_period(rules)
    if not period or not period.proved or heap < period.start + period.length:
        return []
    times = (heap - period.start) // period.length
    first, solver = range(period.start + period.length), solver_for(rules)
    losing = [size for size in first if not solver.wins(rules.position([size]))]
    return [
        _("Up to %(last)d, the losing heaps are %(sizes)s.")
        % {"last": first[-1], "sizes": abridged(losing, 12)},
        period.sentence,
        _("%(heap)d = %(times)d × %(length)d + %(small)d, so it has the same answer as %(small)d.")
        % {
            "heap": heap,
            "times": times,
            "length": period.length,
            "small": heap - times * period.length,
        },
    ]


def _losing_heaps(card: Card) -> list[int]:
    """From the end to the start, for a short game that is all on one heap and has no memory."""
    rules, heap = card.rules, card.heaps[0]
    if len(card.heaps) > 1 or rules.can_split or rules.has_memory:
        return []
    if rules.is_number_game:
        line = sizes_from_the_end(card)
        sizes = range(line.start, heap + line.step, line.step)
    else:
        sizes = range(rules.goal - 1, heap - 1, -1) if rules.goal else range(heap + 1)
    if len(sizes) > LONGEST_LIST + 1:
        return []
    try:
        return [size for size in sizes if not solver_for(rules).wins(rules.position([size]))]
    except TooLargeError:  # a number game may never end from a size that play does not reach
        return []


def quickest_win(card: Card, position: Position) -> Position | None:
    """The winning move that comes nearest to the end, mostly judged by the stones left."""
    if card.rules.is_number_game:
        return solver_for(card.rules).quickest_move(position)
    winning = solver_for(card.rules).winning_moves(position)
    direction = -1 if card.rules.grows else 1
    return min(winning, key=lambda after: direction * sum(after.heaps), default=None)


def _answers(card: Card, losing: Position) -> WorkedTable | None:
    tries = list(islice(next_positions(card.rules, losing), ANSWERS_SHOWN + 1))
    rows = []
    for after in tries[:ANSWERS_SHOWN]:
        answer = quickest_win(card, after)
        text = written(card, answer) if answer else _("the game is over")
        rows.append((Cell(written(card, after)), Cell(text, marked=True)))
    if not rows:
        return None
    if len(tries) > ANSWERS_SHOWN:
        caption = _("Some of the moves from %(position)s")
    else:
        caption = _("Every move from %(position)s")
    return WorkedTable(
        caption % {"position": written(card, losing)},
        tuple(rows),
        head=cells(_("The opponent leaves"), _("The answer")),
    )
