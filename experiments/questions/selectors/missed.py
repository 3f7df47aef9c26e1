"""The positions that a class missed most often in its last lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from experiments.matches.replay import replay_of
from experiments.models import Answer, Lesson, Match
from nimclass.problems import Problem
from nimclass.problems.documents import problem_to_json

WARM_UP_SIZE = 3


class Miss(NamedTuple):
    problem: Problem
    entry: dict[str, Any]  # the problem as a set's JSON has it


def lesson_before(lesson: Lesson) -> Lesson | None:
    """The class's latest earlier lesson in which a game was finished or a question answered."""
    played = Match.objects.filter(round__lesson=OuterRef("pk")).exclude(winner="")
    answered = Answer.objects.filter(quiz__lesson=OuterRef("pk"))
    earlier = Lesson.objects.filter(school_class=lesson.school_class_id, pk__lt=lesson.pk)
    return earlier.filter(Exists(played) | Exists(answered)).order_by("id").last()


def most_missed(lesson: Lesson) -> list[dict[str, Any]]:
    """The JSON of up to WARM_UP_SIZE problems, the one that was missed most often first."""
    misses: defaultdict[object, list[dict[str, Any]]] = defaultdict(list)
    for problem, entry in (*_wrongly_answered(lesson), *_thrown_away(lesson)):
        misses[problem.card.rules, problem.card.start, problem.exam].append(entry)
    ranked = sorted(misses.values(), key=len, reverse=True)
    return [alike[0] for alike in ranked[:WARM_UP_SIZE]]


def _wrongly_answered(lesson: Lesson) -> Iterator[Miss]:
    """One for each wrong answer. Own numbers all count for the start most often missed."""
    for quiz in lesson.quizzes.all():
        wrong: defaultdict[int, Counter[Problem]] = defaultdict(Counter)
        for answer in quiz.answers.all():
            if not answer.is_right:
                wrong[answer.number][replace(answer.problem, own_numbers=False)] += 1
        for number, variants in wrong.items():
            ((problem, _times),) = variants.most_common(1)
            entry, stored = problem_to_json(problem), quiz.set_json["problems"][number - 1]
            # As stored, a ready set's texts have every language.
            entry |= {key: stored[key] for key in entry if key != "card"}
            yield from [Miss(problem, entry)] * variants.total()


def _thrown_away(lesson: Lesson) -> Iterator[Miss]:
    """For each game that a pupil lost after a slip, the position of the slip that decided it."""
    for round_ in lesson.rounds.all():
        card, rules = round_.card, round_.card.rules
        if rules.faces:
            continue
        counted = round_.matches.filter(dice=False, hints=False, excluded=False).exclude(winner="")
        if not lesson.school_class.simulated:
            counted = counted.filter(simulated=False)
        for match in counted.select_related("first", "second").prefetch_related("moves"):
            if (slip := replay_of(match, may_judge=True).turning_point) is None:
                continue
            state = match.history()[slip.number - 1]
            # Where the move before limits this one, the heaps alone are another problem.
            if state.turn != match.computer and rules.position(state.heaps) == state.position:
                problem = Problem(card.starting_from(state.heaps))
                yield Miss(problem, problem_to_json(problem))
