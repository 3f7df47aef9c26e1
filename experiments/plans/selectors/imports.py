"""What importing a plan would add to a teacher's plans and games."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.contrib.auth.models import User

from experiments.games.selectors import LONGEST_STEM, cards_for, free_name, same_game_among
from experiments.models import Plan
from experiments.plans.selectors.plans import stored_plan
from nimclass.plans import LessonPlan
from nimclass.problems.documents import MAX_TITLE_LENGTH, tidy_text
from nimclass.rules import Card


class ImportPreview(NamedTuple):
    games: list[Card]  # one for each round
    new_games: list[Card]
    duplicate: Plan | None  # the teacher's plan that is this one already
    title: str  # with a number, if another plan has the file's

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for game in self.games for warning in game.warnings))


def preview_import(teacher: User, plan: LessonPlan, games: Sequence[Card]) -> ImportPreview:
    """`games` has the game of each round. Those that differ only in their start are one."""
    usual: dict[object, Card] = {}
    games = [usual.setdefault((game.rules, game.title, game.ignored_keys), game) for game in games]
    known = cards_for(teacher).values()
    new_games = [game for game in usual.values() if same_game_among(known, game) is None]
    own = list(teacher.plans.all())
    alike = re.compile(rf"{re.escape(plan.title)}|{re.escape(plan.title[:LONGEST_STEM])} \(\d+\)")
    namesakes = (each for each in own if alike.fullmatch(" ".join(each.title.split())))
    same = next((each for each in namesakes if _content(stored_plan(each)) == _content(plan)), None)
    title = free_name(plan.title, map(str, own), MAX_TITLE_LENGTH)
    return ImportPreview(games, new_games, same, title)


def _content(plan: LessonPlan) -> object:
    """All but the names of the plan and its games, to which an import may add a number."""
    rounds = [replace(r, card=Card(r.rules, ()), notes=r.shown_notes) for r in plan.rounds]
    return tidy_text(plan.summary), rounds, plan.exit_set
