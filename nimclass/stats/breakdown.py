"""Decisions taken apart: by pupil and by position."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nimclass.records import Record
from nimclass.rules import Heaps, Position, Rules
from nimclass.solver import solver_for
from nimclass.stats.analysis import Analysis
from nimclass.stats.binomial import CONFIDENCE
from nimclass.stats.frames import UNNAMED, Frames

SEED = 1901
RESAMPLES = 1_000
# With fewer pupils a bootstrap is much too sure of itself.
FEWEST_TO_RESAMPLE = 5


@dataclass(frozen=True)
class Misplayed:
    example: Record  # a game in which the win was missed
    position: Position
    met: int
    missed: int

    @property
    def most_taken(self) -> int | None:
        """The largest take that is allowed here, where that depends on the take before."""
        return _most_taken(self.example.card.rules, self.position)

    @property
    def winning_moves(self) -> list[Position]:
        return solver_for(self.example.card.rules).winning_moves(self.position)


def of_pupil(analysis: Analysis, name: str) -> Analysis:
    """The same games, with only this pupil's moves."""
    frames = analysis.frames
    own = [code for code, pupil in enumerate(frames.pupils) if pupil == name]
    return Analysis(replace(frames, moves=frames.moves[frames.moves["pupil"].isin(own)]))


def skill_interval(trials: pd.DataFrame) -> tuple[float, float] | None:
    """An interval for skill, by a seeded bootstrap over pupils: their moves are not independent."""
    if (trials["pupil"] == UNNAMED).any():  # nobody knows which of those moves are one pupil's
        return None
    _, pupil = np.unique(trials["pupil"], return_inverse=True)
    gain = np.bincount(pupil, trials["hit"] - trials["chance"])
    room = np.bincount(pupil, 1 - trials["chance"])
    if len(room) < FEWEST_TO_RESAMPLE:
        return None
    drawn = np.random.default_rng(SEED).integers(len(room), size=(RESAMPLES, len(room)))
    skills = (gain[drawn].sum(axis=1) / room[drawn].sum(axis=1)).clip(0, 1)
    low, high = np.quantile(skills, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    # Where nobody hit, or nobody missed, every resample is alike; that is not certainty.
    return (float(low), float(high)) if low < high else None


def misplayed(frames: Frames, most: int) -> list[Misplayed]:
    """The positions in which a winning move was missed most often."""
    moves = frames.decisions[["before", "game", "hit"]]
    # Two takes that allow the same replies leave the same position.
    firsts: dict[tuple[Rules, Heaps, int | None], int] = {}
    alike = {
        code: firsts.setdefault((rules, position.heaps, _most_taken(rules, position)), code)
        for code in moves["before"].unique().tolist()
        for rules, position in [frames.positions[code]]
    }
    place = moves["before"].map(alike)
    counts = moves[~moves["hit"]].groupby(place).agg(game=("game", "first"), missed=("hit", "size"))
    counts["met"] = place.value_counts().reindex(counts.index)
    worst = counts.sort_values(["missed", "met"], ascending=[False, True]).head(most)
    return [
        Misplayed(frames.records[game], frames.positions[code][1], met, missed)
        for code, game, met, missed in worst[["game", "met", "missed"]].itertuples()
    ]


def _most_taken(rules: Rules, position: Position) -> int | None:
    return solver_for(rules).choices(position).legal if rules.remembers_take else None
