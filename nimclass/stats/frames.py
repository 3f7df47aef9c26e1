"""Records as two pandas frames, a row per game and a row per move, which every question reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import compress, count
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nimclass.caching import cached_property
from nimclass.progress import counted
from nimclass.records import Record, Stage
from nimclass.rules import Card, Position, Rules, Seat
from nimclass.solver.players import NO_MOVE_YET
from nimclass.stats.judging import DEEP, JUDGEMENT_TYPE, Judgement, judge_each

COMPUTER = -1
UNNAMED = -2
STAGES = (None, Stage.BEFORE, Stage.AFTER)
DECISION_COLUMNS = [
    *("game", "pupil", "before", "hit", "chance", "depth"),
    *("method", "method_hit", "method_chance"),
]
Ints = NDArray[np.intp]


class Kind(StrEnum):
    """How a game is counted. Each game is of exactly one kind, so the kinds add up to the total."""

    FINISHED = "finished"
    UNFINISHED = "unfinished"
    COMPUTER = "computer"
    DICE = "dice"
    HINTED = "hinted"
    EXCLUDED = "excluded"

    @staticmethod
    def of(record: Record) -> "Kind":
        if record.excluded:
            return Kind.EXCLUDED
        if record.hints:
            return Kind.HINTED
        if record.dice:
            return Kind.DICE
        if record.computer:
            return Kind.COMPUTER
        return Kind.FINISHED if record.winner else Kind.UNFINISHED


@dataclass(frozen=True, eq=False)
class Frames:
    """The games that count, with every move judged.

    `games` has a row for each of `records`. Its `first` and `second` index `pupils` or are
    COMPUTER or UNNAMED; `stage` indexes STAGES, and `rules` is equal where the rules are.
    `moves` has `game`, `ply`, `pupil`, `before` (in `positions`) and the fields of a Judgement.
    """

    records: Sequence[Record]
    kinds: Counter[Kind]  # of all games, also those that count nowhere
    dice: Sequence[Record]  # set apart for an analysis of their own
    pupils: Sequence[str]
    cards: Sequence[Card]
    positions: Sequence[tuple[Rules, Position]]
    games: pd.DataFrame
    moves: pd.DataFrame

    @cached_property
    def decisions(self) -> pd.DataFrame:
        return self.pupils_moves(self.moves["decision"], DECISION_COLUMNS)

    @cached_property
    def sure_decisions(self) -> pd.DataFrame:
        """Without those of games with a roll, which have no depth."""
        return self.decisions[self.decisions["depth"] > 0]

    @cached_property
    def deep_decisions(self) -> pd.DataFrame:
        return self.decisions[self.decisions["depth"] >= DEEP]

    @cached_property
    def finished_between_pupils(self) -> list[Record]:
        return [record for record in self.records if record.winner and not record.computer]

    def pupils_moves(self, chosen: "pd.Series[bool]", columns: list[str]) -> pd.DataFrame:
        """The chosen moves, without the computer's."""
        return self.moves[columns][chosen & (self.moves["pupil"] != COMPUTER)]

    def only(self, kept: Sequence[bool]) -> "Frames":
        """The same with only these games. The pupils, cards and kinds stay those of the whole."""
        is_kept, game = np.array(kept, dtype=bool), self.moves["game"].to_numpy()
        return replace(
            self,
            records=list(compress(self.records, kept)),
            dice=[],
            games=self.games[is_kept],
            moves=self.moves.assign(game=is_kept.cumsum()[game] - 1)[is_kept[game]],
        )

    def of_games(self, column: str, moves: pd.DataFrame) -> Ints:
        """A column of `games`, with a value for each of these moves."""
        return np.asarray(self.games[column].to_numpy()[moves["game"].to_numpy()])


def tabulate(records: Iterable[Record]) -> Frames:
    everything = list(records)
    fair = [record for record in everything if not (record.hints or record.excluded)]
    counted = [record for record in fair if not record.dice]
    pupil_codes, rules_codes, position_codes = _numbering(), _numbering(), _numbering()
    seats = [
        COMPUTER if record.computer is seat else pupil_codes[name] if name else UNNAMED
        for record in counted
        for seat, name in ((Seat.FIRST, record.first), (Seat.SECOND, record.second))
    ]
    games = pd.DataFrame(
        {
            "first": seats[::2],
            "second": seats[1::2],
            "rules": [rules_codes[record.card.rules] for record in counted],
            "stage": [STAGES.index(None if each.taught else each.stage) for each in counted],
            "taught": [record.taught for record in counted],
            "faces": [record.card.rules.faces for record in counted],
            "length": [len(record.positions) - 1 for record in counted],
        },
        dtype=np.intp,
    )
    # The codes of every game's positions, one game after another.
    path = [
        position_codes[code, position]
        for record, code in zip(counted, games["rules"], strict=True)
        for position in record.positions
    ]
    rules = list(rules_codes)
    positions = [(rules[code], position) for code, position in position_codes]
    return Frames(
        records=counted,
        kinds=Counter(map(Kind.of, everything)),
        dice=[record for record in fair if record.dice],
        pupils=list(pupil_codes),
        # Records share their card objects, and an id is much quicker to hash than a card.
        cards=list({id(record.card): record.card for record in counted}.values()),
        positions=positions,
        games=games,
        moves=_moves(games, np.array(path, dtype=np.intp), positions),
    )


def _numbering() -> dict[Any, int]:
    """An empty mapping that gives each new key the next number, from 0."""
    return defaultdict(count().__next__)


def _moves(
    games: pd.DataFrame, path: Ints, positions: Sequence[tuple[Rules, Position]]
) -> pd.DataFrame:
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
    alike = pd.Series(move).groupby([before, after, last_size])
    distinct, example = alike.ngroup().to_numpy(), alike.first().to_numpy()
    examples = zip(*(each[example].tolist() for each in (before, after, last_size)), strict=True)
    moves = ((*positions[one], positions[other][1], last) for one, other, last in examples)
    judged = np.fromiter(judge_each(counted(moves, len(example))), JUDGEMENT_TYPE, len(example))
    columns = {"game": game, "ply": ply, "pupil": pupil, "before": before}
    return pd.DataFrame(
        columns | {field: judged[field].copy().take(distinct) for field in Judgement._fields},
        copy=False,
    )
