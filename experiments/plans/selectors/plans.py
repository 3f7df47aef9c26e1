"""Lesson plans: the ready ones in fixtures/, and a teacher's own."""

from collections.abc import Iterable
from dataclasses import replace

from django.contrib.auth.models import User

from experiments.lessons.selectors.agenda import AgendaItem, agenda_of
from experiments.models import Lesson, Plan, Round, Step
from experiments.web.editor import Json, by_id
from nimclass.plans import LessonPlan, PlannedRound, ready_plans, round_from_json, round_to_json
from nimclass.plans.rounds import ANY_LANGUAGE
from nimclass.rules import Card
from nimclass.solver import require_sure_winner
from nimclass.stats.better_starts import with_game

# Each round takes the planner a moment, and an imported file can bring hundreds.
MOST_PLANNED_ROUNDS = 60


def plans_for(teacher: User) -> list[LessonPlan]:
    return [*ready_plans().values(), *map(stored_plan, teacher.plans.all())]


def stored_plan(plan: Plan) -> LessonPlan:
    rounds = [round_from_json(item) for item in by_id(plan.rounds).values()]
    return LessonPlan(plan.title, plan.summary, rounds, plan.exit_set_json, key=str(plan.pk))


def plan_of(lesson: Lesson) -> LessonPlan:
    exit_set = lesson.quizzes.filter(step=Step.EXIT).values_list("set_json", flat=True).first()
    return LessonPlan(str(lesson), "", planned(lesson.class_rounds), exit_set, lesson.titles)


def with_other_game(plan: LessonPlan, card: Card) -> LessonPlan:
    """The plan with this game in every round, and without what was written about other games.

    The teacher's own notes stay, and so do the first plan's on steps that suit any game.
    """
    for each in plan.rounds:
        require_sure_winner(each.rules)
    first = ready_plans()["is-it-chance"].rounds
    general = [n["note"] for r in first for step, n in r.notes.items() if step != Step.EXPLAIN]

    def kept(texts: dict[str, str]) -> dict[str, str]:
        return texts if ANY_LANGUAGE in texts or texts in general else {}

    rounds = [
        replace(each, notes={step: n | {"note": kept(n["note"])} for step, n in each.notes.items()})
        for each in with_game(plan.rounds, card)
    ]
    title = f"{plan.title.partition(' · ')[0]} · {card.title}"
    return LessonPlan(title, "", [each.checked() for each in rounds])


def planned(rounds: Iterable[Round | PlannedRound]) -> list[PlannedRound]:
    return [each.planned if isinstance(each, Round) else each for each in rounds]


def plan_agenda(plan: LessonPlan) -> list[AgendaItem[PlannedRound]]:
    questions = plan.exit_set_json["problems"] if plan.exit_set_json else []
    return agenda_of(plan.rounds, {Step.EXIT: len(questions)})


def rounds_json(rounds: Iterable[Round | PlannedRound]) -> Json:
    """What the planner's form has seen."""
    return {"rounds": [*map(round_to_json, planned(rounds))]}
