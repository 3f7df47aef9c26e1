"""Writing positions for a reader who has the card's start in mind."""

from nimclass.rules import Card, Position
from nimclass.rules.position import format_heaps
from nimclass.rules.taking import TakeRelative


def written(card: Card, position: Position) -> str:
    """Largest heap first if the start is laid out so. “≤ 4” is the most that may be taken next."""
    if position == card.start:
        return format_heaps(card.heaps)
    descending = card.heaps[:1] > card.heaps[-1:]
    text = format_heaps(position.heaps[::-1] if descending else position.heaps)
    rule = card.rules.kinds[0]
    if isinstance(rule, TakeRelative) and position.heaps:
        return f"{text}\N{NO-BREAK SPACE}≤{rule.factor * position.last_take}"
    return text
