"""Who plays how: the way of playing under which a pupil's choices are likeliest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax

from nimclass.records import Record, Stage
from nimclass.solver import WAYS, Habit
from nimclass.stats.evidence import ROUNDING, Floats
from nimclass.stats.frames import STAGES, Frames, Ints

UNCLEAR = "unclear"
EVERY_WAY = (*WAYS, UNCLEAR)
STANDS_OUT = 0.75
MOST_CLUES = 3
COLUMNS = ["game", "ply", "pupil", "hit", "chance", "depth", *(f"{each}_fit" for each in Habit)]

# A pupil's way in each stage in which they had a choice.
Ways = dict[Stage, str]


class Clue(NamedTuple):
    """A move that speaks for a pupil's way, and against another."""

    game: Record
    ply: int
    by_habit: bool  # it fits the way's habit; otherwise it is a decision
    hit: bool
    depth: int


def ways_by_pupil(frames: Frames) -> dict[str, Ways]:
    choices, groups = _choices(frames)
    count = len(frames.pupils) * len(Stage)
    totals = np.column_stack([np.bincount(groups, each, count) for each in _log_weights(choices)])
    shares = softmax(totals, axis=1)
    likeliest = np.where(shares.max(axis=1) + ROUNDING >= STANDS_OUT, shares.argmax(axis=1), -1)
    found: dict[str, Ways] = {name: {} for name in frames.pupils}
    for group in np.flatnonzero(np.bincount(groups)).tolist():
        pupil, stage = _pupil_and_stage(frames, group)
        found[pupil][stage] = EVERY_WAY[likeliest[group]]
    return found


def pupils_by_way(ways: Iterable[Ways], stage: Stage) -> dict[str, int]:
    counts = Counter(each.get(stage) for each in ways)
    return {way: counts[way] for way in EVERY_WAY}


def clues(frames: Frames, ways: Mapping[str, Ways]) -> dict[tuple[str, Stage], list[Clue]]:
    """For each pupil and stage with a way: the move that speaks most against each nearest rival."""
    choices, groups = _choices(frames)
    weights, found = np.column_stack([*_log_weights(choices)]), {}
    game, ply, hit, depth = (choices[key].to_numpy() for key in ("game", "ply", "hit", "depth"))
    for rows in choices.groupby(groups).indices.values():
        pupil, stage = _pupil_and_stage(frames, groups[rows[0]])
        if (way := WAYS.get(ways[pupil][stage])) is None:
            continue
        own = weights[rows, EVERY_WAY.index(way.key)]
        by_habit = (own > 0) & bool(way.habit) & (depth[rows] != 1)
        # That a move in a lost position fits no habit is too faint a thing to show.
        leads = (own[:, None] - weights[rows]) * (by_habit | (depth[rows] > 0))[:, None]
        rivals = np.argsort(-weights[rows].sum(axis=0), kind="stable")
        best = [leads[:, rival].argmax() for rival in rivals if leads[:, rival].max() > 0]
        found[pupil, stage] = [
            Clue(frames.records[game[row]], int(ply[row]), by_habit[at], hit[row], int(depth[row]))
            for at in sorted(
                list(dict.fromkeys(best))[:MOST_CLUES], key=lambda at: (not by_habit[at], at)
            )
            for row in [rows[at]]
        ]
    return found


def _choices(frames: Frames) -> tuple[pd.DataFrame, Ints]:
    """Named pupils' moves that had a choice, and for each a number for its pupil and stage."""
    moves = frames.moves
    chosen = (moves["legal"] > 1) & (moves["pupil"] >= 0) & (frames.of_games("taught", moves) == 0)
    choices = moves[COLUMNS][chosen & (frames.of_games("faces", moves) == 0)]
    is_after = frames.of_games("stage", choices) == STAGES.index(Stage.AFTER)
    return choices, choices["pupil"].to_numpy() * len(Stage) + is_after


def _pupil_and_stage(frames: Frames, group: int) -> tuple[str, Stage]:
    pupil, is_after = divmod(group, len(Stage))
    return frames.pupils[pupil], Stage.AFTER if is_after else Stage.BEFORE


def _log_weights(choices: pd.DataFrame) -> Iterator[Floats]:
    """For each way, how much likelier than random play it makes each move, as a logarithm."""
    depth = choices["depth"].to_numpy()
    winning_fit = choices["hit"].to_numpy() / choices["chance"].to_numpy()
    for way in WAYS.values():
        otherwise = choices[f"{way.habit}_fit"].to_numpy() if way.habit else 1.0
        fit = np.where((depth > 0) & (depth <= way.sight), winning_fit, otherwise)
        yield np.log1p(way.skill * (fit - 1))
