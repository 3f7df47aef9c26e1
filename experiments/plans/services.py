"""Turning plans into lessons, and making and editing a teacher's own plans."""

from collections.abc import Iterable, Mapping, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from experiments.games.selectors import cards_for, same_game_among
from experiments.games.services import import_games
from experiments.lessons.notes import hand_over_notes
from experiments.lessons.services.lessons import (
    append_rounds,
    create_lesson,
    save_round,
    solve_ahead,
)
from experiments.models import Lesson, Plan, Round, SchoolClass
from experiments.models.locking import lock_lesson
from experiments.plans.selectors.imports import ImportPreview
from experiments.plans.selectors.plans import rounds_json, stored_plan
from experiments.problems.selectors import sets_for
from experiments.problems.services import import_set
from experiments.web.editor import Json, ListEditor, with_ids
from experiments.web.seen import Seen
from nimclass.plans import LessonPlan, PlannedRound, round_from_json, round_to_json
from nimclass.plans.files import MAX_ROUNDS
from nimclass.problems import ProblemSet, set_from_json


class PlanEditor(ListEditor[Plan]):
    list_key, max_items = "rounds", MAX_ROUNDS
    refusals = {
        "too_many": _("The plan has too many rounds: the limit is %(most)d."),
        "removed": _(
            "This round was removed after you opened this page. Save again to add it at the end."
        ),
        "not_moved": _("This round has been removed."),
        "not_removed": _(
            "This round was changed after you opened this page, so it is not removed."
        ),
    }

    def load(self) -> Json:
        return model_to_dict(self.row)

    def store(self, changes: Json) -> None:
        Plan.objects.filter(pk=self.row.pk).update(**changes)

    @property
    def description(self) -> Json:
        return super().description | {"exit_set_json": self.row.exit_set_json}

    def take_out(self, items: dict[str, Json], item_id: str) -> None:
        rounds = {key: round_from_json(item) for key, item in items.items()}
        hand_over_notes(rounds[item_id], [*rounds.values()])
        items.update({key: round_to_json(round_) for key, round_ in rounds.items()})
        del items[item_id]

    def improve(self, better: Mapping[int, PlannedRound], seen: Seen) -> None:
        """Puts each of `better` in place of the round with its index."""
        checked = {index: round_to_json(each.checked()) for index, each in better.items()}
        with self.editing() as items:
            _refuse_if_changed(stored_plan(self.row).rounds, seen)
            items.update({[*items][index]: item for index, item in checked.items()})


def copy_rounds(lesson: Lesson, rounds: Iterable[PlannedRound]) -> None:
    append_rounds(lesson, [Round(lesson=lesson).set_planned(each.checked()) for each in rounds])


def lesson_by_plan(school_class: SchoolClass, plan: LessonPlan) -> Lesson:
    """A new lesson with the plan's title and rounds. Call `solve_ahead` before a transaction."""
    lesson = create_lesson(school_class, plan.title, plan.titles)
    copy_rounds(lesson, plan.rounds)
    return lesson


def create_plan(teacher: User, plan: LessonPlan) -> Plan:
    rounds = with_ids(map(round_to_json, plan.rounds))
    return teacher.plans.create(
        title=plan.title, summary=plan.summary, rounds=rounds, exit_set_json=plan.exit_set_json
    )


def import_plan(teacher: User, plan: LessonPlan, preview: ImportPreview) -> Plan:
    """Adds what the teacher lacks of a file's plan, its games and its exit questions.

    Returns the stored plan, which may have been there already.
    """
    import_games(teacher, preview.new_games)
    known = cards_for(teacher).values()
    # A game may have got another name and slug among the teacher's own.
    rounds = [
        round_.with_game(same_game_among(known, game) or game, round_.starts)
        for round_, game in zip(plan.rounds, preview.games, strict=True)
    ]
    exit_set = _import_exit_set(teacher, plan.exit_set) if plan.exit_set else None
    own = LessonPlan(preview.title, plan.summary, rounds, exit_set)
    return preview.duplicate or create_plan(teacher, own)


def _import_exit_set(teacher: User, exit_set: ProblemSet) -> Json:
    """The JSON of this set among the teacher's, to which it is added unless it is there."""
    known = (
        each for each in sets_for(teacher).values() if exit_set.is_same_as(set_from_json(each))
    )
    return next(known, None) or dict(import_set(teacher, exit_set)[0].set_json)


def improve_lesson(
    lesson: Lesson, better: Mapping[int, PlannedRound], seen: Seen, may_drop_votes: bool = True
) -> None:
    """Puts each of `better` in place of the lesson's unplayed round with its index."""
    solve_ahead(better.values())
    with transaction.atomic():
        lock_lesson(lesson)
        rounds = list(lesson.class_rounds)
        _refuse_if_changed(rounds, seen)
        for index, each in better.items():
            save_round(rounds[index].set_planned(each), may_drop_votes)


def _refuse_if_changed(rounds: Sequence[Round | PlannedRound], seen: Seen) -> None:
    refusal = _("The rounds were changed after you opened this page. Here they are as they stand.")
    seen.check(rounds_json(rounds), refusal)
