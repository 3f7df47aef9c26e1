"""The slides that the wall shows during a step, and where Next leads."""

from typing import NamedTuple

from django.db.models import Q

from experiments.lessons.selectors.agenda import (
    Item,
    experiment_of,
    next_item,
    place_in,
    run_ending_at,
)
from experiments.lessons.selectors.explaining import explain_slides, round_with_a_roll
from experiments.models import Lesson, Match, Round, Step
from experiments.models.lessons import ASKING_SLIDE
from experiments.models.matches import FINISHED_BY_PUPILS, WITH_NAMED_MOVES
from nimclass.explain.exam_slide import exam_slide
from nimclass.records import Stage
from nimclass.solver.rule_chances import marks_can_play


class Place(NamedTuple):
    """A step of the lesson, and one of its slides."""

    item: Item
    slide: str  # names a template in wall/slides/; "proof-2" is part 2 of "proof"

    @property
    def key(self) -> str:
        return f"{self.item.key}/{self.slide}"


def slides_of(item: Item) -> list[str]:
    round_ = item.round
    if item.questions:
        return [ASKING_SLIDE, *(f"answer-{number + 1}" for number in range(item.questions))]
    if round_ is None:
        return [item.step.value]
    match item.step:
        case Step.REVOTE:
            return ["vote"]
        case Step.PLAY:
            return _playing(round_)
        case Step.LOOK:
            before, after = experiment_of(round_).values()
            # The answer to a vote that is to be repeated waits for the end.
            voted = [each for each in _voted(round_) if not after or each != after[-1].voted_round]
            votes = [f"votes-{each.number}" for each in voted]
            return [*_starts(before), "verdict", *_ways(before), *votes]
        case Step.CONJECTURE:
            tested = ["conjecture-1"] * bool(round_.marks)
            marked = round_.conjectures.filter(late=False, pupil__removed=False).exclude(marks=[])
            tested += ["rules"] * bool(
                (round_.marks or marked.exists()) and marks_can_play(round_.card)
            )
            return ["conjecture", *tested, *["exam-1"] * bool(exam_slide(round_.card))]
        case Step.EXPLAIN:
            line = [f"line-{placed}" for placed in range(4)] if round_with_a_roll(round_) else []
            return explain_slides(round_) + line
        case Step.COMPARE:
            after = experiment_of(round_)[Stage.AFTER]
            challenged = Match.objects.filter(round__in=after, challenge=True).exists()
            changes = [*["challengers"] * challenged, *_starts(after), *_ways(after)]
            changes += ["change"] * any(not each.card.rules.faces for each in after)
            return ["verdict", *changes, "conclusion"]
    return [item.step.value]


def _playing(round_: Round) -> list[str]:
    if round_.kind == Round.Kind.CHALLENGE:
        voting = round_.vote and round_.lesson.no_phones
        return ["volunteer", *["vote"] * voting] if round_.is_off_screen else ["play"]
    games = len(round_.planned.starts_for_all) if round_.lesson.no_phones else 0
    counts = [f"count-{number + 1}" for number in range(games)]
    return (counts or ["play"]) + ["rolls"] * (round_.kind == Round.Kind.DICE)


def _starts(rounds: list[Round]) -> list[str]:
    """A slide of first-player wins for each game that pupils have played to the end."""
    finished = Match.objects.filter(FINISHED_BY_PUPILS, round__in=rounds)
    played = set(finished.order_by().values_list("round", flat=True).distinct())
    games = {(each.card.label, each.card.rules) for each in rounds if each.pk in played}
    return ["starts", *(f"starts-{number}" for number in range(1, len(games)))]


def _ways(rounds: list[Round]) -> list[str]:
    """The slide of ways of playing, which needs named pupils' moves."""
    sure = [each for each in rounds if not each.card.rules.faces]
    counted = Match.objects.filter(round__in=sure, hints=False, excluded=False)
    return ["ways"] if counted.filter(WITH_NAMED_MOVES).exists() else []


def _voted(last: Round) -> list[Round]:
    rounds = last.lesson.class_rounds
    voted = set(rounds.filter(Q(predictions__again=False) | ~Q(hands={})))
    return [round_ for round_ in run_ending_at(last, rounds) if round_ in voted]


def places_of(agenda: list[Item], lesson: Lesson) -> tuple[Place, Place | None]:
    """Where the lesson is, and where Next leads."""
    item = agenda[place_in(agenda, lesson)]
    slides = slides_of(item)
    here, *later = slides[slides.index(lesson.slide) if lesson.slide in slides else 0 :]
    if later:
        return Place(item, here), Place(item, later[0])
    following = next_item(agenda, lesson)
    return Place(item, here), Place(following, slides_of(following)[0]) if following else None
