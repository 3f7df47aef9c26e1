"""Positions as people write them: 3 3 > 3 1 > 1 1."""

import re
from collections.abc import Iterable

from nimclass.i18n import gettext as _
from nimclass.records.errors import NotationError, shortened
from nimclass.rules import Heaps, Position


def parse_heaps(text: str) -> Heaps:
    """The non-empty heaps of one position, in the order written."""
    numbers = text.strip().strip("()").replace(",", " ").split()
    if not numbers or not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise NotationError(_("“%(text)s” is not a position.") % {"text": shortened(text)})
    return tuple(heap for heap in map(int, numbers) if heap)


def parse_positions(text: str) -> list[Heaps]:
    return [parse_heaps(part) for part in re.split(r"->|[>→;()]", text) if part.strip(", ")]


def format_positions(positions: Iterable[Position]) -> str:
    return " > ".join(" ".join(map(str, position.heaps)) or "0" for position in positions)
