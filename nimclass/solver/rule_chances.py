"""How often a pupil's own rule wins, worked out exactly from the end of the game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from graphlib import TopologicalSorter
from sys import float_info

from nimclass.caching import RESULTS
from nimclass.i18n import separators
from nimclass.rules import Card, Position, Rules, Seat
from nimclass.solver.budget import TooLargeError
from nimclass.solver.conjectures import sample_positions
from nimclass.solver.move_graph import listed_moves
from nimclass.solver.own_rule import OwnRule, too_many_for_a_rule
from nimclass.solver.solver import solver_for

MOST_MOVES = 1_000_000
MOST_MOVES_FOR_PAGE = 200_000
Losses = dict[Position, float]


@dataclass(frozen=True)
class RuleChances:
    # The probability of losing, by the rule's seat. It is 0 only if the rule never loses.
    to_random: dict[Seat, float]
    to_perfect: dict[Seat, float]
    favourite: Seat  # who wins with perfect play
    lost_game: tuple[
        Position, ...
    ]  # one that the rule loses from that seat to perfect play, if any

    @property
    def written(self) -> list[dict[str, str]]:
        """The probabilities of beating random and perfect play. Only a certainty is 0 or 100%."""

        def percent(loss: float) -> str:
            shown = 1 - loss if loss in (0, 1) else min(max(1 - loss, 0.001), 0.999)
            return f"{shown:.1%}".replace(".0%", "%").replace(".", separators()[0])

        both = (self.to_random, self.to_perfect)
        return [{seat.value: percent(losses[seat]) for seat in Seat} for losses in both]

    def to_json(self) -> dict[str, dict[str, float]]:
        both = {"against_random": self.to_random, "against_perfect": self.to_perfect}
        return {key: {seat.value: 1 - own[seat] for seat in Seat} for key, own in both.items()}


@RESULTS.remembers
def rule_chances(
    rules: Rules, start: Position, rule: OwnRule, most_moves: int = MOST_MOVES
) -> RuleChances:
    """Raises TooLargeError if more than `most_moves` can follow the start."""
    solver_for(rules).wins(start)  # which refuses a game that need never end
    if not (moves := listed_moves(rules, [start], most_moves)):
        raise too_many_for_a_rule()
    wanted = {position for position in moves if rule.leaves(rules, position)}
    wins: dict[Position, bool] = {}
    # For each opponent, the rule's probability of losing: on its own turn, and on theirs.
    to_random, to_perfect = (Losses(), Losses()), (Losses(), Losses())

    def chosen(position: Position) -> list[Position]:
        return [to for to in moves[position] if to in wanted] or moves[position]

    def perfect(position: Position) -> list[Position]:
        return [to for to in moves[position] if not wins[to]] or moves[position]

    for at in TopologicalSorter(moves).static_order():
        own, best = chosen(at), perfect(at)
        wins[at] = not wins[best[0]] if own else not rules.last_mover_wins(at)
        for (mine, theirs), replies in (to_random, moves[at]), (to_perfect, best):
            mine[at] = _mean([theirs[to] for to in own]) if own else float(not wins[at])
            theirs[at] = _mean([mine[to] for to in replies]) if own else float(wins[at])

    favourite = Seat.FIRST if wins[start] else Seat.SECOND
    mine, theirs = to_perfect
    game = [start] if (mine if wins[start] else theirs)[start] else []
    while game and moves[game[-1]]:
        is_own, at = Seat.to_move(len(game) - 1) is favourite, game[-1]
        options, losses = (chosen(at), theirs) if is_own else (perfect(at), mine)
        game.append(max(options, key=losses.__getitem__))
    by_seat = (
        {seat: losses[start] for seat, losses in zip(Seat, each, strict=True)}
        for each in (to_random, to_perfect)
    )
    return RuleChances(next(by_seat), next(by_seat), favourite, tuple(game))


def _mean(losses: list[float]) -> float:
    total = sum(losses)
    return total and max(total / len(losses), float_info.min)


@RESULTS.remembers
def start_for_marks(rules: Rules, positions: Sequence[Position]) -> Position | None:
    """The last of the positions from which marking them rightly is needed, and enough, to win."""
    solver = solver_for(rules)
    right = OwnRule(marks=frozenset(each.heaps for each in positions if not solver.wins(each)))

    def can_lose(start: Position, rule: OwnRule) -> bool:
        return bool(rule_chances(rules, start, rule, MOST_MOVES_FOR_PAGE).lost_game)

    with suppress(TooLargeError):
        for start in filter(solver.wins, reversed(positions)):
            if can_lose(start, OwnRule()) and not can_lose(start, right):
                return start
    return None


@RESULTS.remembers
def marks_can_play(card: Card) -> bool:
    """False where no marks on the game's small positions are enough to win by."""
    with suppress(TooLargeError):
        return bool(start_for_marks(card.rules, sample_positions(card).positions))
    return False
