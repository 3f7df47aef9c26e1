"""Rules that take stones away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.rules.amounts import ANY, DIVISORS, Amount, Listed, Span
from nimclass.rules.offers import Offer, TakeOffer, runs
from nimclass.rules.position import Heaps, Move, Position, heaps_after
from nimclass.rules.rule import OneHeapRule, Rule, remainder


@dataclass(frozen=True)
class Take(OneHeapRule):
    amount: Amount

    def results(self, heap: int) -> Iterator[Heaps]:
        return (remainder(heap - taken) for taken in self.amount.up_to(heap))

    def allows_result(self, heap: int, parts: Heaps) -> bool:
        return len(parts) <= 1 and heap - sum(parts) in self.amount.up_to(heap)

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        amounts = [runs(self.amount.up_to(heap)) for heap in heaps]
        return TakeOffer(kind="take", fewest=1, most=1, amounts=amounts)

    def phrases(self, one_heap: bool) -> Iterator[str]:
        message = _("take %(stones)s") if one_heap else _("take %(stones)s from one heap")
        yield message % {"stones": self.amount.words()}

    def can_always_take_one(self) -> bool:
        return 1 in self.amount.up_to(1)

    def largest_take(self) -> int | None:
        if isinstance(self.amount, Listed):
            return self.amount.values[-1]
        return self.amount.most if isinstance(self.amount, Span) else None

    def to_json(self) -> dict[str, Any]:
        return {"take": self.amount.to_json()}


@dataclass(frozen=True)
class TakeFromSeveral(Rule):
    """Moore's rule: an allowed amount from each of 1 to `from_heaps` heaps."""

    amount: Amount
    from_heaps: int

    def moves(self, position: Position) -> Iterator[Move]:
        heaps = position.heaps
        amounts = {i: found for i, heap in enumerate(heaps) if (found := self.amount.up_to(heap))}
        for count in range(1, min(self.from_heaps, len(amounts)) + 1):
            for first, *others in combinations(amounts, count):
                rest = [[(i, remainder(heaps[i] - taken)) for taken in amounts[i]] for i in others]
                for taken in amounts[first]:
                    yield from product([(first, remainder(heaps[first] - taken))], *rest)

    def allows(self, position: Position, after: Heaps) -> bool:
        # (2, 3) → (1, 2) may be one change or two, so this is an assignment problem.
        # scipy is slow to load, and only this rule needs it.
        from scipy.optimize import linear_sum_assignment

        before = position.heaps
        if len(after) > len(before) or sum(after) >= sum(before):
            return False
        padded = (0,) * (len(before) - len(after)) + after
        impossible = self.from_heaps + 1
        changes = []
        for heap in before:
            amounts = self.amount.up_to(heap)
            changes.append(
                [
                    0 if left == heap else 1 if heap - left in amounts else impossible
                    for left in padded
                ]
            )
        rows, columns = linear_sum_assignment(changes)
        return sum(changes[r][c] for r, c in zip(rows, columns, strict=True)) <= self.from_heaps

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        amounts = [runs(self.amount.up_to(heap)) for heap in heaps]
        return TakeOffer(kind="take", fewest=1, most=self.from_heaps, amounts=amounts)

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if one_heap:
            message = _("take %(stones)s")
        elif self.from_heaps == 2:
            message = _("choose one or two heaps and take %(stones)s from each")
        else:
            message = ngettext(
                "choose up to %(count)d heap and take %(stones)s from each",
                "choose up to %(count)d heaps and take %(stones)s from each",
                self.from_heaps,
            )
        yield message % {"count": self.from_heaps, "stones": self.amount.words()}

    def can_always_take_one(self) -> bool:
        return 1 in self.amount.up_to(1)

    def to_json(self) -> dict[str, Any]:
        return {"take": self.amount.to_json(), "from_heaps": self.from_heaps}


@dataclass(frozen=True)
class TakeEqual(Rule):
    """The same allowed amount from each of two heaps."""

    amount: Amount

    def moves(self, position: Position) -> Iterator[Move]:
        for (i, small), (j, large) in combinations(enumerate(position.heaps), 2):
            for taken in self.amount.up_to(small):
                # Any other amount that one heap allows, a larger heap allows too.
                if self.amount != DIVISORS or large % taken == 0:
                    yield ((i, remainder(small - taken)), (j, remainder(large - taken)))

    def allows(self, position: Position, after: Heaps) -> bool:
        taken, odd = divmod(sum(position.heaps) - sum(after), 2)
        changes = [
            (index, remainder(heap - taken))
            for index, heap in enumerate(position.heaps)
            if taken in self.amount.up_to(heap)
        ]
        return not odd and any(
            Position.of(heaps_after(position.heaps, move)).heaps == after
            for move in combinations(changes, 2)
        )

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        amounts = [runs(self.amount.up_to(heap)) for heap in heaps]
        return TakeOffer(kind="take_equal", fewest=2, most=2, amounts=amounts)

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if self.amount == ANY:
            yield _("take the same number from two heaps")
        else:
            message = _("take the same number from two heaps: %(stones)s from each")
            yield message % {"stones": self.amount.words()}

    def to_json(self) -> dict[str, Any]:
        return {"take_equal": self.amount.to_json()}


# The rules that take an `amount`.
Taking = Take | TakeFromSeveral | TakeEqual


@dataclass(frozen=True)
class TakeRelative(Rule):
    """One heap: 1 to `factor` times the previous take; the first move takes anything but all."""

    factor: int

    def amounts(self, heap: int, last_take: int) -> range:
        return range(1, (min(heap, self.factor * last_take) if last_take else heap - 1) + 1)

    def moves(self, position: Position) -> Iterator[Move]:
        heap = sum(position.heaps)
        for taken in self.amounts(heap, position.limited_by):
            yield ((0, remainder(heap - taken)),)

    def allows(self, position: Position, after: Heaps) -> bool:
        heap = sum(position.heaps)
        return len(after) <= 1 and heap - sum(after) in self.amounts(heap, position.limited_by)

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        amounts = [runs(self.amounts(heap, limited_by)) for heap in heaps]
        return TakeOffer(kind="take", fewest=1, most=1, amounts=amounts)

    def remark(self) -> str:
        first = _("The first move takes any number of stones, but not all.")
        if self.factor == 1:
            later = _("After that, take no more than your opponent has just taken.")
        elif self.factor == 2:
            later = _("After that, take at most twice as many as your opponent has just taken.")
        else:
            later = ngettext(
                "After that, take at most %(count)d time as many as your opponent has just taken.",
                "After that, take at most %(count)d times as many as your opponent has just taken.",
                self.factor,
            ) % {"count": self.factor}
        return f"{first} {later}"

    def can_always_take_one(self) -> bool:
        return True

    def memory_label(self, position: Position) -> str:
        most = self.factor * position.limited_by
        return f"\N{NO-BREAK SPACE}≤{most}" if position.heaps and most else ""

    def to_json(self) -> dict[str, Any]:
        return {"take_relative": self.factor}
