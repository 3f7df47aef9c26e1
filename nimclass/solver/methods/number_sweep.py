"""The exam's table for a number game whose heaps only grow or only shrink.

A sweep makes every move in a whole box of positions at once, and finds only their scores. It
refuses nothing: where a move leaves the box or leads away from the end, the game is left to a walk.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, product
from math import prod

import numpy as np

from nimclass.rules import MAX_STONES_TO_SOLVE, CardError, Heaps, Position, Rules
from nimclass.rules.numbers.ruleset import REMEMBERED, NumberRules
from nimclass.solver.methods.number_arrays import (
    Names,
    Numbers,
    UnsuitedError,
    make_moves,
    numbers_of,
)
from nimclass.solver.methods.number_graph import MAX_REACHED
from nimclass.solver.methods.scores import ENDED, WON_IN_ONE

# These keep a sweep to about a second and 200 MB. Long formulas count as more moves.
MOST_POSITIONS, MOST_MOVES = 1_500_000, 3_500_000
_SIGNS_PER_MOVE = 50

# A list of scores begins with these three. Then come the positions in which the game goes on.
_FIRST_SCORES = (-2 * ENDED, ENDED, -ENDED)
_NO_MOVE, _LAST_MOVER_WON, _LAST_MOVER_LOST = range(3)
_OUTSIDE = 2**40  # the place of a position that has none, later than any other

Columns = tuple[list[bool], list[int], list[bool]]


def sweep(rules: Rules, starts: Sequence[Heaps]) -> Columns | None:
    """A list for each field of `Outlook`; None if the game does not suit a sweep.

    The starts differ in one heap, and go up by it.
    """
    if not isinstance(rules, NumberRules):
        return None
    try:
        return _Sweep(rules, _box(rules, starts[0], starts[-1])).outlooks(starts)
    except (UnsuitedError, ArithmeticError, CardError):
        return None


def _box(rules: NumberRules, first: Heaps, last: Heaps) -> list[range]:
    """The sizes that each heap is likely to have in play, beginning with the nearest to the end."""

    def sizes(index: int) -> range:
        def is_over(size: int) -> bool:
            return rules.has_ended((*first[:index], size, *first[index + 1 :]))

        most = last[index]
        if not is_over(most + 1):
            if not is_over(MAX_STONES_TO_SOLVE):
                return range(most + 1)
            most = bisect_left(range(MAX_STONES_TO_SOLVE), True, lo=most, key=is_over)
        return range(most, first[index] - 1, -1)

    return [*map(sizes, range(len(first)))]


class _Sweep:
    """A position's *place* is its index in the list of scores."""

    def __init__(self, rules: NumberRules, box: Sequence[range]) -> None:
        self._rules, self._box = rules, box
        self._numbers = [*map(numbers_of, rules.kinds)]
        shape = [*map(len, box)]
        if prod(shape) > MOST_POSITIONS or not all(self._numbers):
            raise UnsuitedError
        positions = np.empty((len(box), *shape), np.int64)
        for index, sizes in enumerate(box):
            line = np.arange(sizes.start, sizes.stop, sizes.step)
            positions[index] = line.reshape(-1, *[1] * (len(box) - index - 1))
        positions = positions.reshape(len(box), -1)
        self._most = sum(max(sizes[0], sizes[-1]) for sizes in box)
        # For each cell of the box, its position's place.
        self._cells = self._final_places(positions, self._most)
        (goes_on,) = (self._cells == _OUTSIDE).nonzero()
        self._positions = positions.take(goes_on, axis=1)
        self._places = np.arange(len(_FIRST_SCORES), len(_FIRST_SCORES) + len(goes_on))
        self._cells[goes_on] = self._places

    def outlooks(self, starts: Sequence[Heaps]) -> Columns:
        options = self._options()
        heaps = np.fromiter(chain.from_iterable(starts), np.int64).reshape(len(starts), -1).T
        places = self._cells.take(self._cells_of(heaps))
        memories = 1
        if self._rules.no_repeat:
            options, memories = self._remembering(options)
            places = _with_memory(places, memories, 0)
        scores = np.array(self._scores(options, memories))
        # The first scores have no moves, and so no blunders.
        blunders = np.zeros(len(scores), bool)
        wins_in_one = (scores >= min(WON_IN_ONE)) & (scores <= max(WON_IN_ONE))
        np.logical_or.reduce(wins_in_one.take(options), out=blunders[len(_FIRST_SCORES) :])
        scores = scores.take(places)
        wins = scores < 0
        moves_to_win = (ENDED - abs(scores) + wins) >> 1
        return wins.tolist(), moves_to_win.tolist(), blunders.take(places).tolist()

    def _final_places(self, positions: Numbers, most: int) -> Numbers:
        """The places of the positions in which `end` holds, and _OUTSIDE for the others."""
        rules, names = self._rules, Names(positions, most)
        places = np.empty(positions.shape[1:], np.int64)
        places.fill(_OUTSIDE)
        if rules.end:
            final: int | Numbers = _LAST_MOVER_LOST if rules.misere else _LAST_MOVER_WON
            if rules.wins_if:
                final = np.where(names.holds(rules.wins_if), _LAST_MOVER_WON, _LAST_MOVER_LOST)
            np.copyto(places, final, where=names.holds(rules.end))
        return places

    def _cells_of(self, positions: Numbers | list[Numbers]) -> Numbers:
        """Where positions lie in the box. Raises UnsuitedError if one lies outside."""
        indexes = [
            positions[index] if sizes.step > 0 else sizes.start - positions[index]
            for index, sizes in enumerate(self._box)
        ]
        try:
            return np.ravel_multi_index(indexes, [*map(len, self._box)])
        except ValueError:
            raise UnsuitedError from None

    def _moves_per_number(self) -> list[int]:
        return [1 if kind.heap_count else len(self._box) for kind in self._rules.kinds]

    def _options(self) -> Numbers:
        """The place to which each move leads from each position, laid out [move, position]."""
        positions, numbers = self._positions, self._numbers
        counts = [len(each) * n for each, n in zip(numbers, self._moves_per_number(), strict=True)]
        memories = (sum(map(len, numbers)) + 1) ** REMEMBERED[self._rules.no_repeat]
        work = memories + sum(each.cost for each in self._rules.formulas()) // _SIGNS_PER_MOVE
        if not 0 < len(self._places) * (sum(counts) + 1) * work <= MOST_MOVES:
            raise UnsuitedError
        names = Names(positions, self._most + max(abs(n[0]) + abs(n[-1]) for n in numbers))
        after, made = positions[:, None].repeat(sum(counts), axis=1), 0
        for kind, its_numbers, count in zip(self._rules.kinds, numbers, counts, strict=True):
            make_moves(kind, its_numbers, names, after[:, made : made + count])
            made += count
        if (most := int(after.max())) > MAX_REACHED:
            raise UnsuitedError
        # A move to a negative size is no move, like one that changes nothing.
        np.copyto(after, positions[:, None], where=np.logical_or.reduce(after < 0))
        options = self._final_places(after, most * len(after) + self._most)
        goes_on = options == _OUTSIDE
        options[goes_on] = self._cells.take(self._cells_of([heap[goes_on] for heap in after]))
        options[options == self._places] = _NO_MOVE
        if np.count_nonzero(options > self._places):
            raise UnsuitedError
        return options

    def _remembering(self, options: Numbers) -> tuple[Numbers, int]:
        """The options of each position with each memory of operations, and how many those are."""
        operation_of_move: list[int] = []
        count = 0
        for numbers, copies in zip(self._numbers, self._moves_per_number(), strict=True):
            operation_of_move += [*range(count, count := count + len(numbers))] * copies
        length = REMEMBERED[self._rules.no_repeat]
        memories = [m for known in range(length + 1) for m in product(range(count), repeat=known)]
        index_of = {memory: index for index, memory in enumerate(memories)}
        later = [[index_of[(*m, made)[-length:]] for m in memories] for made in operation_of_move]
        banned = [memory[0] if len(memory) == length else -1 for memory in memories]
        places = _with_memory(options[:, :, None], len(memories), np.array(later)[:, None])
        is_banned = np.equal.outer(operation_of_move, banned)[:, None]
        return np.where(is_banned, _NO_MOVE, places).reshape(len(options), -1), len(memories)

    def _scores(self, options: Numbers, memories: int) -> list[int]:
        """The score at each place, found in order: every move leads to an earlier place."""
        scores = [*_FIRST_SCORES]
        stuck, score_at = scores[_NO_MOVE], scores.__getitem__
        # `map` is lazy, so each score is looked up only after it has been appended.
        replies = [map(score_at, move.data) for move in options]
        bests = map(max, *replies) if len(replies) > 1 else replies[0]
        for best in bests:
            if best > 0:
                scores.append(1 - best)
            elif best != stuck:
                scores.append(-1 - best)
            else:
                heaps = self._positions[:, (len(scores) - len(_FIRST_SCORES)) // memories]
                wins = self._rules.last_mover_wins(Position(tuple(heaps.tolist())))
                scores.append(ENDED if wins else -ENDED)
        return scores


def _with_memory(places: Numbers, memories: int, memory: int | Numbers) -> Numbers:
    """The places, once each position where the game goes on has a score for every memory."""
    first = len(_FIRST_SCORES)
    return np.where(places < first, places, first + (places - first) * memories + memory)
