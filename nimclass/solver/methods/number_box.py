"""A game whose heaps only grow or only shrink, solved for a whole box of positions at once.

A box refuses nothing: a game whose moves leave it, or lead away from the end, is left to a walk.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import Any

import numpy as np

from nimclass.caching import cached_property
from nimclass.rules import Heaps, Position
from nimclass.rules.numbers.ruleset import REMEMBERED, NumberRules
from nimclass.solver.answers import Outlooks
from nimclass.solver.budget import NUMBER_STEPS, check_time
from nimclass.solver.methods.number_arrays import (
    Names,
    Numbers,
    UnsuitedError,
    make_moves,
    numbers_of,
)
from nimclass.solver.methods.number_graph import MAX_REACHED
from nimclass.solver.methods.scores import ENDED, WON_IN_ONE, Value

MOST_CELLS = 2_000_000
_SIGNS_PER_MOVE = 50  # long formulas count as more moves
_MOVES_AT_ONCE = 100_000  # which bounds the memory in use

# A list of scores begins with these three. Then come the positions in which the game goes on.
_FIRST_SCORES = (-2 * ENDED, ENDED, -ENDED)
_NO_MOVE, _LAST_MOVER_WON, _LAST_MOVER_LOST, _FIRST = range(4)
_OUTSIDE = 2**30  # the place of a position that has none, later than any other


def box_around(rules: NumberRules, least: Heaps, most: Heaps) -> tuple[range, ...]:
    """The sizes that each heap is likely to have in play, beginning with the nearest to the end."""

    def sizes(index: int) -> range:
        def is_over(size: int) -> bool:
            return rules.has_ended((*least[:index], size, *least[index + 1 :]))

        top = most[index]
        if not is_over(far := top + MOST_CELLS):
            return range(top + 1)
        if not is_over(top + 1):
            top = bisect_left(range(far), True, lo=top, key=is_over)
        return range(top, least[index] - 1, -1)

    return tuple(map(sizes, range(len(least))))


class Box:
    """A position's *place* is its index in `scores`. Every move leads to an earlier place."""

    def __init__(
        self, rules: NumberRules, box: Sequence[range], most_steps: float = NUMBER_STEPS
    ) -> None:
        """Finds the scores. Raises UnsuitedError."""
        self._rules, self._box, self._shape = rules, box, [*map(len, box)]
        self._numbers = [*map(numbers_of, rules.kinds)]
        self._copies = [1 if kind.heap_count else len(box) for kind in rules.kinds]
        self._moves = sum(len(n) * c for n, c in zip(self._numbers, self._copies, strict=True))
        memories = (sum(map(len, self._numbers)) + 1) ** REMEMBERED[rules.no_repeat]
        is_wide = self._moves * memories > _MOVES_AT_ONCE
        if is_wide or prod(self._shape) > MOST_CELLS or not all(self._numbers):
            raise UnsuitedError
        self._most = sum(max(sizes[0], sizes[-1]) for sizes in box)
        indexes = np.indices(self._shape, np.int32).reshape(len(box), -1)
        # For each cell of the box, its position's place, as if nothing were remembered.
        self._cells = self._final_places(self._heaps_at(indexes), self._most)
        (goes_on,) = (self._cells == _OUTSIDE).nonzero()
        signs = sum(each.cost for each in rules.formulas()) // _SIGNS_PER_MOVE
        if not 0 < len(goes_on) * (memories + signs) * (1.8 + self._moves / 6) <= most_steps:
            raise UnsuitedError
        nearest_first = indexes.take(goes_on, axis=1).sum(axis=0).argsort(kind="stable")
        self._in_play = goes_on.take(nearest_first).astype(np.int32)
        self._cells[self._in_play] = np.arange(_FIRST, _FIRST + len(goes_on))
        self._memories, self._later, self._banned = self._remembered()
        self.scores, self._blunders = self._scored()

    @property
    def weight(self) -> int:
        return 4 * len(self._cells) + 18 * len(self.scores)

    def place(self, position: Position) -> int | None:
        cell = 0
        for heap, sizes in zip(position.heaps, self._box, strict=False):
            if heap not in sizes:
                if not self._rules.has_ended(position.heaps):
                    return None
                return _LAST_MOVER_LOST - self._rules.last_mover_wins(position)
            cell = cell * len(sizes) + sizes.index(heap)
        if len(position.heaps) != len(self._box):
            return None
        if (place := int(self._cells.item(cell))) < _FIRST:
            return place
        return _FIRST + (place - _FIRST) * len(self._memories) + self._memories[position.operations]

    def holds(self, heaps: Heaps) -> bool:
        return len(heaps) == len(self._box) and all(map(range.__contains__, self._box, heaps))

    def value(self, position: Position) -> Value | None:
        if (place := self.place(position)) is None:
            return None
        chances, jokes = self._by_chance
        return self.scores[place], chances[place], bool(jokes[place])

    def outlooks(self, starts: Sequence[Heaps]) -> Outlooks:
        heaps = np.fromiter(chain.from_iterable(starts), np.int64).reshape(len(starts), -1).T
        places = self._with_memory(self._cells.take(self._cells_of(heaps)), 0)
        scores = np.asarray(self.scores).take(places)
        wins = scores < 0
        moves_to_win = (ENDED - abs(scores) + wins) >> 1
        return wins.tolist(), moves_to_win.tolist(), self._blunders.take(places).tolist()

    def moves(self) -> tuple[Numbers, Numbers, Numbers]:
        """For each move, the place that it is made from, the one that it leads to, and its size."""
        options, sizes = (np.hstack(each).T for each in zip(*self._parts(True), strict=True))
        is_move = options != _NO_MOVE
        return _FIRST + is_move.nonzero()[0], options[is_move], sizes[is_move]

    def _scored(self) -> tuple[Sequence[int], Any]:
        """The score at each place, and whether a move from it lets the other win with one move."""
        scores, blunders = array("i", _FIRST_SCORES), list[Any]([np.zeros(_FIRST, bool)])
        stuck, add = scores[_NO_MOVE], scores.append
        for options, _sizes in self._parts(False):
            replies = _looked_up(scores, options)
            for best in map(max, *replies) if len(replies) > 1 else replies[0]:
                if best > 0:
                    add(1 - best)
                elif best != stuck:
                    add(-1 - best)
                else:
                    at = (len(scores) - _FIRST) // len(self._memories)
                    final = Position(tuple(self._positions(at, at + 1)[:, 0].tolist()))
                    add(ENDED if self._rules.last_mover_wins(final) else -ENDED)
            after = np.asarray(scores).take(options)
            blunders.append(((after >= min(WON_IN_ONE)) & (after <= max(WON_IN_ONE))).any(axis=0))
        return scores, np.concatenate(blunders)

    @cached_property
    def _by_chance(self) -> tuple[Sequence[float], Sequence[int]]:
        """The rest of each place's `Value`, which the exam's table does not need."""
        chances, jokes = array("d", [0, 0, 1]), bytearray([True] * _FIRST)
        for options, _sizes in self._parts(True):
            totals = map(sum, zip(*_looked_up(chances, options), strict=True))
            all_jokes = map(all, zip(*_looked_up(jokes, options), strict=True))
            counts = np.count_nonzero(options, axis=0).tolist()
            for count, total, are_jokes in zip(counts, totals, all_jokes, strict=True):
                chance = 1 - total / count if count else self.scores[len(chances)] < 0
                chances.append(chance)
                jokes.append(are_jokes and chance in (0, 1))
        return chances, jokes

    def _heaps_at(self, indexes: Any) -> Numbers:
        ends = np.array([(sizes.start, sizes.step) for sizes in self._box])
        return np.asarray(ends[:, :1] + ends[:, 1:] * indexes)

    def _positions(self, start: int, stop: int) -> Numbers:
        return self._heaps_at(np.unravel_index(self._in_play[start:stop], self._shape))

    def _final_places(self, positions: Numbers, most: int) -> Any:
        """The places of the positions in which `end` holds, and _OUTSIDE for the others."""
        rules, names = self._rules, Names(positions, most)
        places = np.full(positions.shape[1:], _OUTSIDE, np.int32)
        if rules.end:
            last_mover_wins = names.holds(rules.wins_if) if rules.wins_if else not rules.misere
            np.copyto(places, _LAST_MOVER_LOST - last_mover_wins, where=names.holds(rules.end))
        return places

    def _cells_of(self, positions: Numbers | list[Numbers]) -> Numbers:
        """Where positions lie in the box. Raises UnsuitedError if one lies outside."""
        indexes = [
            positions[index] if sizes.step > 0 else sizes.start - positions[index]
            for index, sizes in enumerate(self._box)
        ]
        try:
            return np.ravel_multi_index(indexes, self._shape)
        except ValueError:
            raise UnsuitedError from None

    def _parts(self, each_once: bool) -> Iterator[tuple[Numbers, Numbers]]:
        """The place to which each move leads, and its size, laid out [move, place], part by part.

        With `each_once`, moves that leave the same heaps are one, unless operations are remembered.
        """
        memories = len(self._memories)
        count = _MOVES_AT_ONCE // (self._moves * memories)
        for start in range(0, len(self._in_play), count):
            check_time()
            positions = self._positions(start, start + count)
            after, most = self._after_moves(positions)
            if each_once and memories == 1:
                shape = [most + 1] * len(after)
                cells = np.sort(np.ravel_multi_index(tuple(after), shape), axis=0)
                after = np.array(np.unravel_index(cells, shape))
                np.copyto(after[:, 1:], positions[:, None], where=cells[1:] == cells[:-1])
            options = self._final_places(after, most * len(after) + self._most)
            goes_on = options == _OUTSIDE
            options[goes_on] = self._cells.take(self._cells_of([heap[goes_on] for heap in after]))
            places = np.arange(positions.shape[1]) + (_FIRST + start)
            options[options == places] = _NO_MOVE
            if np.count_nonzero(options > places):
                raise UnsuitedError
            sizes = abs(after.sum(axis=0) - positions.sum(axis=0)) if each_once else options
            if memories > 1:
                later = self._with_memory(options[:, :, None], self._later)
                options = np.where(self._banned, _NO_MOVE, later).reshape(len(options), -1)
                sizes = sizes.repeat(memories, axis=1)
            yield options, sizes

    def _after_moves(self, positions: Numbers) -> tuple[Numbers, int]:
        """What each move leaves, laid out [heap, move, position], and the largest heap of all."""
        names = Names(positions, self._most + max(abs(n[0]) + abs(n[-1]) for n in self._numbers))
        after, made = positions[:, None].repeat(self._moves, axis=1), 0
        for kind, numbers, copies in zip(
            self._rules.kinds, self._numbers, self._copies, strict=True
        ):
            make_moves(
                kind, numbers, names, after[:, made : (made := made + len(numbers) * copies)]
            )
        # A move to a negative size is no move, like one that changes nothing.
        np.copyto(after, positions[:, None], where=np.logical_or.reduce(after < 0))
        most = max(int(after.max()), self._most)
        if most > MAX_REACHED or (most + 1) ** len(after) >= 2**62:
            raise UnsuitedError
        return after, most

    def _remembered(self) -> tuple[dict[tuple[str, ...], int], Any, Any]:
        """The index of each memory of operations. Then, laid out [move, 1, memory], the memory that
        a move leaves, and whether it is forbidden."""
        rules = self._rules
        if not rules.no_repeat:
            return {(): 0}, None, None
        rows = zip(rules.kinds, rules.suffixes, self._numbers, self._copies, strict=True)
        made = [kind.name(n) + end for kind, end, numbers, c in rows for n in [*numbers] * c]
        lengths = range(REMEMBERED[rules.no_repeat] + 1)
        every = (each for length in lengths for each in product(dict.fromkeys(made), repeat=length))
        memories = {memory: index for index, memory in enumerate(every)}
        later = [[[memories[*rules.kept(each), name] for each in memories]] for name in made]
        banned = [[[rules.forbidden(each) == name for each in memories]] for name in made]
        return memories, np.array(later), np.array(banned)

    def _with_memory(self, places: Numbers, memory: int | Numbers) -> Numbers:
        """The places, once each position where the game goes on has a score for every memory."""
        in_play = _FIRST + (places - _FIRST) * len(self._memories) + memory
        return np.where(places < _FIRST, places, in_play)


def _looked_up(values: Sequence[Any], options: Numbers) -> list[Iterator[Any]]:
    """For each move, its value from each place. Lazily, so `values` may be extended meanwhile."""
    return [map(values.__getitem__, move.data) for move in options]
