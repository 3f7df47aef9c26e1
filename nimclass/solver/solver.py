"""One game's answers, each from the cheapest method that is exact."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations_with_replacement, product
from math import comb, inf

from nimclass.caching import POSITIONS
from nimclass.i18n import gettext as _
from nimclass.rules import Heaps, Position, Rules
from nimclass.rules.numbers.parsing import as_number_game
from nimclass.solver.answers import DEEPEST, Chance, Choices, Outlooks, winners_moves
from nimclass.solver.budget import (
    BLUNDER_STEPS,
    STEPS_PER_QUESTION,
    Budget,
    TooLargeError,
    check_time,
    require_sure_winner,
    too_many_positions,
)
from nimclass.solver.methods import lookahead
from nimclass.solver.methods.heap_moves import is_sum, splitting_takes
from nimclass.solver.methods.method import SolvingMethod
from nimclass.solver.methods.number_search import NumberSearch
from nimclass.solver.methods.random_play import count_moves, estimate_chance
from nimclass.solver.methods.search import Search
from nimclass.solver.methods.sieve import Sieve, only_takes
from nimclass.solver.methods.sizes import (
    SMALL_GAME,
    fewest_positions,
    is_small_game,
    skips_much,
    suits_search,
)
from nimclass.solver.methods.special import special_methods
from nimclass.solver.methods.sums import Sum

MOST_UP_TO = 10_000
MOST_LISTED_POSITIONS = 200_000


class Solver:
    """The answers for one game's rules. Thread-safe. Raises TooLargeError past the budget."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._sum = Sum(rules) if is_sum(rules) else None
        self._numbers = NumberSearch(numbers) if (numbers := as_number_game(rules)) else None
        quick = (
            self._numbers if rules.is_number_game else None,
            *special_methods(rules),
            self._sum,
        )
        self._quick = [method for method in quick if method]
        self._sieve = Sieve(rules) if only_takes(rules) else None
        self._search = Search(rules, splits=bool(splitting_takes(rules)))
        remembered = partial(POSITIONS.remembers, weigh=_answer_bytes)
        self.depth = remembered(self._depth)
        self.chance = remembered(self._chance)
        self.choices = remembered(self._choices)
        self.quickest_move = remembered(self._quickest_move)

    def _methods(self, position: Position) -> Iterator[SolvingMethod]:
        require_sure_winner(self.rules)
        yield from self._quick
        if self.rules.remembers_take:
            return
        if self._sieve is None:
            yield self._search
        elif self._sieve.knows(position):
            yield from (self._sieve, self._search)
        elif self._search.knows(position) or suits_search(self.rules, position):
            yield from (self._search, self._sieve)
        else:
            yield self._sieve
            # Otherwise search would only fail too, and the refusal would take twice as long.
            if len(position.heaps) > 2 or skips_much(self.rules, position):
                yield self._search

    def method(self, position: Position) -> SolvingMethod:
        """The method that says who wins here, and in all that can follow."""
        check_time()
        for method in self._methods(position):
            if method.covers(position):
                return method
        raise too_many_positions()

    def wins(self, position: Position) -> bool:
        """Whether the player to move can force a win."""
        return self.method(position).wins(position)

    def perfect(self, position: Position) -> float:
        """The probability that the player to move wins when both play perfectly."""
        return int(self.wins(position))

    def sight_needed(self, position: Position) -> float:
        """How many own moves a player must see ahead to find the win; infinite if there is none."""
        return self.depth(position) if self.wins(position) else inf

    def winning_successors(self, position: Position) -> Counter[Position]:
        """Each position that a winning move leaves, and how many moves lead to it."""
        return self.method(position).winning_moves(position)

    def winning_moves(self, position: Position) -> list[Position]:
        return sorted(self.winning_successors(position))

    def _choices(self, position: Position) -> Choices:
        winning = self.winning_successors(position).total()
        return Choices(count_moves(self.rules, position), winning)

    def moves_to_win(self, position: Position) -> int | None:
        """The winner's own moves against the longest defence; None if the game is too large."""
        for method in self._methods(position):
            if (plies := method.plies(position)) is not None:
                return winners_moves(plies, method.wins(position))
        return None

    def timed_moves(self, position: Position) -> list[tuple[Position, int | None]]:
        """Where each winning move leads, and the mover's moves to win by it: the quickest first.

        The move itself is counted. None: the game is too large to count them.
        """
        winning = self.winning_moves(position)
        if self.moves_to_win(position) is None:
            return [(after, None) for after in winning]
        later = [(after, self.moves_to_win(after)) for after in winning]
        timed = [(after, None if moves is None else moves + 1) for after, moves in later]
        return sorted(timed, key=lambda each: each[1] or inf)

    def _quickest_move(self, position: Position) -> Position | None:
        """Where a winning move leads that wins soonest, as far as that is known; None if lost."""
        method, winning = self.method(position), self.winning_moves(position)
        if len(winning) < 2:
            return next(iter(winning), None)
        if method.plies(position) is not None:
            return min(winning, key=lambda after: method.plies(after) or 0)
        if is_small_game(self.rules, position):
            return self.timed_moves(position)[0][0]
        # A player is waiting, so no long search is begun.
        if (depth := self.depth(position)) < DEEPEST:
            for after in winning:
                if all(self.depth(reply) < depth for reply in method.replies(after)):
                    return after
        return min(winning, key=lambda after: sum(after.heaps))

    def outlooks(self, row: Sequence[Heaps]) -> Outlooks:
        """For starts that differ in one heap, and go up by it."""
        if self._numbers and (box := self._numbers.box(row[0], row[-1])):
            return box.outlooks(row)
        if self._numbers and self.rules.is_number_game:
            return self._numbers.outlooks(row)
        starts = [*map(self.rules.position, row)]
        # With the largest game first, one table serves all the others.
        order = list(starts if self.rules.grows else reversed(starts))
        budget, blunders = Budget(BLUNDER_STEPS), {}
        lengths = self._lengths(order)

        @cache
        def wins_in_one(position: Position, is_counted: bool) -> bool:
            budget.spend(STEPS_PER_QUESTION)
            if is_counted:
                return self.wins(position) and self.moves_to_win(position) == 1
            return lookahead.wins_in_one(self.method(position), position, budget)

        for start in order:
            replies = lookahead.near_the_end(self.method(start), start, budget)
            blunders[start] = any(wins_in_one(after, start in lengths) for after in replies)
        return [*map(self.wins, starts)], [*map(lengths.get, starts)], [blunders[s] for s in starts]

    def _lengths(self, order: Sequence[Position]) -> dict[Position, int]:
        """`moves_to_win` of starts, the largest first, with at most one search that fails."""

        def may_be_small(start: Position) -> bool:
            return fewest_positions(self.rules, start) <= SMALL_GAME

        if self.method(order[0]).plies(order[0]) is None:
            order = order[bisect_left(order, True, key=may_be_small) :]
        if order and self.moves_to_win(order[0]) is None:
            order = order[bisect_left(order, True, key=partial(is_small_game, self.rules)) :]
        lengths = {}
        for start in order:
            if (moves := self.moves_to_win(start)) is None:
                break
            lengths[start] = moves
        return lengths

    def _depth(self, position: Position) -> int:
        """`moves_to_win` of a won position, capped at DEEPEST, and known even in a huge game."""
        method = self.method(position)
        if (plies := method.plies(position)) is not None:
            return min(winners_moves(plies, method.wins(position)), DEEPEST)
        try:
            return lookahead.find_depth(method, position)
        except TooLargeError:
            if (moves := self.moves_to_win(position)) is None:
                raise
            return min(moves, DEEPEST)

    def _chance(self, position: Position) -> Chance:
        """The chance that the player to move wins when both move at random."""
        chances = (method.chance(position) for method in self._methods(position))
        chance = next((found for found in chances if found is not None), None)
        if chance and chance.exact:
            return chance
        if self.is_joke(position):
            return Chance(float(self.wins(position)), exact=True)
        return chance or Chance(estimate_chance(self.rules, position), exact=False)

    def is_joke(self, position: Position) -> bool:
        """Whether the same seat wins however both play."""
        method = self.method(position)
        for each in (*self._quick, method):
            if (is_joke := each.is_joke(position)) is not None:
                return is_joke
        return lookahead.is_joke(method, position)

    def losing(self, heaps: int, up_to: int) -> list[Position]:
        """Every lost start of this many heaps, each of 1 to `up_to` stones, sorted."""
        require_sure_winner(self.rules)
        in_order, each_heap = self.rules.is_number_game, range(1, up_to + 1)
        _check_up_to(heaps, up_to, in_order)
        sizes: Iterator[Heaps] = (
            product(each_heap, repeat=heaps)
            if in_order
            else combinations_with_replacement(each_heap, heaps)
        )
        positions = [Position(each) for each in sizes]
        exhaustive = [self._sieve, self._search] if self._sieve else [self._search]
        for method in (*self._quick, *exhaustive):
            if method.covers_all(positions):
                return [position for position in positions if not method.wins(position)]
        raise too_many_positions()

    def grundy_values(self, up_to: int) -> list[int] | None:
        """The values of heaps 0 to `up_to`; None unless the game is a normal-play sum of heaps."""
        if self._sum is None or self.rules.misere:
            return None
        values: list[int] = self._sum.normal_values(up_to).tolist()
        if len(values) <= up_to:
            raise too_many_positions()
        return values


def _check_up_to(heaps: int, up_to: int, in_order: bool) -> None:
    def listed(size: int) -> int:
        return int(size**heaps) if in_order else comb(size + heaps - 1, heaps)

    sizes = range(1, MOST_UP_TO + 1)
    most = bisect_right(sizes, MOST_LISTED_POSITIONS, key=listed)
    if not 1 <= up_to <= most:
        raise TooLargeError(
            _(
                "With this many heaps, losing positions can be listed up to a heap of 1 to "
                "%(most)d stones, not %(asked)d."
            )
            % {"most": most, "asked": up_to}
        )


def _answer_bytes(_answer: object, position: Position) -> int:
    return 300 + 32 * len(position.heaps)
