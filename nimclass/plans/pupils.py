"""Model pupils, who see the end of a game and miss the far moves, as people do.

The numbers are an assumption. They were not measured in any real class.
"""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random
from typing import NamedTuple

from nimclass.i18n import gettext as _
from nimclass.i18n import gettext_noop
from nimclass.records import Stage
from nimclass.solver import DIE, WAYS, Player

FOLLOWS_OWN_WAY = 0.95
FINDS_WIN_BY_METHOD = 0.9
GOLDEN_RATIO = (1 + 5**0.5) / 2


class ModelPupil(NamedTuple):
    before: Player
    after: Player

    def at(self, stage: Stage) -> Player:
        return self.after if stage is Stage.AFTER else self.before


@dataclass(frozen=True)
class ModelClass:
    key: str
    label: str
    players: tuple[tuple[Player, float], ...]  # before the explanation, with their shares
    learners: float  # the share who take in the explanation
    basis: str = field(default="", compare=False)  # in words, where these were measured

    @property
    def title(self) -> str:
        return _(self.label)

    @property
    def shares(self) -> dict[ModelPupil, float]:
        """Each kind of pupil that the class has, and their share of it."""
        shares = {}
        for player, share in self.players:
            taught = replace(player, habit=None, farther=FINDS_WIN_BY_METHOD)
            shares[ModelPupil(player, player)] = share * (1 - self.learners)
            shares[ModelPupil(player, taught)] = share * self.learners
        return {pupil: share for pupil, share in shares.items() if share}

    def draw(self, count: int, rng: Random) -> list[ModelPupil]:
        shares = self.shares
        return rng.choices(list(shares), list(shares.values()), k=count)

    def pupil(self, number: int) -> ModelPupil:
        """The pupil with this number in a class that has each kind in about its share."""
        # Multiples of the golden ratio spread evenly between 0 and 1, however few are taken.
        shares = self.shares
        return list(shares)[bisect(list(accumulate(shares.values())), number * GOLDEN_RATIO % 1)]


def by_sight(*shares: float) -> tuple[tuple[Player, float], ...]:
    """From the shares of pupils who see 1, 2 and 3 own moves ahead."""
    return tuple((Player(FOLLOWS_OWN_WAY, sight), share) for sight, share in enumerate(shares, 1))


def by_ways(pupils: Mapping[str, int]) -> tuple[tuple[Player, float], ...]:
    """From the number of pupils who have each way of playing."""
    return tuple(
        (replace(WAYS[way], skill=FOLLOWS_OWN_WAY), count / sum(pupils.values()))
        for way, count in pupils.items()
    )


TYPICAL = ModelClass("typical", gettext_noop("A typical class"), by_sight(0.5, 0.38, 0.12), 0.7)
YOUNG = ModelClass("young", gettext_noop("A young class"), by_sight(0.8, 0.18, 0.02), 0.5)
RANDOM = ModelClass("random", gettext_noop("A class that plays at random"), ((DIE, 1),), 0)
WITH_HABITS = ModelClass(
    "habits",
    gettext_noop("A class with habits"),
    by_ways({"last_move": 5, "copy": 3, "take_one": 3, "take_most": 4, "two_moves": 5}),
    0.7,
)
MODEL_CLASSES = {model.key: model for model in (TYPICAL, YOUNG, RANDOM, WITH_HABITS)}
