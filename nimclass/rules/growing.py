"""Rules that grow a heap towards a goal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.rules.amounts import Listed, Span, alternatives
from nimclass.rules.offers import GrowOffer, Offer, runs
from nimclass.rules.position import Heaps
from nimclass.rules.rule import OneHeapRule


@dataclass(frozen=True)
class Add(OneHeapRule):
    """Add to one heap. `amount` is a list, or a span with a `most`."""

    amount: Span | Listed

    @property
    def steps(self) -> Sequence[int]:
        if isinstance(self.amount, Listed):
            return self.amount.values
        return self.amount.up_to(self.amount.most or 0)

    def results(self, heap: int) -> Iterator[Heaps]:
        return ((heap + step,) for step in self.steps)

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        return GrowOffer(kind="add", amounts=[runs(self.steps) for _heap in heaps])

    def phrases(self, one_heap: bool) -> Iterator[str]:
        message = _("add %(stones)s") if one_heap else _("add %(stones)s to one heap")
        yield message % {"stones": self.amount.words()}

    def to_json(self) -> dict[str, Any]:
        return {"add": self.amount.to_json()}


@dataclass(frozen=True)
class Multiply(OneHeapRule):
    factors: tuple[int, ...]

    def results(self, heap: int) -> Iterator[Heaps]:
        return ((heap * factor,) for factor in self.factors)

    def offer(self, heaps: Sequence[int], limited_by: int) -> Offer:
        return GrowOffer(kind="multiply", amounts=[runs(self.factors) for _heap in heaps])

    def phrases(self, one_heap: bool) -> Iterator[str]:
        if self.factors == (2,):
            yield _("double the heap") if one_heap else _("double one heap")
        elif one_heap:
            yield _("multiply the heap by %(factors)s") % {"factors": alternatives(self.factors)}
        else:
            yield _("multiply one heap by %(factors)s") % {"factors": alternatives(self.factors)}

    def to_json(self) -> dict[str, Any]:
        return {"multiply": list(self.factors)}
