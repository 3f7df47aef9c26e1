"""What one move shows: whether it won, by which method, and which habits it fits."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, lru_cache
from math import nan
from typing import NamedTuple

from nimclass.rules import Position, Rules
from nimclass.rules.amounts import ANY, Span
from nimclass.rules.taking import Take
from nimclass.solver import solver_for
from nimclass.stats.sizes import MoveSizes, size_of

DEPTHS = ("1", "2", "3", "4+")
DEEP = 3
NO_MOVE_YET = -1


class Method(StrEnum):
    SYMMETRY = "symmetry"
    COMPLEMENT = "complement"
    NIM_SUM = "nim_sum"
    POSITIONS = "positions"


class Habit(StrEnum):
    COPY = "copy"
    TAKE_ONE = "take_one"
    TAKE_MOST = "take_most"
    NORMAL_PLAY = "normal_play"


METHODS = tuple(Method)


class Judgement(NamedTuple):
    """A row of numbers. A habit's chance is NaN where the move is no trial of that habit."""

    legal: float  # Moore's game has more moves than an int64 holds
    winning: float
    hit: bool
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


class Options:
    """What the player to move could do. All but the counts are worked out on demand."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self._position = rules, position
        self._solver = solver_for(rules)
        self._legal, self._winning = self._solver.choices(position)

    def judge(self, after: Position, last_size: int) -> Judgement:
        """The move to `after`, in reply to a move of `last_size` (or NO_MOVE_YET)."""
        legal, winning = self._legal, self._winning
        if not 0 < winning < legal:
            return Judgement(legal, winning, hit=winning > 0)
        hit = not self._solver.wins(after)
        method = self._method_trial(after, hit) if self._depth >= DEEP else (-1, False, nan)
        judged = (legal, winning, hit, True, winning / legal, self._depth, *method)
        if hit:
            return Judgement(*judged)
        size = size_of(self._position, after)
        return Judgement(
            *judged,
            size == last_size,
            nan if last_size == NO_MOVE_YET else self._losing_share_of_size(last_size),
            size == 1,
            self._losing_share_of_size(1),
            size == self._sizes.largest,
            self._losing_share_of_size(self._sizes.largest),
            after in self._normal_play_losers,
            self._losing_share(sum(self._normal_play_losers.values())),
        )

    def _method_trial(self, after: Position, hit: bool) -> tuple[int, bool, float]:
        if self._mirroring:
            mirrored = hit and _pairs_off(after)
            return METHODS.index(Method.SYMMETRY), mirrored, self._mirroring / self._legal
        method = _counting_method(self._rules, self._position)
        return METHODS.index(method), hit, self._winning / self._legal

    def _losing_share_of_size(self, size: int) -> float:
        winning = sum(
            count
            for after, count in self._winners.items()
            if size_of(self._position, after) == size
        )
        return self._losing_share(self._sizes.count(size) - winning)

    def _losing_share(self, fitting: int) -> float:
        losing = self._legal - self._winning
        return fitting / losing if 0 < fitting < losing else nan

    @cached_property
    def _depth(self) -> int:
        return self._solver.depth(self._position)

    @cached_property
    def _winners(self) -> Mapping[Position, int]:
        return self._solver.winning_successors(self._position)

    @cached_property
    def _mirroring(self) -> int:
        return sum(count for after, count in self._winners.items() if _pairs_off(after))

    @cached_property
    def _sizes(self) -> MoveSizes:
        return MoveSizes(self._rules, self._position)

    @cached_property
    def _normal_play_losers(self) -> Mapping[Position, int]:
        """The losing moves of a misère game that would win if the last move won."""
        if not self._rules.misere:
            return {}
        normal = solver_for(replace(self._rules, misere=False)).winning_successors(self._position)
        return {after: count for after, count in normal.items() if after not in self._winners}


# Enough to keep a school's lessons warm between two views of a page.
options_at = lru_cache(maxsize=16_384)(Options)


def _pairs_off(position: Position) -> bool:
    return position.heaps[::2] == position.heaps[1::2]


def _counting_method(rules: Rules, position: Position) -> Method:
    match rules.kinds:
        case (Take(Span(most=int())),) if len(position.heaps) == 1:
            return Method.COMPLEMENT
        case (Take(amount),) if amount == ANY:
            return Method.NIM_SUM
    return Method.POSITIONS
