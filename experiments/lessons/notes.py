"""Keeping the notes on steps that several rounds share, such as Join and Look."""

from collections.abc import Sequence

from experiments.lessons.selectors.agenda import AnyRound, runs_of
from experiments.models import Step

OWN_STEPS = (Step.VOTE, Step.PLAY)


def hand_over_notes(removed: AnyRound, rounds: Sequence[AnyRound]) -> None:
    """Adds the shared steps' notes of `removed`, one of `rounds`, to the others' `notes`.

    Saves nothing. A note is dropped only with its step, when no round is left for it to be about.
    """
    # By identity, since two rounds of a plan may be equal.
    own_run = next(run for _stage, run in runs_of(rounds) if any(each is removed for each in run))
    same_stage = [each for each in own_run if each is not removed]
    others = [each for each in rounds if each is not removed]
    for step, note in removed.notes.items():
        heirs = others[:1] if step == Step.JOIN else same_stage[-1:]
        if heirs and step not in OWN_STEPS:
            heirs[0].notes.setdefault(step, note)
