"""The challenge and the vote before the explanation, beside those after it."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy

from experiments.lessons.selectors.agenda import experiment_of
from experiments.lessons.selectors.explaining import walkthrough_of
from experiments.lessons.selectors.votes import votes_of
from experiments.models import Round
from experiments.play.selectors.challenges import ChallengeResult, challenge_result
from nimclass.records import Stage

STAGE_TITLES = {
    Stage.BEFORE: gettext_lazy("Before the explanation"),
    Stage.AFTER: gettext_lazy("Now"),
}


class Challengers(NamedTuple):
    title: str
    result: ChallengeResult
    won: list[bool]  # one for each pupil who took part, the winners first


def challengers(round_: Round) -> list[Challengers]:
    """For each stage of this round's experiment in which somebody took a challenge."""
    found = []
    for stage, rounds in experiment_of(round_).items():
        results = (challenge_result(each) for each in rounds if each.kind == Round.Kind.CHALLENGE)
        if result := next((each for each in results if each.took_part), None):
            won = [pupil < result.beat for pupil in range(result.took_part)]
            found.append(Challengers(str(STAGE_TITLES[stage]), result, won))
    return found


def conclusion(round_: Round) -> dict[str, Any]:
    """What the experiment's last slide says: the explanation, and the class's two votes."""
    before, after = experiment_of(round_).values()
    asked = round_.voted_round
    votes = {vote.again: vote for vote in votes_of(before + after) if vote.round == asked}
    is_told = before and round_.lesson.method_revealed
    return {
        "explanation": walkthrough_of(before[-1]).explanation if is_told else None,
        "votes": list(votes.values()),
    }
