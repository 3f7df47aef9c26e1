"""The solver for a game's rules, and who wins a start: each is found once and remembered."""

from collections.abc import Callable

from nimclass.caching import RESULTS, weight_of
from nimclass.rules import Position, Rules, Seat
from nimclass.solver.roll_solver import RollSolver
from nimclass.solver.solver import Solver

_SOLVER_BYTES = 40_000  # with the small tables that its methods keep

solver_for: Callable[[Rules], Solver] = RESULTS.remembers(
    lambda rules: (RollSolver if rules.faces else Solver)(rules),
    lambda _solver, rules: _SOLVER_BYTES + weight_of(rules),
)


def roll_solver_for(rules: Rules) -> RollSolver:
    solver = solver_for(rules)
    assert isinstance(solver, RollSolver)
    return solver


@RESULTS.remembers
def first_wins(rules: Rules, start: Position) -> bool:
    """Whether perfect play favours the first player. Only with a roll is that no sure win.

    Remembered even when the solver or its table has been dropped.
    """
    return solver_for(rules).perfect(start) > 0.5


def sure_winner(rules: Rules, start: Position) -> Seat | None:
    """The seat that wins with perfect play; None in a game with a roll."""
    return None if rules.faces else Seat.FIRST if first_wins(rules, start) else Seat.SECOND
