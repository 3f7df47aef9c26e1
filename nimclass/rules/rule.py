"""What every kind of move provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nimclass.rules.offers import Offer
from nimclass.rules.position import Heaps, Move, Position


class Rule(ABC):
    can_split = False  # whether the rule is of a kind that may leave two heaps in place of one

    def moves(self, position: Position) -> Iterator[Move]:
        """Each move once, lazily: there may be astronomically many. A number rule has `steps`."""
        raise NotImplementedError

    def allows(self, position: Position, after: Heaps) -> bool:
        """Whether one of `moves` leaves `after` (ascending), found without listing them all."""
        raise NotImplementedError

    @abstractmethod
    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        """The choices on a board whose heaps lie in this order, empty ones included."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    def phrases(self, one_heap: bool) -> Iterable[str]:
        """The endings that it gives to “On your turn, …”; briefer if the game has one heap."""
        return ()

    def remark(self) -> str:
        """Whole sentences to follow the phrases, if the rule needs any."""
        return ""

    def can_always_take_one(self) -> bool:
        return False

    def largest_take(self) -> int | None:
        """The most that a move takes; None unless each just takes a bounded amount from a heap."""
        return None

    def memory_label(self, position: Position) -> str:
        """What to write after the heaps, if the next move depends on an earlier one."""
        return ""


class OneHeapRule(Rule):
    """A rule whose move changes one heap, whatever the others hold."""

    @abstractmethod
    def results(self, heap: int) -> Iterator[Heaps]:
        """Each thing that the heap may become once: non-empty heaps, ascending."""

    def moves(self, position: Position) -> Iterator[Move]:
        for index, heap in enumerate(position.heaps):
            for parts in self.results(heap):
                yield ((index, parts),)

    def allows(self, position: Position, after: Heaps) -> bool:
        gone, new = [], list(after)
        for heap in position.heaps:
            if heap in new:
                new.remove(heap)
            else:
                gone.append(heap)
        return len(gone) == 1 and self.allows_result(gone[0], tuple(new))

    def allows_result(self, heap: int, parts: Heaps) -> bool:
        return parts in self.results(heap)


def remainder(stones: int) -> Heaps:
    return (stones,) if stones else ()
