"""Making, editing and importing a teacher's own sets."""

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from experiments.games.selectors import cards_for
from experiments.games.services import import_games
from experiments.models import Game, SavedSet
from experiments.web.editor import Json, ListEditor, with_ids
from nimclass.problems import ProblemSet, set_to_json
from nimclass.problems.documents import MOST_PROBLEMS


class SetEditor(ListEditor[SavedSet]):
    list_key, max_items = "problems", MOST_PROBLEMS
    refusals = {
        "too_many": _("A set holds at most %(most)d problems."),
        "removed": _(
            "This problem was removed after you opened this page. Save again to add it at the end."
        ),
        "not_moved": _("This problem has been removed."),
        "not_removed": _(
            "This problem was changed after you opened this page, so it is not removed."
        ),
    }

    def load(self) -> Json:
        return dict(self.row.set_json)

    def store(self, changes: Json) -> None:
        SavedSet.objects.filter(pk=self.row.pk).update(set_json=self.load() | changes)


def create_set(teacher: User, problem_set: ProblemSet) -> SavedSet:
    document = set_to_json(problem_set)
    seeded = ({"seed": str(n)} | each for n, each in enumerate(document["problems"], start=1))
    return teacher.sets.create(set_json=document | {"problems": with_ids(seeded)})


def import_set(teacher: User, problem_set: ProblemSet) -> tuple[SavedSet, list[Game]]:
    """The stored set, and the games that were added because the teacher had none with their rules.

    The same set imported again is found, not stored twice.
    """
    known = {card.rules for card in cards_for(teacher).values()}
    cards = {problem.card.rules: problem.card for problem in reversed(problem_set.problems)}
    games = import_games(teacher, [card for card in cards.values() if card.rules not in known])
    same = (saved for saved in teacher.sets.all() if problem_set.is_same_as(saved.problem_set))
    return next(same, None) or create_set(teacher, problem_set), games
