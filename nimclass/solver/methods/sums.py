"""Games in which every move changes one heap, so that each heap can be solved alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from math import prod
from random import Random
from typing import Any

import numpy as np

from nimclass.caching import cached_property
from nimclass.rules import MAX_STONES, Heaps, Position, Rules
from nimclass.solver.answers import Chance
from nimclass.solver.budget import ESTIMATE_STEPS, LISTING_STEPS, Budget
from nimclass.solver.methods.grundy import Codes, together
from nimclass.solver.methods.heap_moves import HeapMoves
from nimclass.solver.methods.heap_tables import Biases, Shortest, Values, parts
from nimclass.solver.methods.method import SolvingMethod
from nimclass.solver.methods.random_play import MOST_PLAYOUTS


def _largest(position: Position) -> int:
    return position.heaps[-1] if position.heaps else 0


class Sum(SolvingMethod):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._codes = Codes(rules)
        self._normal_codes = Codes(replace(rules, misere=False)) if rules.misere else self._codes
        self._biases = Biases(rules)
        self._shortest = Shortest(rules)
        self._playable_moves = HeapMoves(rules, MAX_STONES)

    def _moves(self, heap: int) -> HeapMoves:
        return self._playable_moves if heap <= MAX_STONES else HeapMoves(self.rules, heap)

    def normal_values(self, up_to: int) -> Values:
        """Grundy values from heap 0 on; fewer than asked for if the budget runs out."""
        return self._normal_codes.reaching(up_to)[: up_to + 1] >> 1

    def covers(self, position: Position) -> bool:
        return _largest(position) < len(self._codes.reaching(_largest(position)))

    def _is_lost(self, code: int | Values) -> Any:
        """Whether a position with this code is lost; for an array of codes, an array of answers."""
        return (code == 1) | (code == 2) if self.rules.misere else code == 0

    def wins(self, position: Position) -> bool:
        codes = self._codes.reaching(_largest(position))
        return not self._is_lost(reduce(together, map(codes.item, position.heaps), 0))

    def winning_moves(self, position: Position) -> Counter[Position]:
        codes = self._codes.reaching(_largest(position))
        moves = self._moves(_largest(position))
        budget = Budget(LISTING_STEPS)
        found: Counter[Position] = Counter()
        for heap, copies in Counter(position.heaps).items():
            rest = list(position.heaps)
            rest.remove(heap)
            others = np.array(reduce(together, map(codes.item, rest), 0))
            leaves = np.arange(heap)[moves.leaves(heap)]
            winning = leaves[self._is_lost(together(codes[leaves], others))]
            results: list[Heaps] = [(left,) for left in winning.tolist()]
            for total, most in moves.splits(heap):
                lost = self._is_lost(together(together(*parts(codes, total, most)), others))
                smalls = np.flatnonzero(lost) + 1
                budget.spend(len(smalls))
                results += [(small, total - small) for small in smalls.tolist()]
            budget.spend(len(results) * (3 + len(rest) / 10))
            for result in results:
                found[Position.of([*rest, *result])] += copies
        return found

    @cached_property
    def _twins(self) -> Values:
        """For each heap, the smallest heap that has the same moves. Large takes make many alike."""
        twins = np.zeros(MAX_STONES + 1, dtype=np.int64)
        by_moves: dict[frozenset[int], int] = {}
        for heap in range(len(twins)):
            moves = frozenset(twins[self._playable_moves.leaves(heap)].tolist())
            twins[heap] = by_moves.setdefault(moves, heap)
        return twins

    def _has_twins(self, position: Position) -> bool:
        return not self._playable_moves.splitting and _largest(position) <= MAX_STONES

    def simplest(self, position: Position) -> Position:
        if not self._has_twins(position):
            return position
        return Position.of(map(self._twins.item, position.heaps))

    def replies(self, position: Position) -> Iterator[Position]:
        if not self._has_twins(position):
            yield from super().replies(position)
            return
        heaps = self.simplest(position).heaps
        for index, heap in enumerate(heaps):
            leaves = set(self._twins[self._playable_moves.leaves(heap)].tolist())
            # The smallest take first, as it most often holds out longest.
            for left in sorted(leaves, reverse=True):
                yield Position.of([*heaps[:index], left, *heaps[index + 1 :]])

    def fewest_plies(self, position: Position) -> int:
        shortest = self._shortest.reaching(min(_largest(position), MAX_STONES))
        return sum(shortest.item(heap) for heap in position.heaps if heap < len(shortest))

    def is_joke(self, position: Position) -> bool | None:
        """True if no heap worth 2 or more can arise, False if one can, None if unknown."""
        values = self.normal_values(_largest(position))
        if _largest(position) >= len(values):
            return None
        if values.max() <= 1:
            return True
        moves = self._moves(_largest(position))
        sizes = np.arange(len(values))
        seen = np.zeros(len(values), dtype=np.bool_)
        budget = Budget(LISTING_STEPS)
        new, waiting = np.array(position.heaps), []
        while not (values[new] > 1).any():
            seen[new] = True
            waiting += sorted(new.tolist(), reverse=True)
            if not waiting:
                return True
            heap = waiting.pop()
            halves = (half for split in moves.splits(heap) for half in parts(sizes, *split))
            new = np.concatenate((sizes[moves.leaves(heap)], *halves))
            budget.spend(10 + len(new) / 100)
            new = new[~seen[new]]
        return False

    def chance(self, position: Position) -> Chance:
        biases = self._biases.reaching(_largest(position))
        bias = prod(biases.item(heap) for heap in position.heaps if heap < len(biases))
        beyond = [heap for heap in position.heaps if heap >= len(biases)]
        if beyond:
            bias *= self._sampled_bias(beyond, biases)
        return Chance((1 + bias if self.rules.misere else 1 - bias) / 2, exact=not beyond)

    def _sampled_bias(self, heaps: list[int], biases: Values) -> float:
        """Play the heaps at random until they are small enough for the table."""
        moves, rng = self._moves(heaps[-1]), Random(0)
        samples: list[float] = []
        steps = 0.0
        while len(samples) < MOST_PLAYOUTS and steps < ESTIMATE_STEPS:
            bias, waiting = 1.0, list(heaps)
            while waiting and abs(bias) > Biases.NEGLIGIBLE:
                heap = waiting.pop()
                if heap < len(biases):
                    bias *= biases.item(heap)
                    continue
                index, splits = moves.leaves(heap), moves.splits(heap)
                leaves = range(heap)[index] if isinstance(index, slice) else index
                ways = [len(leaves), *(most for _total, most in splits)]
                steps += 10 + len(splits) + (0 if isinstance(index, slice) else len(index) / 200)
                if not any(ways):
                    continue
                bias = -bias
                if chosen := rng.choices(range(len(ways)), ways)[0]:
                    total, most = splits[chosen - 1]
                    small = rng.randint(1, most)
                    waiting += [total - small, small]
                else:
                    waiting.append(int(leaves[rng.randrange(len(leaves))]))
            samples.append(bias)
        return sum(samples) / len(samples)
