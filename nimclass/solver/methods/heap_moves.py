"""What one heap can become, in a game whose every move changes one heap."""

from math import gcd

import numpy as np

from nimclass.rules import Rules
from nimclass.rules.amounts import Listed
from nimclass.rules.splitting import LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, Octal, Split
from nimclass.rules.taking import Take
from nimclass.solver.methods.takes import Numbers, Takes


def is_sum(rules: Rules) -> bool:
    return all(isinstance(kind, Take | Split | Octal) for kind in rules.kinds)


def octal_takes(rules: Rules, bit: int) -> list[int]:
    codes = [kind.digits for kind in rules.kinds if isinstance(kind, Octal)]
    return sorted({taken for code in codes for taken, digit in enumerate(code) if digit & bit})


def splitting_takes(rules: Rules) -> dict[int, bool]:
    """The takes after which the rest may be split, and whether its parts must be unequal."""
    splits = [kind.unequal for kind in rules.kinds if isinstance(kind, Split)]
    found = {0: all(splits)} if splits else {}
    return found | dict.fromkeys(octal_takes(rules, LEAVES_TWO), False)


class HeapMoves:
    """For heaps of up to `largest` stones. Each move appears once."""

    def __init__(self, rules: Rules, largest: int) -> None:
        amounts = [kind.amount for kind in rules.kinds if isinstance(kind, Take)]
        self._plain = Takes(amounts, largest)
        leaving_one = octal_takes(rules, LEAVES_ONE)
        self._takes = Takes([*amounts, Listed(tuple(leaving_one))], largest)
        self._leaving_none = octal_takes(rules, LEAVES_NONE)
        self._digits = max([0, *leaving_one, *self._leaving_none])
        self.splitting = splitting_takes(rules)
        self.by_divisors = self._takes.by_divisors

        # The largest take, if a heap's moves depend on its size in no other way.
        takes = [kind.largest_take() or 0 for kind in rules.kinds if isinstance(kind, Take)]
        self.reach = max([self._digits, *self.splitting, *takes]) if all(takes) else None

    def leaves(self, heap: int) -> Numbers | slice:
        """The single heaps, 0 included, that a move can leave: an index into a table of heaps."""
        takes = self._takes.from_heap(heap)
        if heap <= self._digits:
            emptied = heap in self._leaving_none or heap in self._plain.from_heap(heap)
            takes = np.array([*takes[takes < heap], *[heap] * emptied], dtype=np.int64)
        if len(takes) and takes[-1] - takes[0] + 1 == len(takes):
            return slice(heap - int(takes[-1]), heap - int(takes[0]) + 1)
        return heap - takes

    def splits(self, heap: int) -> list[tuple[int, int]]:
        """Pairs (total, most): `total` stones may part into two heaps, the smaller 1 to `most`."""
        return [
            (heap - taken, (heap - taken - unequal) // 2)
            for taken, unequal in self.splitting.items()
            if heap - taken - unequal >= 2
        ]

    def stride(self, heap: int) -> int:
        """The greatest common divisor of the takes that split nothing."""
        return gcd(*self._takes.from_heap(heap).tolist()) or 1
