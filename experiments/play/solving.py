"""What live play asks of the solver. It runs in the solver's pool, which reads no database."""

from concurrent.futures import Future
from typing import Any

from experiments.live.hub import Event, hub
from experiments.live.workers import solver_pool
from experiments.models import Match, Round
from nimclass.caching import RESULTS
from nimclass.rules import Heaps, Position, Rules
from nimclass.solver import first_wins, solver_for

# Nearly every hint comes sooner. One that does not is left out, and the screen refreshed later.
WAIT_FOR_HINT_SECONDS = 0.05


def solving_of(round_: Round) -> Future[object]:
    """Done once this process has solved the round's starts, which dealing them needs."""
    return _solve_starts(round_.card.rules, tuple(round_.starts))


@RESULTS.remembers
def _solve_starts(rules: Rules, starts: tuple[Heaps, ...]) -> Future[object]:
    return solver_pool.submit(lambda: [first_wins(rules, rules.position(each)) for each in starts])


def hint_fields(match: Match) -> dict[str, Any]:
    """The fields that show a pupil's hint on the board, if there is one to show."""
    if not match.hints or not match.in_play or match.turn is match.computer:
        return {}
    state, changed = match.state, Event(match.round.lesson_id, match.watcher_ids)
    hint = _find_hint(state.rules, state.position)
    try:
        quickest = hint.result(WAIT_FOR_HINT_SECONDS)
    except TimeoutError:
        hint.add_done_callback(lambda _hint: hub.deliver([changed]))
        return {}
    if quickest is None:
        return {"hint": [], "hint_operation": ""}
    return {"hint": [quickest.heaps], "hint_operation": "" if state.roll else quickest.operation}


@RESULTS.remembers
def _find_hint(rules: Rules, position: Position) -> Future[Position | None]:
    return solver_pool.submit(solver_for(rules).quickest_move, position)
