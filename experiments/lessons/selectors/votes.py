"""The votes before a round beside the truth, for the wall and for the results."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext

from experiments.models import Prediction, Round
from nimclass.rules import Position, Seat
from nimclass.solver import sure_winner


class Option(NamedTuple):
    label: str
    votes: int
    share: float
    is_right: bool


class Vote(NamedTuple):
    round: Round
    counts: Counter[str]  # by Prediction.Choice
    again: bool  # the second vote on this round's question

    @property
    def start(self) -> Position:
        """A vote is about the round's first start."""
        return self.round.card.rules.position(self.round.starts[0])

    @property
    def favourite(self) -> Seat | None:
        return sure_winner(self.round.card.rules, self.start)

    @property
    def options(self) -> list[Option]:
        counts, right = self.counts, self.favourite or Prediction.Choice.LUCK
        labels = {key: str(label) for key, label in Prediction.Choice.choices}
        if not self.favourite:  # which is not to say that the whole game is luck
            labels[right] = gettext("The rolls decide")
        return [
            Option(label, counts[key], counts[key] / (counts.total() or 1), key == right)
            for key, label in labels.items()
        ]


def votes_of(rounds: Sequence[Round]) -> list[Vote]:
    """The votes that were cast before these rounds, and again after them."""
    predictions = Prediction.objects.filter(round__in=rounds).order_by()
    cast = predictions.values_list("round_id", "again", "choice").annotate(Count("id"))
    phones: dict[tuple[int, bool], dict[str, int]] = defaultdict(dict)
    for pk, again, choice, count in cast:
        phones[pk, again][choice] = count
    return [
        Vote(round_.voted_round if again else round_, Counter(counts), again)
        for round_ in rounds
        for again, hands in ((False, round_.hands), (True, round_.hands_again))
        if (counts := hands if any(hands.values()) else phones[round_.pk, again])
    ]
