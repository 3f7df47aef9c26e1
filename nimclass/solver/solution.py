"""Everything that `nimclass solve` says about a card."""

from dataclasses import asdict, dataclass
from typing import Any

from nimclass.rules import Card, Heaps, Position, Seat
from nimclass.solver.budget import require_sure_winner
from nimclass.solver.lookup import roll_solver_for, solver_for
from nimclass.solver.own_rule import OwnRule
from nimclass.solver.rule_chances import RuleChances, rule_chances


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


@dataclass(frozen=True)
class RollSolution:
    perfect_first: float
    chance_first: float
    perfect_against_random: dict[str, float]  # by the perfect player's seat
    good_moves: dict[str, list[list[int]]]  # by the roll

    def to_json(self) -> dict[str, Any]:
        return {"winner": None, **asdict(self)}


def _with_a_roll(card: Card) -> RollSolution:
    solver, heaps = roll_solver_for(card.rules), card.start.heaps
    perfect, random, first, second = solver.probabilities(heaps)
    good = {
        str(roll): sorted(list(left.heaps) for left in solver.good_moves(Position(heaps, roll)))
        for roll in range(1, card.rules.faces + 1)
    }
    return RollSolution(perfect, random, {"first": first, "second": second}, good)


def solve(
    card: Card, up_to: int | None = None, leave: str | None = None
) -> Solution | RollSolution:
    """`leave` is the formula of a rule to test."""
    if card.rules.faces and (up_to, leave) == (None, None):
        return _with_a_roll(card)
    require_sure_winner(card.rules)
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
