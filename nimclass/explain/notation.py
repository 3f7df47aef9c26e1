"""Writing positions for a reader who has the card's start in mind."""

from nimclass.rules import Card, Heaps, Position
from nimclass.rules.position import format_heaps
from nimclass.rules.taking import TakeRelative


def in_order(card: Card, position: Position) -> Heaps:
    """Largest heap first, if the start is laid out so."""
    if position == card.start:
        return card.heaps
    return position.heaps[::-1] if card.heaps[:1] > card.heaps[-1:] else position.heaps


def written(card: Card, position: Position) -> str:
    """In “(15) ≤4”, 4 is the most that may be taken next."""
    text = format_heaps(in_order(card, position))
    rule = card.rules.kinds[0]
    if isinstance(rule, TakeRelative) and position.heaps and position.last_take:
        return f"{text}\N{NO-BREAK SPACE}≤{rule.factor * position.last_take}"
    return text
