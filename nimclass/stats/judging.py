"""What one move shows: whether it won, by which method, and which habits it fits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache  # noqa: TID251
from math import nan
from typing import Any, NamedTuple

from nimclass.caching import POSITIONS, cached_property
from nimclass.rules import Position, Rules
from nimclass.rules.amounts import ANY, Span
from nimclass.solver import Habit, roll_solver_for, solver_for
from nimclass.solver.methods.move_sizes import MoveSizes, size_of
from nimclass.solver.methods.random_play import count_moves

DEPTHS = ("1", "2", "3", "4+")
DEEP = 3


class PlayedMethod(StrEnum):
    SYMMETRY = "symmetry"
    COMPLEMENT = "complement"
    NIM_SUM = "nim_sum"
    POSITIONS = "positions"


HABITS = (*Habit, "normal_play")
_HABITS = tuple(Habit)  # quicker to walk than the enum
_NO_SIGN = [1.0] * len(Habit)
METHODS = tuple(PlayedMethod)


class Judgement(NamedTuple):
    """One judged move, as numbers. A habit's chance is NaN where the move is no trial of it.

    Its fit is how much likelier the move is under the habit than at random.
    """

    legal: float  # Moore's game has more moves than an int64 holds
    winning: float
    hit: bool
    copy_fit: float = 1
    take_one_fit: float = 1
    take_most_fit: float = 1
    decision: bool = False  # some legal moves won and some did not
    chance: float = nan
    depth: int = 0
    method: int = -1  # an index into METHODS, for a deep decision
    method_hit: bool = False
    method_chance: float = nan
    copy_hit: bool = False
    copy_chance: float = nan
    take_one_hit: bool = False
    take_one_chance: float = nan
    take_most_hit: bool = False
    take_most_chance: float = nan
    normal_play_hit: bool = False
    normal_play_chance: float = nan


JUDGEMENT_TYPE = list(Judgement.__annotations__.items())
_JUDGEMENT_BYTES, _HEAP_BYTES = 800, 16


class Options:
    """What the player to move could do, worked out once for all the moves made from here."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self._position = rules, position
        solver = solver_for(rules)
        self._winners = solver.winning_successors(position)
        self._legal, self._winning = count_moves(rules, position), self._winners.total()
        self._is_decision = 0 < self._winning < self._legal
        self._depth = solver.depth(position) if self._is_decision else 0
        self._sizes = MoveSizes(rules, position)
        self._mirroring = sum(count for after, count in self._winners.items() if _pairs_off(after))

    def judge(self, after: Position, last_size: int) -> Judgement:
        """Judge the move to `after`, made in reply to a move of `last_size` (or NO_MOVE_YET)."""
        legal, winning, hit = self._legal, self._winning, after in self._winners
        size = size_of(self._position, after)
        asked = [habit.size(last_size, self._sizes.largest) for habit in _HABITS]
        judged: list[Any] = [legal, winning, hit, *self._fits(size, asked)]
        if self._is_decision:
            judged += [True, winning / legal, self._depth, *self._method_trial(after, hit)]
        if self._is_decision and not hit:
            winning_sizes, normal_play = self._misses
            for each in asked:
                fitting = self._sizes.count(each) - winning_sizes.get(each, 0)
                judged += [size == each, self._losing_share(fitting)]
            judged += [after in normal_play, self._losing_share(sum(normal_play.values()))]
        return Judgement(*judged)

    def _fits(self, size: int, asked: list[int]) -> list[float]:
        """For each habit, by the size that it asks for."""
        sizes, legal = self._sizes, self._legal
        fits = [(size == each) * legal / k if (k := sizes.count(each)) else 1 for each in asked]
        # Every way takes a win in one move. Where every move wins, that says nothing of habits.
        all_win = self._winning == legal and fits != _NO_SIGN
        return _NO_SIGN if all_win and solver_for(self._rules).depth(self._position) == 1 else fits

    def _method_trial(self, after: Position, hit: bool) -> tuple[int, bool, float]:
        if self._depth < DEEP:
            return -1, False, nan
        if self._mirroring:
            mirrored = hit and _pairs_off(after)
            return METHODS.index(PlayedMethod.SYMMETRY), mirrored, self._mirroring / self._legal
        method = _counting_method(self._rules, self._position)
        return METHODS.index(method), hit, self._winning / self._legal

    def _losing_share(self, fitting: int) -> float:
        losing = self._legal - self._winning
        return fitting / losing if 0 < fitting < losing else nan

    @cached_property
    def _misses(self) -> tuple[Mapping[int, int], Mapping[Position, int]]:
        """For habits: the sizes of the winning moves, and the losing moves of a misère game that
        would win if the last move won."""
        winning_sizes: dict[int, int] = defaultdict(int)
        for after, count in self._winners.items():
            winning_sizes[size_of(self._position, after)] += count
        normal_play = {}
        if self._rules.misere:
            solver = solver_for(replace(self._rules, misere=False))
            would_win = solver.winning_successors(self._position)
            normal_play = {a: count for a, count in would_win.items() if a not in self._winners}
        return winning_sizes, normal_play


class RollOptions:
    """The same after a roll, where a good move stands for a winning one, and has no depth."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._good = roll_solver_for(rules).good_moves(position)
        self._legal = count_moves(rules, position)

    def judge(self, after: Position, last_size: int) -> Judgement:
        legal, good = self._legal, self._good.total()
        hit, chance = after in self._good, good / legal if good < legal else nan
        return Judgement(legal, good, hit, decision=good < legal, chance=chance)


def judge_each(moves: Iterable[tuple[Rules, Position, Position, int]]) -> Iterator[Judgement]:
    """Judges each (rules, before, after, last size). Moves from one position should be together."""
    # Options can hold megabytes, so only the judgements outlive this call.
    options_at = lru_cache(maxsize=1)(lambda r, at: (RollOptions if r.faces else Options)(r, at))
    for move in moves:
        if (judgement := POSITIONS.get(move)) is None:
            rules, before, after, last_size = move
            options = options_at(rules, rules.as_played(before, after.operation))
            judgement = options.judge(after, last_size)
            heaps = len(before.heaps) + len(after.heaps)
            POSITIONS.keep(move, judgement, _JUDGEMENT_BYTES + _HEAP_BYTES * heaps)
        yield judgement


def _pairs_off(position: Position) -> bool:
    heaps = Position.of(position.heaps).heaps  # order and empty heaps do not spoil a mirror
    return heaps[::2] == heaps[1::2]


def _counting_method(rules: Rules, position: Position) -> PlayedMethod:
    take = rules.written_take
    if isinstance(take, Span) and take.most and sum(map(bool, position.heaps)) == 1:
        return PlayedMethod.COMPLEMENT
    return PlayedMethod.NIM_SUM if take == ANY else PlayedMethod.POSITIONS
