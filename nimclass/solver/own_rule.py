"""A pupil's own rule: the positions that she tries to leave."""

from dataclasses import dataclass

from nimclass.i18n import gettext as _
from nimclass.rules import Heaps, Position, Rules
from nimclass.rules.formulas import POSITION_NAMES, Formula, values_of
from nimclass.solver.budget import TooLargeError


@dataclass(frozen=True)
class OwnRule:
    """A formula that holds in those positions, or else their heaps."""

    formula: Formula | None = None
    marks: frozenset[Heaps] = frozenset()

    @classmethod
    def of_formula(cls, text: str) -> "OwnRule":
        """Raises FormulaError."""
        return cls(Formula.parse(text, POSITION_NAMES))

    def leaves(self, rules: Rules, position: Position) -> bool:
        if self.formula:
            heaps = position.heaps if rules.is_number_game else position.heaps[::-1]
            return self.formula.holds(values_of((*heaps, 0, 0, 0)))
        return position.heaps in self.marks or _is_won_outright(rules, position)


def _is_won_outright(rules: Rules, left: Position) -> bool:
    """Such positions are not among those to mark: the empty table, or misère's last stone."""
    if rules.is_over(left):
        return rules.last_mover_wins(left)
    replies = rules.next_positions(left)
    return all(rules.is_over(to) and not rules.last_mover_wins(to) for to in replies)


def too_many_for_a_rule() -> TooLargeError:
    return TooLargeError(
        _("This game has too many moves to test a rule on all of them. Try smaller heaps.")
    )
