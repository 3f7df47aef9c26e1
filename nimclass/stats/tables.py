"""Records as two pandas frames, a row per game and a row per move, which every question reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nimclass.records import Record, Stage
from nimclass.rules import Position, Rules, Seat
from nimclass.stats.judging import DEEP, NO_MOVE_YET, Judgement, options_at

COMPUTER = -1
STAGES = (None, Stage.BEFORE, Stage.AFTER)
DECISION_COLUMNS = [
    *("game", "pupil", "before", "hit", "chance", "depth"),
    *("method", "method_hit", "method_chance"),
]
Ints = NDArray[np.intp]


class Kind(StrEnum):
    """Every game is of exactly one kind, so the kinds add up to the total."""

    FINISHED = "finished"
    UNFINISHED = "unfinished"
    COMPUTER = "computer"
    HINTED = "hinted"
    EXCLUDED = "excluded"

    @staticmethod
    def of(record: Record) -> "Kind":
        if record.excluded:
            return Kind.EXCLUDED
        if record.hints:
            return Kind.HINTED
        if record.computer:
            return Kind.COMPUTER
        return Kind.FINISHED if record.winner else Kind.UNFINISHED


@dataclass(frozen=True, eq=False)
class Tables:
    """The games that count, with every move judged.

    `games` has a row for each of `records`. Its `first` and `second` index `pupils` or are
    COMPUTER, `rules` indexes `rules`, `stage` STAGES, and `start` and `end` index `positions`.
    `moves` has `game`, `ply`, `pupil`, `before` (a position) and the fields of a Judgement.
    """

    records: Sequence[Record]
    kinds: Counter[Kind]  # of all games, also those that count nowhere
    pupils: Sequence[str]
    rules: Sequence[Rules]
    positions: Sequence[tuple[Rules, Position]]
    games: pd.DataFrame
    moves: pd.DataFrame

    @cached_property
    def decisions(self) -> pd.DataFrame:
        return self.pupils_moves(self.moves["decision"], DECISION_COLUMNS)

    @cached_property
    def deep_decisions(self) -> pd.DataFrame:
        return self.decisions[self.decisions["depth"] >= DEEP]

    def pupils_moves(self, chosen: "pd.Series[bool]", columns: list[str]) -> pd.DataFrame:
        """The chosen moves, without the computer's."""
        return self.moves[columns][chosen & (self.moves["pupil"] != COMPUTER)]

    def of_games(self, column: str, moves: pd.DataFrame) -> Ints:
        """A column of `games`, with a value for each of these moves."""
        return np.asarray(self.games[column].to_numpy()[moves["game"].to_numpy()])


def tabulate(records: Iterable[Record]) -> Tables:
    everything = list(records)
    counted = [record for record in everything if not (record.hints or record.excluded)]
    pupil_codes: dict[str, int] = defaultdict(count().__next__)
    rules_codes: dict[Rules, int] = defaultdict(count().__next__)
    next_position_code = count().__next__
    position_codes: dict[int, dict[Position, int]] = defaultdict(
        lambda: defaultdict(next_position_code)
    )
    rows, visits = [], list[int]()
    for record in counted:
        rules_code = rules_codes[record.card.rules]
        visits += map(position_codes[rules_code].__getitem__, record.positions)
        rows.append(
            (
                COMPUTER if record.computer is Seat.FIRST else pupil_codes[record.first],
                COMPUTER if record.computer is Seat.SECOND else pupil_codes[record.second],
                rules_code,
                STAGES.index(record.stage),
                len(record.positions) - 1,
            )
        )
    positions = {
        code: (rules, position)
        for rules, rules_code in rules_codes.items()
        for position, code in position_codes[rules_code].items()
    }
    by_code = [positions[code] for code in range(len(positions))]
    games = pd.DataFrame(
        np.array(rows, dtype=np.intp).reshape(-1, 5),
        columns=["first", "second", "rules", "stage", "length"],
    )
    path = np.array(visits, dtype=np.intp)
    ends = (games["length"].to_numpy() + 1).cumsum() - 1
    games["start"], games["end"] = path[ends - games["length"].to_numpy()], path[ends]
    return Tables(
        records=counted,
        kinds=Counter(map(Kind.of, everything)),
        pupils=list(pupil_codes),
        rules=list(rules_codes),
        positions=by_code,
        games=games,
        moves=_moves(games, path, by_code),
    )


def _moves(
    games: pd.DataFrame, path: Ints, positions: Sequence[tuple[Rules, Position]]
) -> pd.DataFrame:
    """`path` has the codes of every game's positions, one game after another."""
    lengths = games["length"].to_numpy()
    game = np.repeat(np.arange(len(games)), lengths)
    move = np.arange(len(game))
    ply = move - (lengths.cumsum() - lengths)[game]
    before, after = path[move + game], path[move + game + 1]
    stones = np.array([sum(position.heaps) for _, position in positions], dtype=np.intp)
    size = np.abs(stones[before] - stones[after])
    last_size = np.where(ply > 0, np.roll(size, 1), NO_MOVE_YET)
    pupil = games[["first", "second"]].to_numpy()[game, ply % 2]

    # Each distinct move is judged once. Sorting puts the moves from one position together.
    step, _ = pd.factorize(before * len(positions) + after, sort=True)
    reply = step * (int(size.max(initial=0)) + 2) + last_size
    distinct, replies = pd.factorize(reply, sort=True)
    example = np.empty(len(replies), dtype=np.intp)
    example[distinct] = move
    judged = np.fromiter(
        _judge(positions, before[example], after[example], last_size[example]),
        dtype=list(Judgement.__annotations__.items()),
        count=len(example),
    )
    columns = {"game": game, "ply": ply, "pupil": pupil, "before": before}
    return pd.DataFrame(
        columns | {field: judged[field][distinct] for field in Judgement._fields}, copy=False
    )


def _judge(
    positions: Sequence[tuple[Rules, Position]], befores: Ints, afters: Ints, last_sizes: Ints
) -> Iterator[Judgement]:
    for before, after, last_size in zip(
        befores.tolist(), afters.tolist(), last_sizes.tolist(), strict=True
    ):
        yield options_at(*positions[before]).judge(positions[after][1], last_size)
