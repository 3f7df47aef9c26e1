"""The steps of a lesson, which follow from its rounds and its questions."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby
from math import inf
from typing import Generic, TypeVar

from django.utils.translation import pgettext_lazy

from experiments.models import Lesson, Match, Round, Step
from experiments.models.lessons import QUESTION_STEPS
from nimclass.plans import PlannedRound
from nimclass.plans.rounds import text_of
from nimclass.records import Stage
from nimclass.solver import solver_for

AnyRound = TypeVar("AnyRound", bound=Round | PlannedRound)

PLAY_TITLES = {
    Round.Kind.DICE.value: pgettext_lazy("step", "The die plays"),
    Round.Kind.CHALLENGE.value: pgettext_lazy("step", "Challenge"),
}
GET_READY = pgettext_lazy("step", "Get ready")
VERDICT_STEPS = (Step.LOOK, Step.COMPARE)
AFTER_PLAYING = {
    Stage.BEFORE: [Step.LOOK, Step.CONJECTURE, Step.EXPLAIN],
    Stage.AFTER: [Step.COMPARE],
}


@dataclass(frozen=True)
class AgendaItem(Generic[AnyRound]):
    step: Step
    round: AnyRound | None
    minutes: int | None
    note: str
    questions: int = 0  # how many a warm-up or the exit step asks
    called: object = None  # where its usual name does not fit a lesson with matches

    @property
    def key(self: "Item") -> str:
        if self.round is None or self.step in QUESTION_STEPS:
            return self.step.value
        return f"{self.step}-{self.round.pk}"

    @property
    def name(self) -> str:
        named = PLAY_TITLES.get(self.round.kind) if self.round and self.step == Step.PLAY else None
        return str(self.called or named or self.step.label)

    @property
    def title(self) -> str:
        """The name, with the game that is voted on or played."""
        if self.round is None or self.step not in (Step.VOTE, Step.PLAY):
            return self.name
        return f"{self.name} · {self.round.card.title}"


Item = AgendaItem[Round]  # a step of a lesson, not of a plan


def lesson_agenda(lesson: Lesson) -> list[Item]:
    questions = {quiz.step: quiz.size for quiz in lesson.quizzes.all()}
    return agenda_of(lesson.class_rounds, questions, lesson.no_phones)


def agenda_of(
    rounds: Iterable[AnyRound], questions: Mapping[str, int] | None = None, matches: bool = False
) -> list[AgendaItem[AnyRound]]:
    """`questions` says how many the warm-up and the exit step ask, where there are such steps."""
    rounds, questions = list(rounds), questions or {}
    items = [replace(_item(Step.JOIN, None, rounds), called=GET_READY if matches else None)]
    if size := questions.get(Step.WARM_UP):
        items.append(AgendaItem(Step.WARM_UP, None, None, "", size))
    has_voted = False
    for stage, run in runs_of(rounds):
        for round_ in run:
            # With matches, the class votes on a challenge once a volunteer has played it.
            is_one_step = matches and round_.kind == Round.Kind.CHALLENGE
            steps = [Step.VOTE] * (round_.vote and not is_one_step) + [Step.PLAY]
            items += [_item(step, round_, [round_]) for step in steps]
        steps = [Step.REVOTE] * (has_voted and stage is Stage.AFTER) + AFTER_PLAYING[stage]
        if run[-1].card.rules.faces:  # no position is sure to lose, so there is no rule to guess
            steps = [step for step in steps if step != Step.CONJECTURE]
        items += [_item(step, run[-1], run[::-1]) for step in steps]
        has_voted = any(round_.vote for round_ in run)
    if size := questions.get(Step.EXIT):
        items.append(AgendaItem(Step.EXIT, items[-1].round, None, "", size))
    return items


def runs_of(rounds: Iterable[AnyRound]) -> list[tuple[Stage, list[AnyRound]]]:
    """Neighbouring rounds of one stage."""
    runs = groupby(rounds, key=lambda round_: Stage(round_.stage or Stage.BEFORE))
    return [(stage, list(run)) for stage, run in runs]


def run_ending_at(last: Round, rounds: Iterable[Round]) -> list[Round]:
    """The rounds that a step such as Look is about: `last`, and those of its stage just before."""
    return runs_of(round_ for round_ in rounds if round_.number <= last.number)[-1][1]


def experiment_of(round_: Round) -> dict[Stage, list[Round]]:
    """The rounds whose results go with this one's, by stage.

    A course holds several experiments. Each begins with a run of “before” rounds, but rounds that
    an upload has added at the end belong to the experiment that they follow.
    """
    rounds = list(round_.lesson.class_rounds)
    beginnings = [run[0].number for stage, run in runs_of(rounds) if stage is Stage.BEFORE]
    first = max((number for number in beginnings if number <= round_.number), default=0)
    from_files = Match.objects.filter(round__in=rounds, source=Match.Source.FILE)
    later = {number for number in beginnings if number > round_.number}
    later -= set(from_files.values_list("round__number", flat=True))
    own = [each for each in rounds if first <= each.number < min(later, default=inf)]
    return {
        stage: [each for each in own if (each.stage or Stage.BEFORE) == stage] for stage in Stage
    }


def _item(step: Step, round_: AnyRound | None, noted_on: list[AnyRound]) -> AgendaItem[AnyRound]:
    entry = next((each.notes[step] for each in noted_on if step in each.notes), None)
    if entry is None:
        return AgendaItem(step, round_, None, "")
    return AgendaItem(step, round_, entry["minutes"], text_of(entry["note"]))


def order_of(step: str, round_: Round | None) -> tuple[int, int]:
    """A key that sorts a lesson's steps."""
    number = sys.maxsize if step == Step.EXIT else round_.number if round_ else 0
    return number, Step.values.index(step)


def place_in(agenda: list[Item], lesson: Lesson) -> int:
    """The index of the current step. If editing the rounds removed it, of the one before."""
    now = order_of(lesson.step, lesson.round)
    return max(at for at, item in enumerate(agenda) if order_of(item.step, item.round) <= now)


def next_item(agenda: list[Item], lesson: Lesson) -> Item | None:
    """The step after the current one, passing over rounds that have ended; None at the end."""
    later = agenda[place_in(agenda, lesson) + 1 :]
    if lesson.step == Step.PLAY and lesson.round and lesson.round.extra:
        later = list(dropwhile(lambda item: item.step not in VERDICT_STEPS, later))
    for item in later:
        over = item.round is not None and item.round.state == Round.State.ENDED
        if not (over and item.step in (Step.VOTE, Step.PLAY)):
            return item
    return None


def quick_round_like(last: Round) -> Round | None:
    """The round to repeat at the verdict after `last`: of those that can count, the longest."""
    run = run_ending_at(last, last.lesson.class_rounds)
    telling = (each for each in run if each.kind == Round.Kind.PAIRS and not _is_joke(each))
    return max(telling, key=lambda round_: round_.games_per_pair, default=None)


def _is_joke(round_: Round) -> bool:
    rules = round_.card.rules
    return all(solver_for(rules).is_joke(rules.position(start)) for start in round_.starts)
