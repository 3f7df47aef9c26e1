"""A walk through a game's positions, without recursion and under a budget."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations, count
from math import comb, prod
from operator import itemgetter, mul

from nimclass.rules import Heaps, Move, Position, Rules
from nimclass.rules.amounts import primes_below
from nimclass.rules.rule import OneHeapRule
from nimclass.rules.taking import TakeFromSeveral
from nimclass.solver.budget import Budget, TooLargeError
from nimclass.solver.methods.heap_moves import is_sum
from nimclass.solver.methods.scores import Value, end_score

# A position's moves: the key after each, how many moves are alike, and the heaps touched and left.
_Moves = tuple[list[int], list[int], list[tuple[Heaps, Heaps]]]
# For some heaps: their key, and for each move on all of them the key left and the change.
_Results = tuple[int, list[int], list[tuple[Heaps, Heaps]]]

_score, _chance, _is_joke = map(itemgetter, range(3))
_BYTES_PER_STEP = 16


class Graph:
    """Each size of heap gets a prime, and a position's key is the product of its heaps' primes.

    A move is then one multiplication, with no sorting. A heap that can never move counts as 1.
    """

    def __init__(self, rules: Rules, steps: float) -> None:
        self._rules = rules
        self._is_sum = is_sum(rules)
        self._steps = steps
        self._budget = Budget(steps)
        self._values: dict[int, Value] = {}
        self._primes: dict[int, int] = {}
        self._prime_ranks = count()
        self._results: dict[Heaps, _Results] = {}
        self._joint_kinds = [kind for kind in rules.kinds if not isinstance(kind, OneHeapRule)]
        self._most_touched = max(
            (
                kind.from_heaps if isinstance(kind, TakeFromSeveral) else 2
                for kind in self._joint_kinds
            ),
            default=1,
        )
        self._end: Value = (end_score(rules), float(rules.misere), True)

    @property
    def spent(self) -> float:
        return self._steps - self._budget.left

    @property
    def weight(self) -> int:
        return int(self.spent) * _BYTES_PER_STEP

    def value(self, heaps: Heaps) -> Value | None:
        if self._rules.has_ended(heaps):
            return self._end
        return self._values.get(prod(self._primes.get(heap, 0) for heap in heaps))

    def _prime(self, heap: int) -> int:
        if prime := self._primes.get(heap):
            return prime
        self._budget.spend(10)
        if self._is_sum and self._rules.is_over(Position((heap,))):
            return self._primes.setdefault(heap, 1)
        rank = next(self._prime_ranks)
        return self._primes.setdefault(heap, primes_below(16 << rank.bit_length() + 1)[rank])

    def _key(self, heaps: Iterable[int]) -> int:
        return prod(map(self._prime, heaps))

    def _results_of(self, touched: Heaps) -> _Results:
        moves: dict[Move, Heaps] = {}
        for kind in self._joint_kinds if len(touched) > 1 else self._rules.kinds:
            for move in kind.moves(Position(touched)):
                self._budget.spend(2 + len(move))
                if len(move) == len(touched):
                    moves[move] = sum((parts for _index, parts in move), ())
        left = list(moves.values())
        if goal := self._rules.goal:
            left = [(min(heap, goal),) for (heap,) in left]
        found = self._key(touched), list(map(self._key, left)), [(touched, each) for each in left]
        return self._results.setdefault(touched, found)

    def _moves(self, key: int, heaps: Heaps) -> _Moves:
        if self._rules.has_ended(heaps):
            self._budget.spend(4 + len(heaps) / 5)
            return [], [], []
        sets: list[tuple[Heaps, int]] = [((heap,), heaps.count(heap)) for heap in set(heaps)]
        for size in range(2, min(self._most_touched, len(heaps)) + 1):
            self._budget.spend(3 + comb(len(heaps), size) / 5)
            sets += Counter(combinations(heaps, size)).items()
        moves: _Moves = [], [], []
        keys, alike, changes = moves
        for touched, copies in sets:
            own, parts, its_changes = self._results.get(touched) or self._results_of(touched)
            if parts:
                rest = key // own
                for part in parts:
                    keys.append(rest * part)
                    alike.append(copies)
                changes += its_changes
        self._budget.spend(11 + 2.5 * len(sets) + len(keys) / 5 + len(heaps) / 10)
        return moves

    def walk(self, starts: Iterable[Position], most_steps: float) -> bool:
        """Find the value of each start and of all that can follow. False if the steps run out."""
        floor = self._budget.left - most_steps
        try:
            return all(self._walk(start.heaps, floor) for start in starts)
        except TooLargeError:
            return False

    def _walk(self, start: Heaps, floor: float) -> bool:
        values, key = self._values, self._key(start)
        # Each position on the path, with its moves and the values found for them so far.
        path: list[tuple[int, Heaps, _Moves, list[Value]]] = []
        if key not in values:
            path.append((key, start, self._moves(key, start), []))
        while path:
            key, heaps, (keys, alike, changes), found = path[-1]
            with suppress(KeyError):  # up to the first that is not known yet
                found.extend(map(values.__getitem__, keys[len(found) :]))
            if len(found) == len(keys):
                values[key] = self._folded(found, alike)
                path.pop()
            elif self._budget.left < floor:
                return False
            else:
                key, after = keys[len(found)], _changed(heaps, *changes[len(found)])
                path.append((key, after, self._moves(key, after), []))
        return True

    def _folded(self, options: list[Value], alike: list[int]) -> Value:
        """The value of a position whose moves lead to these."""
        if not options:
            return self._end
        best, moves = max(map(_score, options)), sum(alike)
        chances: float = sum(map(mul, alike, map(_chance, options)))
        is_joke = chances in (0, moves) and all(map(_is_joke, options))
        return (1 if best > 0 else -1) - best, 1 - chances / moves, is_joke


def _changed(heaps: Heaps, touched: Heaps, left: Heaps) -> Heaps:
    after = [*heaps, *left]
    for heap in touched:
        after.remove(heap)
    return tuple(sorted(after))
