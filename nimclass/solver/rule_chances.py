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
from nimclass.solver.lookup import solver_for
from nimclass.solver.move_graph import listed_moves
from nimclass.solver.own_rule import OwnRule, too_many_for_a_rule

MOST_MOVES = 1_000_000
MOST_MOVES_FOR_PAGE = 200_000
MOST_MOVES_FOR_WALL = 10_000  # which tests every pupil's rule while the class waits
Losses = dict[Position, float]


@dataclass(frozen=True)
class RuleChances:
    # The probability of losing, by the rule's seat. It is 0 only if the rule never loses.
    to_random: dict[Seat, float]
    to_perfect: dict[Seat, float]
    favourite: Seat  # who wins with perfect play
    # A game that the rule loses from that seat to perfect play, if there is one.
    lost_game: tuple[Position, ...]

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


class _Play:
    """A rule's probability of losing from each position, to random and to perfect play."""

    def __init__(self, rules: Rules, moves: dict[Position, list[Position]], rule: OwnRule) -> None:
        self._moves, self._wanted = moves, {at for at in moves if rule.leaves(rules, at)}
        self.wins: dict[Position, bool] = {}
        # On the rule's turn, and on the opponent's.
        self.to_random, self.to_perfect = (Losses(), Losses()), (Losses(), Losses())
        for at in TopologicalSorter(moves).static_order():
            own, best = self._by_rule(at), self._perfect(at)
            wins = self.wins[at] = not self.wins[best[0]] if own else not rules.last_mover_wins(at)
            for (mine, theirs), replies in (self.to_random, moves[at]), (self.to_perfect, best):
                mine[at] = _mean([theirs[to] for to in own]) if own else float(not wins)
                theirs[at] = _mean([mine[to] for to in replies]) if own else float(wins)

    def _by_rule(self, at: Position) -> list[Position]:
        return [to for to in self._moves[at] if to in self._wanted] or self._moves[at]

    def _perfect(self, at: Position) -> list[Position]:
        return [to for to in self._moves[at] if not self.wins[to]] or self._moves[at]

    def lost_game(self, start: Position) -> list[Position]:
        """One that it loses from the seat that should win. Empty if there is none."""
        (mine, theirs), is_own = self.to_perfect, self.wins[start]
        game = [start] if (mine if is_own else theirs)[start] else []
        while game and self._moves[at := game[-1]]:
            options, losses = (self._by_rule(at), theirs) if is_own else (self._perfect(at), mine)
            game.append(max(options, key=losses.__getitem__))
            is_own = not is_own
        return game


@RESULTS.remembers
def rule_chances(
    rules: Rules, start: Position, rule: OwnRule, most_moves: int = MOST_MOVES
) -> RuleChances:
    """Raises TooLargeError if more than `most_moves` can follow the start."""
    solver_for(rules).wins(start)  # which refuses a game that need never end
    if not (moves := listed_moves(rules, [start], most_moves)):
        raise too_many_for_a_rule()
    play = _Play(rules, moves, rule)
    to_random, to_perfect = (
        {Seat.FIRST: mine[start], Seat.SECOND: theirs[start]}
        for mine, theirs in (play.to_random, play.to_perfect)
    )
    favourite = Seat.FIRST if play.wins[start] else Seat.SECOND
    return RuleChances(to_random, to_perfect, favourite, tuple(play.lost_game(start)))


def _mean(losses: list[float]) -> float:
    total = sum(losses)
    return total and max(total / len(losses), float_info.min)


@RESULTS.remembers
def start_for_marks(rules: Rules, positions: Sequence[Position]) -> Position | None:
    """The last of the positions from which marking them rightly is needed, and enough, to win."""
    moves = listed_moves(rules, positions, MOST_MOVES_FOR_WALL)
    unmarked = _Play(rules, moves, OwnRule())
    small = [each for each in positions if each in moves]
    marks = frozenset(each.heaps for each in small if not unmarked.wins[each])
    right = _Play(rules, moves, OwnRule(marks=marks))
    fitting = [at for at in small if unmarked.to_random[0][at] and not right.to_random[0][at]]
    return fitting[-1] if fitting else None


@RESULTS.remembers
def marks_can_play(card: Card) -> bool:
    """False where no marks on the game's small positions are enough to win by."""
    with suppress(TooLargeError):
        return bool(start_for_marks(card.rules, sample_positions(card).positions))
    return False
