"""Everything that `nimclass solve` says about a card."""

from dataclasses import dataclass
from typing import Any

from nimclass.rules import Card, Heaps, Seat
from nimclass.solver.own_rule import OwnRule
from nimclass.solver.rule_chances import RuleChances, rule_chances
from nimclass.solver.solver import solver_for


@dataclass(frozen=True)
class Solution:
    winner: Seat
    winning_moves: tuple[Heaps, ...]
    moves_to_win: int | None
    chance_first: float
    chance_exact: bool
    joke: bool
    losing: tuple[Heaps, ...] | None = None
    grundy: tuple[int, ...] | None = None
    rule: RuleChances | None = None

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "winner": self.winner.value,
            "winning_moves": [list(heaps) for heaps in self.winning_moves],
            "moves_to_win": self.moves_to_win,
            "chance_first": self.chance_first,
            "chance_exact": self.chance_exact,
            "joke": self.joke,
        }
        if self.losing is not None:
            data["losing"] = [list(heaps) for heaps in self.losing]
        if self.grundy is not None:
            data["grundy"] = list(self.grundy)
        if self.rule:
            data["rule"] = self.rule.to_json()
        return data


def solve(card: Card, up_to: int | None = None, leave: str | None = None) -> Solution:
    """`leave` is the formula of a rule to test."""
    rule = None if leave is None else OwnRule.of_formula(leave)
    solver, start = solver_for(card.rules), card.start
    losing = grundy = None
    if up_to is not None:
        losing = tuple(lost.heaps for lost in solver.losing(len(start.heaps) or 1, up_to))
        values = solver.grundy_values(up_to)
        grundy = None if values is None else tuple(values)
    # Whatever can be refused comes first, so that a refusal is quick.
    winning_moves = tuple(dict.fromkeys(after.heaps for after in solver.winning_moves(start)))
    tested = rule_chances(card.rules, start, rule) if rule else None
    joke = solver.is_joke(start)
    chance = solver.chance(start)
    return Solution(
        winner=Seat.FIRST if solver.wins(start) else Seat.SECOND,
        winning_moves=winning_moves,
        moves_to_win=solver.moves_to_win(start),
        chance_first=chance.value,
        chance_exact=chance.exact,
        joke=joke,
        losing=losing,
        grundy=grundy,
        rule=tested,
    )
