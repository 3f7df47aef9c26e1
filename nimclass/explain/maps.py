"""The map of losing positions: a strip for one heap, a grid for two."""

from contextlib import suppress
from dataclasses import dataclass
from math import comb

from nimclass.explain.periods import LOOKED_AT, Period, find_period
from nimclass.rules import Card, Heaps, Position
from nimclass.solver import TooLargeError, solver_for
from nimclass.solver.near_the_end import corner, sizes_from_the_end

STRIP = (24, 120)  # the fewest and the most sizes shown
GRID = (12, 20)
STRIP_ROW = 10
LONGEST_STRIP_ROW = 14
# Moves are counted only for positions that are quick to search.
MOST_STONES_TO_SPLIT = 24
MOST_POSITIONS = 3_000


@dataclass(frozen=True)
class Square:
    heaps: Heaps  # as the map lays them out, empty ones included
    wins: bool
    moves_to_win: int | None
    over: bool
    is_start: bool


@dataclass(frozen=True)
class LosingMap:
    """In a grid, a row has one size of the first heap and a column one size of the second."""

    rows: tuple[tuple[Square, ...], ...]
    is_grid: bool
    fixed: Heaps = ()  # the heaps that a grid of a larger game leaves as they are
    period: Period | None = None
    no_period_up_to: int | None = None


def losing_map(card: Card, up_to: int | None = None) -> LosingMap:
    """The card's map, for heap sizes around its start, or from the smallest to `up_to`."""
    if len(card.heaps) <= 1:
        return _strip(card, up_to)
    *fixed, first, second = card.heaps
    if card.rules.is_number_game and (up_to or corner(card, GRID[0])):
        largest = max(first, second) if max(first, second) <= GRID[1] else GRID[0]
        down = across = range((up_to or max(largest, GRID[0] // 2 + 1)) + 1)
    elif card.rules.is_number_game or (card.rules.grows and up_to is None):
        down, across = _around(card, first), _around(card, second)
    else:
        if len(fixed) > 1 or max(card.heaps) > GRID[1]:
            # Far from the corner a small window would show no pattern.
            fixed, first, second = [], 0, 0
        fewest = GRID[0] // 2 if _needs_long_search(card) else GRID[0]
        down = across = range(_smallest(card), (up_to or max(fewest, first, second)) + 1)
    rows = tuple(tuple(_square(card, (*fixed, a, b)) for b in across) for a in down)
    return LosingMap(rows, is_grid=True, fixed=tuple(fixed))


def _number_strip(card: Card) -> range:
    """The sizes between the start and the end, or as many of those next to the start as fit."""
    line, heap = sizes_from_the_end(card), card.heaps[0]
    sizes = line[: max(abs(heap - line.start) + 1, STRIP[0])][-STRIP[1] :]
    return sizes if line.step > 0 else sizes[::-1]


def _strip(card: Card, up_to: int | None) -> LosingMap:
    rules = card.rules
    sizes = range(_smallest(card), up_to + 1) if up_to else _strip_sizes(card)
    squares = [_square(card, (size,)) for size in sizes]
    period = no_period_up_to = None
    if not (rules.grows or rules.is_number_game) and not _needs_long_search(card):
        with suppress(TooLargeError):
            period = find_period(rules)
            no_period_up_to = None if period else LOOKED_AT
    # Rows as long as a whole number of periods put the losing heaps in columns.
    length = period.length if period and 1 < period.length <= LONGEST_STRIP_ROW else STRIP_ROW
    length *= max(1, STRIP_ROW // length)
    rows = tuple(tuple(squares[at : at + length]) for at in range(0, len(squares), length))
    return LosingMap(rows, is_grid=False, period=period, no_period_up_to=no_period_up_to)


def _strip_sizes(card: Card) -> range:
    if card.rules.is_number_game:
        return _number_strip(card)
    fewest, most = STRIP
    if _needs_long_search(card):
        fewest //= 2
    heap, goal = sum(card.heaps), card.rules.goal
    last = max(heap, min(goal - 1, heap + most - 1) if goal else fewest)
    return range(max(_smallest(card), last - most), last + 1)


def _needs_long_search(card: Card) -> bool:
    """Whether the game splits heaps and has no Grundy values, so that its search grows fast."""
    return card.rules.can_split and solver_for(card.rules).grundy_values(1) is None


def _around(card: Card, heap: int) -> range:
    first = max(_smallest(card), heap - GRID[0] // 2)
    return range(first, first + GRID[0] + 1)


def _smallest(card: Card) -> int:
    return 1 if card.rules.grows or card.rules.remembers_take else 0


def _square(card: Card, heaps: Heaps) -> Square:
    solver, position = solver_for(card.rules), card.rules.position(heaps)
    return Square(
        heaps=heaps,
        wins=solver.wins(position),
        moves_to_win=solver.moves_to_win(position) if _is_quick(card, position) else None,
        over=card.rules.is_over(position),
        is_start=heaps == card.heaps,
    )


def _is_quick(card: Card, position: Position) -> bool:
    heaps = position.heaps
    if card.rules.grows or card.rules.is_number_game or not heaps:
        return True
    if card.rules.can_split:
        return sum(heaps) <= MOST_STONES_TO_SPLIT
    return comb(heaps[-1] + len(heaps), len(heaps)) <= MOST_POSITIONS
