"""Whether pupils played better after the discussion than before it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr

from nimclass.records import Stage
from nimclass.rules import Seat
from nimclass.stats.evidence import SIGNIFICANT, excess
from nimclass.stats.frames import STAGES, UNNAMED, Frames
from nimclass.stats.outcomes import Start


@dataclass(frozen=True)
class Learning:
    """Skill in deep decisions, over the pupils who met the same rules in both stages."""

    pupils: int
    before: float
    after: float
    p_value: float

    @property
    def improved(self) -> bool:
        return self.p_value < SIGNIFICANT and self.after > self.before


def learning(frames: Frames) -> Learning | None:
    trials = paired_trials(frames)
    if trials.empty:
        return None
    before, after = trials[~trials["after"]], trials[trials["after"]]
    return Learning(
        pupils=trials["pupil"].nunique(),
        before=excess(before["hit"].sum(), before["chance"].sum(), len(before)),
        after=excess(after["hit"].sum(), after["chance"].sum(), len(after)),
        p_value=_score_test(trials),
    )


def like_for_like(before: Sequence[Start], after: Sequence[Start]) -> tuple[list[Start], int]:
    """The earlier starts to set beside the later ones, and the fewest stones that they have.

    Small heaps are won without any method, so they would hide what the class has learnt. Starts
    smaller than every later one are left out, if both kinds of start remain. Otherwise all count,
    and the number is 0.
    """
    fewest = fewest_stones(after)
    large = [start for start in before if sum(start.card.heaps) >= fewest]
    is_fair = {start.odds.favourite for start in large} == set(Seat)
    return (large, fewest) if is_fair and 0 < fewest_stones(before) < fewest else (list(before), 0)


def fewest_stones(starts: Sequence[Start]) -> int:
    """0 where larger does not mean longer."""
    if any(start.card.rules.grows or start.card.rules.is_number_game for start in starts):
        return 0
    return min((sum(start.card.heaps) for start in starts), default=0)


def paired_trials(frames: Frames) -> pd.DataFrame:
    deep = frames.deep_decisions
    stage = frames.of_games("stage", deep)
    trials: pd.DataFrame = deep[["pupil", "hit", "chance"]].assign(
        group=deep["pupil"] * len(frames.cards) + frames.of_games("rules", deep),
        after=stage == STAGES.index(Stage.AFTER),
    )[(stage != STAGES.index(None)) & (deep["pupil"] != UNNAMED)]
    share_after = trials.groupby("group")["after"].transform("mean")
    return trials.loc[(share_after > 0) & (share_after < 1)]


def _score_test(trials: pd.DataFrame) -> float:
    room, gain = 1 - trials["chance"], trials["hit"] - trials["chance"]
    sums = (
        pd.DataFrame({"room": room, "room_after": room * trials["after"], "gain": gain})
        .groupby(trials["group"])
        .transform("sum")
    )
    skill = (sums["gain"] / sums["room"]).clip(lower=0)
    contrast = trials["after"] - sums["room_after"] / sums["room"]
    # Written as a product, the chance of a miss is exactly 0 for a pupil who never missed.
    miss = (1 - skill) * room
    root = np.sqrt((contrast**2 * miss * (1 - miss)).sum())
    return float(ndtr(-(contrast * gain).sum() / root)) if root else 1.0
