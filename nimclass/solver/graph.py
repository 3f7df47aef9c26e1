"""A walk through a game's positions, without recursion and under a budget."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, count
from math import comb, prod
from operator import itemgetter

from nimclass.rules import Heaps, Move, Position, Rules
from nimclass.rules.amounts import primes_below
from nimclass.rules.rule import OneHeapRule
from nimclass.rules.taking import TakeFromSeveral
from nimclass.solver.budget import Budget, TooLargeError
from nimclass.solver.heap_moves import is_sum
from nimclass.solver.scores import end_score

# A position's score, the mover's chance under random play, and whether it is a joke.
Value = tuple[int, float, bool]
# Some heaps of a position, how many such sets it has, and the key after each move on just them.
_Group = tuple[Heaps, int, list[int]]

_chance = itemgetter(1)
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
        # For some heaps, what each move on all of them leaves: as keys, and as heaps.
        self._results: dict[Heaps, tuple[list[int], list[Heaps]]] = {}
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

    def _ended(self, heaps: Heaps) -> bool:
        return self._rules.goal is not None and sum(heaps) >= self._rules.goal

    def value(self, heaps: Heaps) -> Value | None:
        if self._ended(heaps):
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

    def _results_of(self, touched: Heaps) -> tuple[list[int], list[Heaps]]:
        moves: dict[Move, Heaps] = {}
        for kind in self._joint_kinds if len(touched) > 1 else self._rules.kinds:
            for move in kind.moves(Position(touched)):
                self._budget.spend(2 + len(move))
                if len(move) == len(touched):
                    moves[move] = sum((parts for _index, parts in move), ())
        left = list(moves.values())
        if goal := self._rules.goal:
            left = [(min(heap, goal),) for (heap,) in left]
        found = self._results[touched] = [self._key(heaps) for heaps in left], left
        return found

    def _groups(self, key: int, heaps: Heaps) -> list[_Group]:
        if self._ended(heaps):
            return []
        sets: list[tuple[Heaps, int]] = [((heap,), heaps.count(heap)) for heap in set(heaps)]
        for size in range(2, min(self._most_touched, len(heaps)) + 1):
            self._budget.spend(3 + comb(len(heaps), size) / 5)
            sets += Counter(combinations(heaps, size)).items()
        groups, moves = [], 0
        for touched, copies in sets:
            keys = (self._results.get(touched) or self._results_of(touched))[0]
            if keys:
                rest = key // prod(map(self._primes.__getitem__, touched))
                groups.append((touched, copies, [rest * part for part in keys]))
                moves += len(keys)
        self._budget.spend(9 + 2.5 * len(sets) + moves / 5 + len(heaps) / 10)
        return groups

    def walk(self, starts: Iterable[Position], most_steps: float) -> bool:
        """Find the value of each start and of all that can follow. False if the steps run out."""
        floor = self._budget.left - most_steps
        try:
            return all(self._walk(start.heaps, floor) for start in starts)
        except TooLargeError:
            return False

    def _walk(self, start: Heaps, floor: float) -> bool:
        values = self._values
        stack: list[tuple[int, Heaps, list[_Group] | None]] = [(self._key(start), start, None)]
        while stack:
            key, heaps, groups = stack.pop()
            if key in values:
                continue
            if self._budget.left < floor:
                return False
            if groups is None:
                groups = self._groups(key, heaps)
            if value := self._folded(groups):
                values[key] = value
                continue
            stack.append((key, heaps, groups))
            waiting = len(stack)
            for touched, _copies, keys in groups:
                if missing := [index for index, after in enumerate(keys) if after not in values]:
                    rest = list(heaps)
                    for heap in touched:
                        rest.remove(heap)
                    left = self._results[touched][1]
                    stack += [(keys[i], tuple(sorted([*rest, *left[i]])), None) for i in missing]
            self._budget.spend((len(stack) - waiting) * (0.5 + len(heaps) / 20))
        return True

    def _folded(self, groups: list[_Group]) -> Value | None:
        """The value of a position with these moves; None until theirs are all known."""
        if not groups:
            return self._end
        options: list[Value] = []
        chances, moves = 0.0, 0
        try:
            for _touched, copies, keys in groups:
                found = list(map(self._values.__getitem__, keys))
                chances += copies * sum(map(_chance, found))
                moves += copies * len(keys)
                options += found
        except KeyError:
            return None
        best = max(options)[0]
        is_joke = chances in (0, moves) and all(
            joke and (score > 0) == (best > 0) for score, _its_chance, joke in options
        )
        return (1 if best > 0 else -1) - best, 1 - chances / moves, is_joke
