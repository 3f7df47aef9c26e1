"""Whether skill differs between two groups of games, by shuffling the pupils between them."""

from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
import pandas as pd

from nimclass.caching import cached_property
from nimclass.progress import counted
from nimclass.records.sides import Sides
from nimclass.stats.evidence import SIGNIFICANT, Floats
from nimclass.stats.frames import UNNAMED, Frames

SEED = 1901
SHUFFLES = 10_000
AT_ONCE = 250  # shuffles, which bounds the memory for a whole school
FEWEST_ON_A_SIDE = 3
TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Comparison:
    sides: Sides
    skills: Floats  # a row for each pupil and a column for each side; NaN where they have none

    def on_side(self, side: int) -> Floats:
        return np.asarray(self.skills[~np.isnan(self.skills[:, side]), side])

    @property
    def pupils(self) -> list[int]:
        return [len(self.on_side(side)) for side in (0, 1)]

    @property
    def means(self) -> list[float | None]:
        return [float(own.mean()) if len(own) else None for own in map(self.on_side, (0, 1))]

    @property
    def on_both(self) -> Floats:
        return np.asarray(self.skills[~np.isnan(self.skills).any(axis=1)])

    @property
    def difference(self) -> float:
        """It needs a pupil on each side, as all the figures below do."""
        return float(self.on_side(1).mean() - self.on_side(0).mean())

    @cached_property
    def _shuffles(self) -> Floats:
        """`_gaps` after each shuffle.

        scipy's `permutation_test` swaps pairs or deals pupils out, but cannot do both at once.
        """
        both, rng = self.on_both, np.random.default_rng(SEED)
        alone = np.nansum(self.skills[np.isnan(self.skills).any(axis=1)], axis=1)
        batches, cut = [], self.pupils[0] - len(both)
        for _batch in counted(range(SHUFFLES // AT_ONCE)):
            swapped = np.where(rng.random((AT_ONCE, len(both), 1)) < 0.5, both, both[:, ::-1])
            dealt = np.hsplit(rng.permuted(np.tile(alone, (AT_ONCE, 1)), axis=1), [cut])
            batches.append(_gaps(*(np.hstack([swapped[..., n], dealt[n]]) for n in (0, 1))))
        return np.hstack(batches)

    @property
    def shuffled(self) -> Floats:
        return np.asarray(self._shuffles[0])

    @property
    def as_far(self) -> Any:
        """For each shuffle, whether it is at least as far from 0 as the real difference."""
        return abs(self.shuffled) >= abs(self.difference) - TIE

    @property
    def p_value(self) -> float:
        return float((1 + self.as_far.sum()) / (1 + SHUFFLES))

    @property
    def is_clear(self) -> bool:
        """Whether the gap is rare by `p_value`, and also beside the sides' own scatter.

        `p_value` alone is too often small if the smaller side's figures rest on fewer moves.
        """
        scaled = abs(_gaps(self.on_side(0), self.on_side(1))[1])
        is_rare = (abs(self._shuffles[1]) >= scaled - TIE).mean() < SIGNIFICANT
        return self.p_value < SIGNIFICANT and (len({*self.pupils}) == 1 or bool(is_rare))

    @property
    def has_enough_pupils(self) -> bool:
        """Whether they can be shuffled in so many ways that the two farthest would be rare."""
        both, (first, second) = len(self.on_both), self.pupils
        ways: int = 2**both * comb(first + second - 2 * both, first - both)
        return min(first, second) >= FEWEST_ON_A_SIDE and ways > 2 / SIGNIFICANT

    def to_json(self) -> dict[str, Any]:
        sides = zip(self.sides.values, self.pupils, self.means, strict=True)
        return {
            "sides": [{"value": value, "pupils": n, "skill": skill} for value, n, skill in sides],
            "difference": self.difference if all(self.pupils) else None,
            "p_value": self.p_value if all(self.pupils) else None,
        }


def _gaps(one: Floats, other: Floats) -> Floats:
    """The difference of the means along the last axis, and the same in its standard errors."""
    gap = other.mean(axis=-1) - one.mean(axis=-1)
    variance = sum(each.var(axis=-1) / max(each.shape[-1] - 1, 1) for each in (one, other))
    return np.array([gap, gap / np.sqrt(variance + TIE)])


def compare(frames: Frames, sides: Sides) -> Comparison:
    moves = frames.pupils_moves(frames.moves["decision"], ["game", "ply", "pupil", "hit", "chance"])
    of_seats = np.array(sides.of_seats(frames.records), dtype=np.intp).reshape(-1, 2)
    side = of_seats[moves["game"], moves["ply"] % 2]
    trials = moves.assign(side=side, gain=moves["hit"] - moves["chance"], room=1 - moves["chance"])
    sums = trials[(side >= 0) & (moves["pupil"] != UNNAMED)].groupby(["pupil", "side"]).sum()
    table = pd.Series(sums["gain"] / sums["room"]).unstack().reindex(columns=[0, 1])
    skills = table.to_numpy(dtype=float)
    # Sorted by the figures, so that neither names nor the order of rows move the shuffles.
    return Comparison(sides, skills[np.lexsort(skills.round(9).T)])
