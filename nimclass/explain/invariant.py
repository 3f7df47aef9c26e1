"""Joke games: the number of moves, or its parity, is fixed from the start."""

from nimclass.explain.explanation import Ask, ExplainedMethod, Explanation
from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules import Card
from nimclass.rules.amounts import Amount, Listed, as_range


def by_invariant(card: Card) -> Explanation | None:
    rules, total = card.rules, sum(card.heaps)
    if rules.only_splits:
        moves = total - len(card.heaps)
        idea = _(
            "Every move adds exactly one heap. At the start the number of heaps is %(heaps)d; "
            "at the end it is %(total)d, one for each stone."
        ) % {"heaps": len(card.heaps), "total": total}
        return _counted(card, moves, idea, f"{total} − {len(card.heaps)} = {moves}")
    if take := _only_value(rules.only_take):
        counts = [heap // take for heap in card.heaps]
        idea = _(
            "Every move takes exactly %(take)d, so each heap lasts a fixed number of moves."
        ) % {"take": take}
        working = " + ".join(map(str, counts)) + f" = {sum(counts)}" * (len(counts) > 1)
        return _counted(card, sum(counts), idea, working)
    if (step := _only_value(rules.only_add)) and rules.goal:
        missing = rules.goal - total
        moves = -(-missing // step)
        idea = _("Every move adds exactly %(step)d, and the goal is %(missing)d away.")
        return _counted(card, moves, idea % {"step": step, "missing": missing}, str(moves))
    takes = rules.only_take
    if isinstance(takes, Listed) and 1 in takes.values and all(take % 2 for take in takes.values):
        idea = _(
            "Every move takes an odd number, so the number of stones turns from even to odd "
            "and back, until it reaches 0."
        )
        if total % 2:
            count = _("It starts at %(total)d, so every game lasts an odd number of moves.")
        else:
            count = _("It starts at %(total)d, so every game lasts an even number of moves.")
        return _decided(card, total, idea, count % {"total": total})
    return None


def _only_value(amount: Amount | None) -> int | None:
    values = as_range(amount)
    return values[0] if values and len(values) == 1 else None


def _counted(card: Card, moves: int, idea: str, working: str) -> Explanation:
    count = ngettext(
        "So every game lasts %(count)s move, however both play.",
        "So every game lasts %(count)s moves, however both play.",
        moves,
    ) % {"count": working}
    return _decided(card, moves, idea, count)


def _decided(card: Card, moves: int, *steps: str) -> Explanation:
    if moves % 2:
        last = _("The first player makes the odd moves, and so makes the last one.")
    else:
        last = _("The second player makes the even moves, and so makes the last one.")
    twist = [_("In this game the last move loses.")] if card.rules.misere else []
    return Explanation(
        ExplainedMethod.INVARIANT,
        _("A joke game: count the moves"),
        (*steps, last, *twist),
        (Ask.ALIKE, Ask.LENGTH, Ask.LAST, *[Ask.GOAL] * len(twist)),
        any_move_wins=bool(moves % 2) != card.rules.misere,
    )
