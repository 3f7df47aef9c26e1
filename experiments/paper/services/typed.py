"""Games that the teacher types, corrects or decides."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.classes.services.classes import refuse_if_simulated
from experiments.errors import RefusedError
from experiments.live import bus
from experiments.models import Lesson, Match, Round
from experiments.paper.likeness import content
from experiments.paper.selectors.entries import entries, paper_games
from experiments.paper.services.storing import correct, lock, store, unsaved_game
from nimclass.records import Record


@transaction.atomic
def save_typed(lesson: Lesson, games: Sequence[tuple[Round, Record]]) -> tuple[int, int]:
    """Stores all the rows or none. A row that was saved before corrects its game, if it differs.

    Returns how many games were added, and how many corrected.
    """
    lock(lesson)
    refuse_if_simulated(lesson.school_class)
    rows = {record.id: (round_, record) for round_, record in games}
    known = entries(paper_games(lesson).filter(uid__in=rows))
    for match, stored in known:
        # The row was typed before somebody checked or corrected its game.
        if match.confirmed and content(stored) != content(rows[match.uid][1]):
            message = _("The game %(pair)s was saved, and has been checked since. Clear its row.")
            raise RefusedError(message % {"pair": match})
    corrected = sum(correct(entry, *rows.pop(entry.match.uid)) for entry in known)
    store(lesson, [unsaved_game(*row, source=Match.Source.PAPER) for row in rows.values()])
    return len(rows), corrected


@transaction.atomic
def decide_game(match: Match, round_: Round, record: Record) -> bool:
    """Takes the teacher's word for a game, which ends any dispute. True if the game changed."""
    lock(round_.lesson)
    (entry,) = entries(Match.objects.filter(pk=match.pk))
    changed = correct(entry, round_, record)
    match.versions.update(disputed=False)
    Match.objects.filter(pk=match.pk).update(confirmed=True)
    bus.lesson_changed(round_.lesson_id)
    return changed
