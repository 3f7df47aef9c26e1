"""What each pupil did in each lesson. The number of queries does not grow with the class."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from experiments.models import (
    Answer,
    Attendance,
    Conjecture,
    Lesson,
    Match,
    Prediction,
    Pupil,
    Quiz,
    Round,
    SchoolClass,
    Step,
)
from experiments.models.matches import played_by
from experiments.models.questions import HOMEWORK
from nimclass.caching import TEXTS
from nimclass.progress import counted
from nimclass.rules import Position, Rules, Seat

Place = tuple[int, int]  # the ids of a pupil and a lesson
_MARKED = ("quiz_id", "pupil_id", "number", "start", "winner", "written", "right_on_paper")


class LessonScores(NamedTuple):
    """A pupil who was in a lesson. None is not zero: they did not take that part."""

    games: int  # finished
    challenge: int | None  # starts from which they beat the perfect computer, without hints
    right_answers: int | None  # to the exit questions
    homework: int | None = None  # first answers from home that were right


class JournalColumn(NamedTuple):
    lesson: Lesson
    games: int  # finished, unnamed pairs' too
    questions: int  # how many exit questions it has
    homework: int = 0  # and how many problems for home


class JournalRow(NamedTuple):
    pupil: Pupil
    # One for each column; None where nothing shows that they came.
    entries: list[LessonScores | None]


@dataclass(frozen=True)
class Journal:
    columns: list[JournalColumn]  # newest first
    rows: list[JournalRow]

    @property
    def has_homework(self) -> bool:
        return any(column.homework for column in self.columns)


class PupilsLesson(NamedTuple):
    column: JournalColumn
    entry: LessonScores
    rules: list[Conjecture]
    games: list[tuple[Match, Seat | None, str]]  # with the pupil's seat, and the opponent's name


def journal_of(school_class: SchoolClass, only: Pupil | None = None) -> Journal:
    """The table of the whole class, or with `only` that pupil's row."""
    pupils = [only] if only else list(school_class.pupils.all())
    marked = Quiz.objects.filter(lesson__school_class=school_class, step__in=[Step.EXIT, HOMEWORK])
    quizzes, asked = marked.in_bulk(), Counter[tuple[int, str]]()
    for quiz in quizzes.values():
        asked[quiz.lesson_id, quiz.step] += quiz.size
    answers = Answer.objects.filter(quiz__in=quizzes, **({"pupil": only} if only else {}))
    right: dict[str, Counter[Place]] = defaultdict(Counter)  # by step
    by_quiz = groupby(answers.order_by("quiz", "id").values_list(*_MARKED), itemgetter(0))
    for quiz_id, rows in counted(by_quiz, len(quizzes)):
        quiz = quizzes[quiz_id]
        marks = _right_answers(json.dumps([quiz.set_json, *rows]))
        right[quiz.step].update({(pupil, quiz.lesson_id): n for pupil, n in marks.items()})

    games, totals = _finished_games(school_class)
    challenges = _challenges_won(school_class)
    present = games.keys() | _other_traces(school_class)

    def entry(place: Place) -> LessonScores | None:
        if place not in present:
            return None
        marks = right[Step.EXIT].get(place), right[HOMEWORK].get(place)
        return LessonScores(games[place], challenges.get(place), *marks)

    lessons = list(school_class.lessons.order_by("-id"))
    return Journal(
        [
            JournalColumn(
                each, totals[each.pk], asked[each.pk, Step.EXIT], asked[each.pk, HOMEWORK]
            )
            for each in lessons
        ],
        [JournalRow(pupil, [entry((pupil.pk, each.pk)) for each in lessons]) for pupil in pupils],
    )


def lessons_of(pupil: Pupil) -> list[PupilsLesson]:
    """The lessons that the pupil was in, newest first."""
    journal = journal_of(pupil.school_class, only=pupil)
    rules, games = defaultdict(list), defaultdict(list)
    for rule in pupil.conjectures.prefetch_related("round"):
        rules[rule.round.lesson_id].append(rule)
    own = (
        _games_of(pupil.school_class)
        .filter(played_by(pupil))
        .order_by("id")
        .select_related("first", "second")
    )
    for match in own.prefetch_related("round"):
        seat = match.seat_of(pupil.pk)
        opponent = match.second_name if seat == Seat.FIRST else match.first_name
        games[match.round.lesson_id].append((match, seat, opponent))
    return [
        PupilsLesson(column, entry, rules[column.lesson.pk], games[column.lesson.pk])
        for column, entry in zip(journal.columns, journal.rows[0].entries, strict=True)
        if entry
    ]


@TEXTS.remembers
def _right_answers(text: str) -> Counter[int]:
    """By pupil, for the JSON of a quiz's set and its answers. Marking solves every game again."""
    set_json, *rows = json.loads(text)
    quiz, right = Quiz(set_json=set_json), Counter[int]()
    for row in rows:
        answer = Answer(**dict(zip(_MARKED, row, strict=True)))
        answer.quiz = quiz
        right[answer.pupil_id] += answer.is_right
    return right


def _games_of(school_class: SchoolClass) -> QuerySet[Match]:
    games = Match.objects.filter(round__lesson__school_class=school_class).order_by()
    return games if school_class.simulated else games.filter(simulated=False)


def _finished_games(school_class: SchoolClass) -> tuple[Counter[Place], Counter[int]]:
    """How many count, for each pupil in a lesson and for each lesson. Any game makes a key."""
    by_pupil: Counter[Place] = Counter()
    by_lesson: Counter[int] = Counter()
    rows = _games_of(school_class).values_list(
        "round__lesson", "first", "second", "winner", "excluded"
    )
    for lesson, first, second, winner, excluded in rows:
        counts = bool(winner) and not excluded
        by_lesson[lesson] += counts
        for pupil in filter(None, (first, second)):
            by_pupil[pupil, lesson] += counts
    return by_pupil, by_lesson


def _challenges_won(school_class: SchoolClass) -> dict[Place, int]:
    """For each pupil who tried. Winning from one start again adds nothing."""
    games = _games_of(school_class).filter(challenge=True, hints=False, excluded=False)
    games = games.exclude(round__card_json__has_key="roll")  # which luck may win
    rounds = Round.objects.filter(pk__in=games.values("round")).in_bulk()
    won: dict[Place, set[tuple[Rules, Position]]] = {}
    for round_id, first, second, winner, start in games.values_list(
        "round", "first", "second", "winner", "start"
    ):
        if round_ := rounds.get(round_id):  # or it began between the two queries
            starts = won.setdefault((first or second, round_.lesson_id), set())
            if winner == (Seat.FIRST if first else Seat.SECOND):
                starts.add((round_.card.rules, round_.card.rules.position(start)))
    return {place: len(starts) for place, starts in won.items()}


def _other_traces(school_class: SchoolClass) -> set[Place]:
    """Who joined a lesson, voted, wrote a rule or answered a question in it."""
    kinds = [
        Attendance.objects.values_list("pupil", "lesson"),
        Prediction.objects.values_list("pupil", "round__lesson"),
        Conjecture.objects.values_list("pupil", "round__lesson"),
        Answer.objects.values_list("pupil", "quiz__lesson"),
    ]
    return {
        place
        for kind in kinds
        for place in kind.filter(pupil__school_class=school_class).order_by().distinct()
    }
