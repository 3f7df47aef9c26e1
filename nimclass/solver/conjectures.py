"""Testing a guess about which positions are losing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations_with_replacement, filterfalse, islice
from math import comb, isqrt
from typing import Literal

from nimclass.rules import Card, Heaps, Position, Rules
from nimclass.solver.budget import TooLargeError, require_sure_winner
from nimclass.solver.lookup import solver_for
from nimclass.solver.methods.heap_moves import splitting_takes
from nimclass.solver.near_the_end import corner, sizes_from_the_end, with_size

GRID_SIDE = 7  # as many finger-sized cells as fit across a phone
MOST_LISTED = 36
MOST_SKIPPED = 10_000  # won positions, on the way from the end to the first lost one
SHORT_STRIP, LONG_STRIP = 20, 40


@dataclass(frozen=True)
class Sample:
    """Small positions of a game, nearest to its end first, and the shape that suits them."""

    shape: Literal["strip", "grid", "list"]
    positions: tuple[Position, ...]


@dataclass(frozen=True)
class CounterExample:
    position: Position
    is_losing: bool  # and so should have been marked
    winning_move: Position | None  # None also where misère play has already ended
    has_moves: bool


def sample_positions(card: Card) -> Sample:
    require_sure_winner(card.rules)
    count = len(card.heaps)
    if card.rules.is_number_game:
        return _of_number_game(card)
    if card.rules.goal is not None:
        return Sample("strip" if count == 1 else "list", _below_goal(card, card.rules.goal))
    if count == 1:
        strip = [Position((heap,)) for heap in range(1, LONG_STRIP + 1)]
        shown = _showing_a_pattern(card.rules, strip)
        if not (splitting_takes(card.rules) and all(map(solver_for(card.rules).wins, shown))):
            return Sample("strip", shown)
        count = 2  # as in Kayles, where the secret lies in what a split leaves
    side = max(n for n in range(1, GRID_SIDE + 1) if comb(n + count - 1, count) <= MOST_LISTED)
    if count == 2:
        return Sample("grid", _smallest_first(2, side))
    # Games of more heaps end with two, where the pattern first shows.
    return Sample("list", (*_smallest_first(2, 3), *_smallest_first(count, side))[:MOST_LISTED])


def _smallest_first(count: int, largest: int) -> tuple[Position, ...]:
    every = combinations_with_replacement(range(1, largest + 1), count)
    return tuple(map(Position, sorted(every, key=lambda heaps: heaps[::-1])))


def _of_number_game(card: Card) -> Sample:
    rules = card.rules
    if pairs := corner(card, isqrt(MOST_LISTED)):
        return Sample("list", tuple(_in_play(rules, pairs)))
    sizes = sizes_from_the_end(card)[:MOST_SKIPPED]
    line = _in_play(rules, (with_size(card, size) for size in sizes))
    return Sample("strip" if len(card.heaps) == 1 else "list", _from_first_lost(rules, line))


def _in_play(rules: Rules, starts: Iterable[Heaps]) -> Iterator[Position]:
    """The starts that have a move, up to the first that cannot be solved."""
    with suppress(TooLargeError):
        for position in filterfalse(rules.is_over, map(rules.position, starts)):
            solver_for(rules).wins(position)
            yield position


def _from_first_lost(rules: Rules, line: Iterator[Position]) -> tuple[Position, ...]:
    """A strip of the line that begins shortly before its first losing position."""
    won: list[Position] = []
    for position in line:
        if not solver_for(rules).wins(position):
            return tuple(islice(chain(won[-9:], [position], line), SHORT_STRIP + 10))
        won.append(position)
    return tuple(won[:SHORT_STRIP])


def _showing_a_pattern(rules: Rules, line: Sequence[Position]) -> tuple[Position, ...]:
    """The first 20, 30 or 40 positions: the fewest that hold three losing ones, if any do."""
    wins = solver_for(rules).wins
    for size in range(SHORT_STRIP, len(line), 10):
        if sum(not wins(position) for position in line[:size]) >= 3:
            return tuple(line[:size])
    return tuple(line[:SHORT_STRIP] if all(map(wins, line[SHORT_STRIP:])) else line)


def _below_goal(card: Card, goal: int) -> tuple[Position, ...]:
    """A strip of positions short of the goal, in which only the start's largest heap varies."""
    *others, _largest = card.start.heaps
    line = [Position.of([*others, heap]) for heap in range(goal - sum(others) - 1, 0, -1)]
    wins = solver_for(card.rules).wins
    first_lost = next((index for index, each in enumerate(line) if not wins(each)), 0)
    return tuple(line[max(first_lost - 5, 0) :][:SHORT_STRIP])


def counter_example(
    rules: Rules, positions: Sequence[Position], marked: Collection[Position]
) -> CounterExample | None:
    """The first of `positions` that is marked as losing but wins, or loses but is not marked."""
    solver = solver_for(rules)
    for position in positions:
        if solver.wins(position) == (position in marked):
            winning_move = min(solver.winning_moves(position), default=None)
            has_moves = not rules.is_over(position)
            return CounterExample(position, position not in marked, winning_move, has_moves)
    return None
