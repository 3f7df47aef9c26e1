"""One number for each size of heap, from which the answers for a sum of heaps follow."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache  # noqa: TID251
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimclass.rules import MAX_STONES_TO_SOLVE, Rules
from nimclass.solver.budget import CELLS_PER_STEP, TABLE_STEPS
from nimclass.solver.methods.heap_moves import HeapMoves
from nimclass.solver.methods.table_cache import TABLE_CACHE

Values = NDArray[Any]
# Tables grow by these fixed stages, so what one covers never depends on what was asked before.
STAGES = (64, 256, 1_024, 4_096, 10_240, 20_480, 40_960, 102_400, MAX_STONES_TO_SOLVE + 1)
_SMALL_BYTES = 8 * 1_024  # enough for any heap in play; a larger table goes into the cache
_SPLITS_KEPT = 128  # more than an octal code has digits


def parts(values: Values, total: int, most: int) -> tuple[Values, Values]:
    """The values of the smaller and of the larger heap, for each way to split `total`."""
    return values[1 : most + 1], values[total - 1 : total - most - 1 : -1]


class _Progress(NamedTuple):
    values: Values
    period: int = 0  # once proved, `values` goes on repeating its last `period` entries
    stopped: bool = False

    @property
    def weight(self) -> int:
        return self.values.nbytes


class HeapTable(ABC):
    dtype: type = np.int64
    steps_per_heap = 12
    # How much faster than scattered cells a run of neighbouring ones is read.
    run_speed = 1

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._small = _Progress(np.zeros(0, dtype=self.dtype))

    @abstractmethod
    def _of_splits(self, small: Values, large: Values) -> Any:
        """A summary of all the ways to split one total."""

    @abstractmethod
    def _of_heap(self, leaves: Values, splits: list[Any]) -> Any:
        """The heap's value; None if it has none, nor has any larger heap."""

    def _period(self, values: Values, moves: HeapMoves) -> int:
        return 0

    def _formula(self) -> Callable[[Values], Values] | None:
        return None

    def reaching(self, heap: int) -> Values:
        """The values from heap 0 on: up to `heap` at least, or else as far as the budget goes."""
        progress = self._small
        if heap >= len(progress.values):
            progress = self._furthest()
        while heap >= len(progress.values) and not progress.stopped:
            progress = self._grown(progress)
            if len(progress.values) < len((furthest := self._furthest()).values):
                continue  # another thread is ahead
            if progress.weight <= _SMALL_BYTES:
                self._small = progress
            else:
                TABLE_CACHE.keep(self, progress, replacing=furthest)
        return progress.values

    def _furthest(self) -> _Progress:
        return next(iter(TABLE_CACHE.tables(self)), self._small)

    def _grown(self, progress: _Progress) -> _Progress:
        known = len(progress.values)
        size = next((stage for stage in STAGES if stage > known), 0)
        if not size:
            return progress._replace(stopped=True)
        if formula := self._formula():
            return _Progress(formula(np.arange(size)))
        if progress.period:
            more = np.resize(progress.values[-progress.period :], size - known)
            return progress._replace(values=np.concatenate((progress.values, more)))
        moves = HeapMoves(self.rules, size)
        if size * self._steps_per_heap(moves, size) > TABLE_STEPS:
            return progress._replace(stopped=True)

        values = np.concatenate((progress.values, np.zeros(size - known, dtype=self.dtype)))
        of_splits = lru_cache(_SPLITS_KEPT)(lambda *split: self._of_splits(*parts(values, *split)))
        for heap in range(known, size):
            splits = [of_splits(*split) for split in moves.splits(heap)]
            value = self._of_heap(values[moves.leaves(heap)], splits)
            if value is None:
                return _Progress(values[:heap], stopped=True)
            values[heap] = value
        return _Progress(values, self._period(values, moves))

    def _steps_per_heap(self, moves: HeapMoves, size: int) -> float:
        leaves = moves.leaves(size // 2)
        cells = (
            (leaves.stop - leaves.start) / self.run_speed
            if isinstance(leaves, slice)
            else len(leaves) / 1.5
        )
        steps = self.steps_per_heap + len(moves.splitting) / 2 + 10 * moves.by_divisors
        if moves.splitting:
            cells += size / 4
            steps += self.steps_per_heap
        return float(steps + cells / CELLS_PER_STEP)


class Biases(HeapTable):
    """Under random play: the chance that a heap lasts an even number of moves, less that of odd.

    Whichever heap a random move falls on, it is a random move of that heap. So heaps are
    independent, and the bias of a position is the product of its heaps' biases.
    """

    dtype = np.float64
    steps_per_heap = 8
    run_speed = 14
    NEGLIGIBLE = 1e-15

    def _of_splits(self, small: Values, large: Values) -> tuple[float, int]:
        return float((small * large).sum()), len(small)

    def _of_heap(self, leaves: Values, splits: list[tuple[float, int]]) -> float:
        total, count = float(leaves.sum()), len(leaves)
        for bias, ways in splits:
            total += bias
            count += ways
        if not count:
            return 1.0
        # Products of smaller numbers than this are subnormal, and very slow.
        return -total / count if abs(total) > 1e-150 else 0.0

    def _period(self, values: Values, moves: HeapMoves) -> int:
        # A bias is an average of earlier ones, so once they have settled they stay settled.
        size = len(values)
        if moves.reach is None or 4 * moves.reach > size:
            return 0
        if moves.splitting:
            return int(np.abs(values[size // 4 :]).max() < self.NEGLIGIBLE)
        period = 2 * moves.stride(size)
        tail = values[-moves.reach - period - 1 :]
        return period if np.abs(tail[period:] - tail[:-period]).max() < self.NEGLIGIBLE else 0


class Shortest(HeapTable):
    """The fewest moves in which a heap can be played out."""

    def _of_splits(self, small: Values, large: Values) -> int:
        return int((small + large).min())

    def _of_heap(self, leaves: Values, splits: list[int]) -> int:
        return 1 + min([*splits, int(leaves.min())] if len(leaves) else splits, default=-1)
