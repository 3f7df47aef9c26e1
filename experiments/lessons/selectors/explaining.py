"""What the wall has to say about a round's game in the Explain step."""

from experiments.lessons.selectors.agenda import experiment_of
from experiments.models import Lesson, Round
from nimclass.caching import RESULTS
from nimclass.explain import Walkthrough, walkthrough
from nimclass.explain.exam_slide import exam_slide
from nimclass.explain.rolls import probability_map
from nimclass.i18n import get_language
from nimclass.learn.methods import taught_method
from nimclass.records import Stage
from nimclass.rules import Card, Heaps, Rules

WORKED_POSITIONS = 3


def walkthrough_of(round_: Round) -> Walkthrough:
    if round_.lesson.no_phones:
        # The pairs' starts are too small to be an example. The class has watched a larger game.
        earlier = round_.lesson.rounds.filter(kind=Round.Kind.CHALLENGE, number__lt=round_.number)
        watched = earlier.filter(stage=round_.stage).last()
        round_ = watched if watched and watched.card.rules == round_.card.rules else round_
    # Everyone plays a challenge's first rung; few see the others.
    starts = round_.starts[:1] if round_.kind == Round.Kind.CHALLENGE else round_.starts
    return _walkthrough(round_.card, tuple(starts), get_language())


@RESULTS.remembers
def _walkthrough(card: Card, starts: tuple[Heaps, ...], _language: str) -> Walkthrough:
    return walkthrough(card, starts, preferred=taught_method(card))


def explain_slides(round_: Round) -> list[str]:
    """The map, the stones before and after regrouping, the proof from its first question on.

    An exam game ends with the answers to the exam's questions. A game with a roll has its
    probabilities instead.
    """
    if round_.card.rules.faces:
        # The start may lie far beyond the others, so it cannot be worked out from them.
        *nearest, _start = probability_map(round_.card, positions_on_wall(round_.card))
        worked = [f"odds-{n}" for n, each in enumerate(nearest, 1) if 0 < each.probability < 1]
        return [*worked[:WORKED_POSITIONS], "odds"]
    _card, blank_map, regrouping, explanation = walkthrough_of(round_)
    lines = len(explanation.steps) + 1 if explanation else 0
    return [
        *(["map"] if blank_map else []),
        *(["stones-1", "stones-2"] if regrouping else []),
        *(f"proof-{line}" for line in range(lines + 1)),
        *(["exam-2"] if exam_slide(round_.card) else []),
    ]


def positions_on_wall(card: Card) -> int:
    """How many probabilities fit in a row."""
    return max(17 - 3 * len(card.heaps), 5)


def round_with_a_roll(round_: Round) -> Round | None:
    """The last such round of this one's experiment, up to this one."""
    rounds = [each for own in experiment_of(round_).values() for each in own]
    rolled = (each for each in rounds[::-1] if each.card.rules.faces)
    return next((each for each in rolled if each.number <= round_.number), None)


def was_explained(lesson: Lesson, rules: Rules) -> bool:
    """Whether the lesson has played this game and told its method."""
    played = lesson.class_rounds.exclude(state=Round.State.PLANNED)
    stages = {round_.stage for round_ in played if round_.card.rules == rules}
    return Stage.AFTER in stages or bool(stages and lesson.method_revealed)
