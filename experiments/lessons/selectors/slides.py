"""The slides that the wall shows during a step, and where Next and Back lead."""

from typing import NamedTuple

from django.db.models import Q

from experiments.lessons.selectors.agenda import (
    Item,
    experiment_of,
    next_item,
    place_in,
    run_ending_at,
)
from experiments.lessons.selectors.explaining import explain_slides
from experiments.models import Lesson, Match, Round, Step
from experiments.models.lessons import ASKING_SLIDE
from experiments.models.matches import FINISHED_BY_PUPILS, WITH_NAMED_MOVES
from nimclass.explain.exam_slide import exam_slide
from nimclass.records import Stage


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
        case Step.LOOK:
            votes = [f"votes-{each.number}" for each in _voted(round_)]
            before = experiment_of(round_)[Stage.BEFORE]
            return [*_starts(before), "verdict", *_ways(before), *votes]
        case Step.CONJECTURE if exam_slide(round_.card):
            return ["conjecture", "exam-1"]
        case Step.EXPLAIN:
            return explain_slides(round_)
        case Step.COMPARE:
            after = experiment_of(round_)[Stage.AFTER]
            challenged = Match.objects.filter(round__in=after, challenge=True).exists()
            return [*["challengers"] * challenged, *_starts(after), *_ways(after), "change"]
    return [item.step.value]


def _starts(rounds: list[Round]) -> list[str]:
    """A slide of first-player wins for each game that pupils have played to the end."""
    finished = Match.objects.filter(FINISHED_BY_PUPILS, round__in=rounds)
    played = set(finished.order_by().values_list("round", flat=True).distinct())
    games = {(each.card.label, each.card.rules) for each in rounds if each.pk in played}
    return ["starts", *(f"starts-{number}" for number in range(1, len(games)))]


def _ways(rounds: list[Round]) -> list[str]:
    """The slide of ways of playing, which needs named pupils' moves."""
    counted = Match.objects.filter(round__in=rounds, hints=False, excluded=False)
    return ["ways"] if counted.filter(WITH_NAMED_MOVES).exists() else []


def _voted(last: Round) -> list[Round]:
    rounds = Round.objects.filter(lesson=last.lesson_id)
    voted = set(rounds.filter(Q(predictions__isnull=False) | ~Q(hands={})))
    return [round_ for round_ in run_ending_at(last, rounds) if round_ in voted]


def current_place(agenda: list[Item], lesson: Lesson) -> Place:
    item = agenda[place_in(agenda, lesson)]
    slides = slides_of(item)
    return Place(item, lesson.slide if lesson.slide in slides else slides[0])


def next_place(agenda: list[Item], lesson: Lesson) -> Place | None:
    item, slide = current_place(agenda, lesson)
    slides = slides_of(item)
    if later := slides[slides.index(slide) + 1 :]:
        return Place(item, later[0])
    following = next_item(agenda, lesson)
    return Place(following, slides_of(following)[0]) if following else None


def previous_place(agenda: list[Item], lesson: Lesson) -> Place | None:
    item, slide = current_place(agenda, lesson)
    slides = slides_of(item)
    if earlier := slides[: slides.index(slide)]:
        return Place(item, earlier[-1])
    before, after = agenda[: agenda.index(item)], agenda[agenda.index(item) :]
    look = next((each for each in after if each.step == Step.LOOK), None)
    if look and item.step == Step.PLAY and item.round and item.round.extra:
        return Place(look, "verdict")
    return Place(before[-1], slides_of(before[-1])[-1]) if before else None
