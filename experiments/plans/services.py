"""Turning plans into lessons, and editing plans.

A plan may be open in two tabs. So a change names its round by an id, not by its place, and says
what the page had `seen`: a fingerprint, or "" to replace whatever is there.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.games.selectors import cards_for, same_game_among
from experiments.games.services import import_games
from experiments.lessons.notes import hand_over_notes
from experiments.lessons.services.lessons import (
    DEFAULT_LEVEL,
    MAX_ROUNDS,
    append_rounds,
    save_round,
    set_game,
    solve_ahead,
)
from experiments.models import Lesson, Plan, Round
from experiments.models.locking import lock_lesson
from experiments.plans.selectors.imports import arrival_of
from experiments.plans.selectors.plans import (
    LessonPlan,
    description_fingerprint,
    fields_of,
    find_plan,
    rounds_by_id,
    rounds_fingerprint,
)
from experiments.problems.selectors import listed_sets
from experiments.problems.services import import_set
from experiments.web.two_tabs import ChangedElsewhereError, move_by_id
from nimclass.problems import ProblemSet
from nimclass.rules import Card


def apply_plan(lesson: Lesson, key: str, by: User | None = None) -> None:
    """Appends the rounds of a plan that `by` has, by default the owner of the class."""
    plan = find_plan(by or lesson.school_class.teacher, key)
    if plan is None:
        raise RefusedError(_("This plan no longer exists. Choose another."))
    copy_rounds(lesson, plan.rounds)


def copy_rounds(lesson: Lesson, rounds: Iterable[Round]) -> None:
    copies = []
    for round_ in rounds:
        copy = Round(lesson=lesson, **fields_of(round_))
        copy.computer_level = copy.computer_level or DEFAULT_LEVEL
        set_game(copy, round_.card, round_.starts)
        copies.append(copy)
    append_rounds(lesson, copies)


def create_plan(
    teacher: User,
    title: str,
    summary: str,
    rounds: Iterable[Round],
    exit_set: dict[str, Any] | None = None,
) -> Plan:
    stored = list(map(fields_of, rounds))
    return teacher.plans.create(title=title, summary=summary, rounds=stored, exit_set_json=exit_set)


def import_plan(teacher: User, plan: LessonPlan, games: Sequence[Card]) -> Plan:
    """Adds what the teacher lacks of a file's plan, its rounds' `games` and its exit questions.

    Returns the stored plan, which may have been there already.
    """
    arrival = arrival_of(teacher, plan, games)
    import_games(teacher, arrival.new_games)
    known = cards_for(teacher).values()
    for round_, game in zip(plan.rounds, arrival.games, strict=True):
        # The game may have got another name and slug among the teacher's own.
        set_game(round_, same_game_among(known, game) or game, round_.starts)
    exit_set = _import_questions(teacher, plan.exit_questions) if plan.exit_questions else None
    return arrival.twin or create_plan(teacher, arrival.title, plan.summary, plan.rounds, exit_set)


def _import_questions(teacher: User, questions: ProblemSet) -> dict[str, Any]:
    """The JSON of this set among the teacher's, to which it is added unless it is there."""
    known = next((each for each in listed_sets(teacher) if each.problem_set == questions), None)
    return known.document if known else dict(import_set(teacher, questions)[0].set_json)


def set_exit_set(plan: Plan, exit_set: dict[str, Any] | None) -> None:
    plan.exit_set_json = exit_set
    plan.save(update_fields=["exit_set_json"])


@transaction.atomic
def describe_plan(plan: Plan, title: str, summary: str, seen: str = "") -> None:
    _lock(plan)
    now = description_fingerprint(plan.title, plan.summary)
    entered = description_fingerprint(title, summary)
    if entered in (seen, now):
        return
    if seen not in ("", now):
        message = _(
            "The name or the description was changed after you opened this page. The plan is "
            "now called “%(title)s”. Save again to replace them with yours."
        )
        raise ChangedElsewhereError(message % {"title": plan.title}, now)
    plan.title, plan.summary = title, summary
    plan.save(update_fields=["title", "summary"])


def delete_plan(plan: Plan) -> None:
    plan.delete()


def put_round(plan: Plan, round_id: str, round_: Round, seen: str = "") -> None:
    """Stores the round in place of the one with this id, or at the end."""
    with _editing(plan) as rounds:
        now = rounds_fingerprint([rounds[round_id]]) if round_id in rounds else ""
        if seen not in ("", now) and rounds_fingerprint([round_]) != now:
            raise ChangedElsewhereError(_conflict(is_removed=not now), now)
        rounds[round_id] = round_
        if len(rounds) > MAX_ROUNDS:
            raise RefusedError(
                _("The plan has too many rounds: the limit is %(most)d.") % {"most": MAX_ROUNDS}
            )


def _conflict(is_removed: bool) -> str:
    if is_removed:
        return _(
            "This round was removed after you opened this page. Save again to add it at the end."
        )
    return _(
        "This round was changed after you opened this page. Save again to replace it with yours."
    )


def move_round(plan: Plan, round_id: str, by: int) -> None:
    with _editing(plan) as rounds:
        if round_id not in rounds:
            raise RefusedError(_("This round has been removed."))
        move_by_id(rounds, round_id, by)


def remove_round(plan: Plan, round_id: str) -> None:
    with _editing(plan) as rounds:
        if round_id in rounds:
            hand_over_notes(rounds[round_id], list(rounds.values()))
            del rounds[round_id]


def improve_plan(plan: Plan, better: Iterable[Round], seen: str) -> None:
    """Puts each of `better` in place of the round with its number."""
    with _editing(plan) as rounds:
        _refuse_if_changed(list(rounds.values()), seen)
        ids = list(rounds)
        rounds.update({ids[round_.number - 1]: round_ for round_ in better})


def improve_lesson(
    lesson: Lesson, better: Sequence[Round], seen: str, may_drop_votes: bool = True
) -> None:
    """Gives the lesson's unplayed rounds the starts and games of those with their numbers."""
    solve_ahead(better)
    with transaction.atomic():
        lock_lesson(lesson)
        rounds = {round_.number: round_ for round_ in lesson.rounds.all()}
        _refuse_if_changed(list(rounds.values()), seen)
        for each in better:
            round_ = rounds[each.number]
            round_.games_per_pair, round_.new_start_each_game = each.games_per_pair, True
            set_game(round_, each.card, each.starts)
            save_round(round_, may_drop_votes)


def _refuse_if_changed(rounds: Sequence[Round], seen: str) -> None:
    if seen != rounds_fingerprint(rounds):
        raise RefusedError(
            _("The rounds were changed after you opened this page. Here they are as they stand.")
        )


@contextmanager
def _editing(plan: Plan) -> Iterator[dict[str, Round]]:
    """Locks the plan and gives its rounds by id, then stores them as they are left."""
    with transaction.atomic():
        _lock(plan)
        rounds = rounds_by_id(plan)
        yield rounds
        plan.rounds = [{"id": key, **fields_of(round_)} for key, round_ in rounds.items()]
        plan.save(update_fields=["rounds"])


def _lock(plan: Plan) -> None:
    plan.refresh_from_db(from_queryset=Plan.objects.select_for_update())
