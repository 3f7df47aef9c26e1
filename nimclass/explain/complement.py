"""One heap and a range of takes: complete the opponent's take to a fixed number."""

from nimclass.explain.explanation import (
    Ask,
    Cell,
    ExplainedMethod,
    Explanation,
    WorkedTable,
    abridged,
    cells,
)
from nimclass.i18n import gettext as _
from nimclass.rules import Card, Position
from nimclass.rules.amounts import as_range

COLUMNS = 6


def by_complement(card: Card) -> Explanation | None:
    takes = as_range(card.rules.only_take)
    if not takes or len(card.heaps) != 1:
        return None
    heap, least, pair = card.heaps[0], takes[0], takes[0] + takes[-1]
    # In misère play the aim is to leave the opponent one last move, not none.
    aside = least * card.rules.misere
    rounds, excess = divmod(heap - aside, pair)
    take = min(excess, takes[-1]) if excess >= least else 0
    left = heap - take
    numbers = {"pair": pair, "take": take, "left": left, "end": left % pair}
    division = f"{heap}{f' − {aside}' * bool(aside)} = {rounds} × {pair}"
    division += f" + {excess}" * bool(excess)
    if aside:
        reserve = _("The last move loses, so set %(aside)d aside for the opponent:")
        division = f"{reserve % {'aside': aside}} {division}"
    if take:
        opening = _(
            "The first player takes %(take)d, leaves %(left)d, and then answers in this way."
        )
    else:
        opening = _("The second player answers in this way from the very start.")
    if card.rules.misere:
        ending = _("At %(end)d the opponent has to make the last move, which loses.")
    else:
        ending = _("At %(end)d the opponent has no move.")
    heaps_left = abridged(range(left, -1, -pair))
    landmarks = _("The opponent is left with %(numbers)s.") % {"numbers": heaps_left}
    return Explanation(
        ExplainedMethod.COMPLEMENT,
        _("Making a fixed total: %(pair)d") % numbers,
        (
            _(
                "Whatever the opponent takes, you can answer so that the two moves take %(pair)d "
                "together."
            )
            % numbers,
            f"{division}. {opening % numbers}",
            f"{landmarks} {ending % numbers}",
        ),
        (Ask.ANSWER, Ask.START, Ask.END),
        move=Position.of([left]) if take else None,
        table=_answers(takes, pair),
        advice=_("To win, leave the opponent %(numbers)s and so on.")
        % {"numbers": ", ".join(str((aside or pair) + pair * times) for times in range(3))},
    )


def _answers(takes: range, pair: int) -> WorkedTable:
    shown = takes if len(takes) <= COLUMNS else [*takes[: COLUMNS - 2], None, takes[-1]]
    return WorkedTable(
        _("Together always %(pair)d") % {"pair": pair},
        (
            cells(_("The opponent takes"), *(take or "…" for take in shown)),
            (
                Cell(_("The answer")),
                *(Cell(str(pair - take), marked=True) if take else Cell("…") for take in shown),
            ),
        ),
    )
