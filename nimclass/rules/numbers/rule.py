"""What every kind of move in a number game provides."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from nimclass.caching import cached_property
from nimclass.i18n import gettext as _
from nimclass.rules.errors import CardError
from nimclass.rules.formulas import Formula, Values, values_of
from nimclass.rules.offers import NumberMove, NumberOffer
from nimclass.rules.position import Heaps, Move
from nimclass.rules.rule import Rule

# Is told how much work comes next, in about microseconds, and may raise to prevent it.
Spend = Callable[[float], None]
MOST_WORK = 1_500_000  # for the moves of one position
OPERATIONS_PER_STEP = 16
_PRINTED_SIGNS = str.maketrans("-*/", "−×÷")


def allowance() -> Spend:
    """A `Spend` that raises CardError once a position has taken too much work."""
    left: float = MOST_WORK

    def spend(work: float) -> None:
        nonlocal left
        left -= work
        if left < 0:
            raise CardError(_("A position of this game has too many moves to check one by one."))

    return spend


@dataclass(frozen=True)
class NumberRule(Rule):
    """An *operation* is such a rule with one of its numbers, on whichever heap."""

    only_if: Formula | None = field(default=None, kw_only=True)

    @abstractmethod
    def steps(self, heaps: Heaps, spend: Spend) -> list[tuple[int, Heaps]]:
        """Each legal move as the number that it uses and the heaps that it leaves."""

    @abstractmethod
    def name(self, number: int) -> str:
        """The operation in a record or a message, such as "*2"."""

    def label(self, number: int) -> str:
        """The operation on a button, such as "×2". It is the same in every language."""
        return self.name(number).translate(_PRINTED_SIGNS)

    @abstractmethod
    def own_json(self) -> dict[str, Any]: ...

    def formulas(self) -> list[Formula]:
        return [self.only_if] if self.only_if else []

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that its formulas use."""
        return frozenset(name for formula in self.formulas() for name in formula.names)

    @cached_property
    def work(self) -> float:
        """What trying one number costs."""
        return 0.4 + sum(formula.cost for formula in self.formulas()) / OPERATIONS_PER_STEP

    @property
    def heap_count(self) -> int | None:
        """How many heaps the game must have, if the rule fixes that."""
        return None

    def offer(self, heaps: Sequence[int], limited_by: int) -> NumberOffer:
        moves = [
            NumberMove(
                heaps=list(after),
                changed=[index for index, _parts in as_move(heaps, after)],
                number=number,
                label=self.label(number),
                operation=self.name(number),
                forbidden=False,
            )
            for number, after in self.steps(tuple(heaps), allowance())
        ]
        return NumberOffer(kind="number", says="", moves=moves)

    def to_json(self) -> dict[str, Any]:
        return self.own_json() | ({"if": self.only_if.text} if self.only_if else {})


@dataclass(frozen=True)
class ChosenHeapRule(NumberRule):
    """A rule whose move changes the one heap that the player chooses."""

    @abstractmethod
    def tried(self, heap: int, values: Values, spend: Spend) -> list[tuple[int, int]]:
        """Each number, and what it makes of the heap. The result may yet be no move."""

    @property
    def reads_other_heaps(self) -> bool:
        return not self.names <= {"n", "k"}

    def outcomes(self, heaps: Heaps, heap: int, spend: Spend) -> list[tuple[int, int]]:
        """As `tried`, for one of `heaps`; nothing where the rule's condition forbids a move."""
        if not self.names:
            return self.tried(heap, [], spend)
        values = values_of(heaps, heap)
        if self.only_if and "k" not in self.only_if.names and not self.only_if.holds(values):
            spend(self.work)
            return []
        return self.tried(heap, values, spend)

    def steps(self, heaps: Heaps, spend: Spend) -> list[tuple[int, Heaps]]:
        return [
            (number, (*heaps[:index], after, *heaps[index + 1 :]))
            for index, heap in enumerate(heaps)
            for number, after in self.outcomes(heaps, heap, spend)
            if after >= 0 and after != heap
        ]


def as_move(before: Sequence[int], after: Heaps) -> Move:
    return tuple((index, (heap,)) for index, heap in enumerate(after) if heap != before[index])
