"""Games that only take stones, solved over a whole box of positions at once."""

from collections import Counter, deque
from math import prod
from operator import ge

from nimclass.rules import Heaps, Position, Rules
from nimclass.rules.taking import Taking
from nimclass.solver.answers import Chance
from nimclass.solver.budget import TooLargeError
from nimclass.solver.methods.box import Box
from nimclass.solver.methods.method import SolvingMethod
from nimclass.solver.methods.table_cache import TABLE_CACHE

MOST_CELLS = 4_200_000
MOST_AXES = 8
_CHEAP_CELLS = 5_000


def only_takes(rules: Rules) -> bool:
    return all(isinstance(kind, Taking) for kind in rules.kinds)


def _cells(corner: Heaps) -> int:
    return prod(heap + 1 for heap in corner)


def _fits(heaps: Heaps) -> bool:
    return len(heaps) <= MOST_AXES and _cells(heaps) <= MOST_CELLS


def _corners(heaps: Heaps) -> list[Heaps]:
    """The corners of boxes to try: a roomier one first, if cheap, to serve later questions."""
    roomy = tuple(1 << heap.bit_length() for heap in heaps or (1,))
    return [roomy, heaps] if _cells(roomy) <= _CHEAP_CELLS else [heaps]


class Sieve(SolvingMethod):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._refused: deque[Heaps] = deque(maxlen=16)

    def _known(self, position: Position, chances: bool = False) -> tuple[Box, int] | None:
        box: Box
        for box in TABLE_CACHE.tables(self):
            if len(box.chances if chances else box.plies):
                cell = box.cell(position.heaps)
                if cell is not None:
                    return box, cell
        return None

    def knows(self, position: Position) -> bool:
        return self._known(position) is not None

    def _sieved(self, position: Position) -> tuple[Box, int] | None:
        heaps = position.heaps
        if known := self._known(position):
            return known
        if not _fits(heaps) or any(
            len(heaps) >= len(refused) and all(map(ge, heaps[::-1], refused[::-1]))
            for refused in tuple(self._refused)
        ):
            return None
        for corner in _corners(heaps):
            box = Box(self.rules, corner)
            try:
                box.sieve()
            except TooLargeError:
                self._refused.append(corner)
            else:
                TABLE_CACHE.keep(self, box)
                return box, box.cell(heaps) or 0
        return None

    def covers(self, position: Position) -> bool:
        return self._sieved(position) is not None

    def plies(self, position: Position) -> int | None:
        found = self._sieved(position)
        return None if found is None else int(found[0].plies[found[1]])

    def wins(self, position: Position) -> bool:
        return (self.plies(position) or 0) % 2 != self.rules.misere

    def winning_moves(self, position: Position) -> Counter[Position]:
        found = self._sieved(position)
        assert found is not None
        box, cell = found
        after = box.successors(cell)
        lost = after[box.plies[after] % 2 == self.rules.misere]
        return Counter(map(box.position, lost.tolist()))

    def chance(self, position: Position) -> Chance | None:
        if known := self._known(position, chances=True):
            return Chance(float(known[0].chances[known[1]]), exact=True)
        for corner in _corners(position.heaps) if _fits(position.heaps) else ():
            box = Box(self.rules, corner)
            if box.can_average():
                box.average()
                TABLE_CACHE.keep(self, box)
                return Chance(float(box.chances[box.cell(position.heaps) or 0]), exact=True)
        return None
