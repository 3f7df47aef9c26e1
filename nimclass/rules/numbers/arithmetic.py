"""Moves that take, add, multiply or divide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from nimclass.caching import cached_property
from nimclass.i18n import gettext as _
from nimclass.rules.amounts import DIVISORS, Named, alternatives
from nimclass.rules.formulas import Values
from nimclass.rules.growing import Add, Multiply
from nimclass.rules.numbers.rule import ChosenHeapRule, NumberRule, Spend
from nimclass.rules.position import Heaps
from nimclass.rules.rule import Rule
from nimclass.rules.taking import Take, TakeEqual

ROUNDINGS = ("down", "up", "exact")
# Finding the divisors or the squares of a heap takes a try for each number up to its root.
_ROOT_WORK = 0.1


@dataclass(frozen=True)
class _Converted(NumberRule):
    """A rule of a plain game, as a number game plays it. Its words and its JSON stay the same."""

    plain: Rule

    def phrases(self, one_heap: bool) -> Iterable[str]:
        return self.plain.phrases(one_heap)

    def own_json(self) -> dict[str, Any]:
        return self.plain.to_json()


@dataclass(frozen=True)
class Subtract(_Converted, ChosenHeapRule):
    plain: Take

    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        if isinstance(self.plain.amount, Named):
            spend(_work_of(self.plain.amount, heap))
        amounts = self.plain.amount.up_to(heap)
        spend(self.work * (1 + len(amounts)))
        return [(taken, heap - taken) for taken in amounts]

    def name(self, number: int) -> str:
        return f"-{number}"


@dataclass(frozen=True)
class SubtractFromTwo(_Converted):
    plain: TakeEqual

    def steps(self, heaps: Heaps, spend: Spend) -> list[tuple[int, Heaps]]:
        amount, found = self.plain.amount, []
        for pair in combinations(range(len(heaps)), 2):
            small, large = sorted(heaps[index] for index in pair)
            if isinstance(amount, Named):
                spend(_work_of(amount, small))
            amounts = amount.up_to(small)
            spend(1 + len(amounts))
            for taken in amounts:
                if amount != DIVISORS or large % taken == 0:
                    after = list(heaps)
                    after[pair[0]] -= taken
                    after[pair[1]] -= taken
                    found.append((taken, tuple(after)))
        return found

    def name(self, number: int) -> str:
        return f"-{number}-{number}"

    def label(self, number: int) -> str:
        return f"−{number}, −{number}"


def _work_of(amount: Named, heap: int) -> float:
    """What listing the amounts costs. Primes are sieved, up to twice the heap."""
    if amount.name == "primes":
        return heap / 10 if heap > 2**21 else 1
    return _ROOT_WORK * float(heap**0.5) if amount.name in ("divisors", "squares") else 1


@dataclass(frozen=True)
class Increase(_Converted, ChosenHeapRule):
    plain: Add

    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        amounts = self.plain.steps
        spend(self.work * (1 + len(amounts)))
        return [(added, heap + added) for added in amounts]

    def name(self, number: int) -> str:
        return f"+{number}"


@dataclass(frozen=True)
class AddOther(ChosenHeapRule):
    """Add all that the other heaps hold. It is one operation, however much that is."""

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset({"m", *(self.only_if.names if self.only_if else ())})

    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        spend(2 * self.work)
        _k, _n, others, total, *_heaps = values
        return [(others, total)]

    def name(self, number: int) -> str:
        return "+m"

    def label(self, number: int) -> str:
        return f"+{number}"

    def phrases(self, one_heap: bool) -> Iterator[str]:
        yield _("add to one heap as many stones as lie outside it")

    def own_json(self) -> dict[str, Any]:
        return {"add": "other"}


@dataclass(frozen=True)
class Times(_Converted, ChosenHeapRule):
    plain: Multiply

    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        spend(self.work * (1 + len(self.plain.factors)))
        return [(factor, heap * factor) for factor in self.plain.factors]

    def name(self, number: int) -> str:
        return f"*{number}"


@dataclass(frozen=True)
class Divide(ChosenHeapRule):
    divisors: tuple[int, ...]
    rounding: str = "down"

    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        spend(self.work * (1 + len(self.divisors)))
        if self.rounding == "up":
            return [(by, -(-heap // by)) for by in self.divisors]
        is_any = self.rounding == "down"
        return [(by, heap // by) for by in self.divisors if is_any or heap % by == 0]

    def name(self, number: int) -> str:
        return f"/{number}"

    def phrases(self, one_heap: bool) -> Iterator[str]:
        move = (
            _("divide the heap by %(numbers)s") if one_heap else _("divide one heap by %(numbers)s")
        )
        rounding = {
            "down": _("rounding down"),
            "up": _("rounding up"),
            "exact": _("if it divides exactly"),
        }
        yield f"{move % {'numbers': alternatives(self.divisors)}} ({rounding[self.rounding]})"

    def own_json(self) -> dict[str, Any]:
        return {"divide": list(self.divisors), "round": self.rounding}
