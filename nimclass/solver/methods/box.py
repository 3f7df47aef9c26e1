"""Every position that fits under some heaps, as the cells of one array."""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from nimclass.rules import Heaps, Position, Rules
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral
from nimclass.solver.budget import CELLS_PER_STEP, TABLE_STEPS, Budget
from nimclass.solver.methods.sizes import count_under
from nimclass.solver.methods.takes import Numbers, Takes

_UNKNOWN = np.iinfo(np.int32).max
_STEPS_PER_GROUP = 3


class Box:
    """The positions of a taking game as numbered cells; a move subtracts an *offset*."""

    def __init__(self, rules: Rules, corner: Heaps) -> None:
        self.corner = corner
        self._misere = rules.misere
        self._shape = [heap + 1 for heap in corner]
        self._strides = [prod(self._shape[axis + 1 :]) for axis in range(len(corner))]
        single = [kind.amount for kind in rules.kinds if isinstance(kind, Take | TakeFromSeveral)]
        self._single = Takes(single, corner[-1])
        self._equal = [
            Takes([kind.amount], corner[-1]) for kind in rules.kinds if isinstance(kind, TakeEqual)
        ]
        self._several = [
            (Takes([kind.amount], corner[-1]), min(kind.from_heaps, len(corner)))
            for kind in rules.kinds
            if isinstance(kind, TakeFromSeveral)
        ]
        axes = len(corner)
        groups = axes + len(self._equal) * comb(axes, 2)
        groups += sum(comb(axes, n) for _takes, most in self._several for n in range(1, most + 1))
        every = [self._single, *self._equal, *(takes for takes, _most in self._several)]
        divisors = sum(takes.by_divisors for takes in every)
        self._steps_per_cell = 4 + _STEPS_PER_GROUP * groups + 12 * axes * divisors
        self.plies: NDArray[np.int32] = np.zeros(0, dtype=np.int32)
        self.chances: NDArray[np.float64] = np.zeros(0)

    @property
    def weight(self) -> int:
        return self.plies.nbytes + self.chances.nbytes

    def cell(self, heaps: Heaps) -> int | None:
        """The number of the cell for these heaps; None if they do not fit."""
        spare = len(self.corner) - len(heaps)
        if spare < 0:
            return None
        cell = 0
        for axis, heap in enumerate(heaps, spare):
            if heap > self.corner[axis]:
                return None
            cell += heap * self._strides[axis]
        return cell

    def _heaps(self, cell: int) -> list[int]:
        return [
            cell // stride % size for stride, size in zip(self._strides, self._shape, strict=True)
        ]

    def position(self, cell: int) -> Position:
        return Position.of(self._heaps(cell))

    def successors(self, cell: int) -> Numbers:
        """The cells that the moves from `cell` lead to, one for each move."""
        heaps = self._heaps(cell)
        offsets = self._offsets(lambda takes, axis: takes.from_heap(heaps[axis]))
        return cell - (np.unique(offsets) if self._rules_overlap else offsets)

    @property
    def _rules_overlap(self) -> bool:
        return len(self._equal) + len(self._several) > 1

    def _predecessors(self, cell: int) -> Numbers:
        heaps, corner = self._heaps(cell), self.corner
        return cell + self._offsets(
            lambda takes, axis: takes.leaving(heaps[axis], corner[axis] - heaps[axis])
        )

    def _offsets(self, amounts: Callable[[Takes, int], Numbers]) -> Numbers:
        groups = list(self._groups(amounts))
        return groups[0] if len(groups) == 1 else np.concatenate(groups)

    def _groups(self, amounts: Callable[[Takes, int], Numbers]) -> Iterator[Numbers]:
        strides, axes = self._strides, range(len(self.corner))
        for axis in axes:
            yield amounts(self._single, axis) * strides[axis]
        for takes in self._equal:
            each = [amounts(takes, axis) for axis in axes]
            for one, other in combinations(axes, 2):
                shared = (
                    np.intersect1d(each[one], each[other], assume_unique=True)
                    if takes.by_divisors
                    else min(each[one], each[other], key=len)
                )
                yield shared * (strides[one] + strides[other])
        for takes, most in self._several:
            touching: list[tuple[int, Numbers]] = []
            for axis in axes:
                own = amounts(takes, axis) * strides[axis]
                more = [(n + 1, (old[:, None] + own).ravel()) for n, old in touching if n < most]
                yield from (offsets for _n, offsets in more)
                touching += [(1, own), *more]

    def sieve(self) -> None:
        """Fill `plies`. The first cell not yet known to win is lost, and all that lead to it win.

        So only lost positions cost any work, and a game with many moves has few of them.
        """
        budget = Budget(TABLE_STEPS)
        cells = prod(self._shape)
        plies = np.full(cells, _UNKNOWN, dtype=np.int32)
        won = bytearray(cells)
        won_view = np.frombuffer(won, dtype=np.uint8)
        cell = 0
        while cell >= 0:
            after = self.successors(cell)
            length = plies[cell] = int(plies[after].max()) + 1 if len(after) else 0
            budget.spend(self._steps(len(after)))
            if len(after) or not self._misere:
                before = self._predecessors(cell)
                budget.spend(self._steps_per_cell + 4 * len(before) / CELLS_PER_STEP)
                plies[before] = np.minimum(plies[before], length + 1)
                won_view[before] = 1
            cell = won.find(0, cell + 1)
        self.plies = plies

    def _steps(self, moves: float) -> float:
        return self._steps_per_cell + moves * (10 if self._rules_overlap else 2) / CELLS_PER_STEP

    def can_average(self) -> bool:
        middle = self.cell(tuple(heap // 2 for heap in self.corner)) or 0
        steps = count_under(self.corner) * self._steps(len(self.successors(middle)))
        return steps + prod(self._shape) * len(self.corner) / 40 <= TABLE_STEPS

    def average(self) -> None:
        """Fill `chances`, for the cells whose heaps ascend."""
        heaps = np.indices(self._shape, dtype=np.int32).reshape(len(self._shape), -1)
        heaps.sort(axis=0)
        ascending = np.asarray(np.ravel_multi_index(tuple(heaps), self._shape))
        chances = np.full(len(ascending), float(self._misere))
        cells = np.flatnonzero(ascending == np.arange(len(ascending))).tolist()
        for cell in cells:
            if len(after := self.successors(cell)):
                chances[cell] = 1 - chances[ascending[after]].sum() / len(after)
        self.chances = chances
