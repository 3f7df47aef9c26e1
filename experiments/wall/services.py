"""What is entered on the wall: wins, a show of hands, and the wish for one more round."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from experiments.classes.services.classes import refuse_if_simulated
from experiments.errors import RefusedError
from experiments.lessons.selectors.agenda import quick_round_like
from experiments.lessons.services import lessons, steps
from experiments.live import bus
from experiments.models import Lesson, Match, Round, Step
from experiments.models.locking import lock_lesson
from experiments.play.services.moves import log_games
from nimclass.rules import Heaps, Seat

QUICK_GAMES = 4


@transaction.atomic
def count_win(round_: Round, start: Heaps, winner: Seat) -> None:
    """Stores a game of an unnamed pair, with its start and winner and no moves."""
    lock_lesson(round_.lesson)
    refuse_if_simulated(round_.lesson.school_class)
    if start not in round_.starts or round_.kind == Round.Kind.CHALLENGE:
        raise RefusedError(_("The round has changed, so this win was not counted. Try again."))
    dice = round_.kind == Round.Kind.DICE
    match = Match(round=round_, source=Match.Source.WALL, start=list(start), dice=dice)
    log_games([(match, [round_.card.rules.position(start)], winner)])


@transaction.atomic
def take_back_win(round_: Round, match_id: int, for_good: bool) -> None:
    """Deletes the game, or else only leaves it out of the results."""
    game = round_.wall_games.filter(pk=match_id)
    if for_good:
        game.delete()
    else:
        game.update(excluded=True)
    bus.lesson_changed(round_.lesson_id)


@transaction.atomic
def set_hands(round_: Round, hands: Mapping[str, int | None]) -> None:
    raised = {choice: count for choice, count in hands.items() if count}
    Round.objects.filter(pk=round_.pk).update(hands=raised)
    bus.lesson_changed(round_.lesson_id)


def play_one_more_round(lesson: Lesson) -> None:
    """At Look, starts a short copy of the quick games. Next then leads back to Look."""
    if lesson.round and (model := quick_round_like(lesson.round)):
        lessons.solve_ahead([model])
    with transaction.atomic():
        lock_lesson(lesson)
        model = quick_round_like(lesson.round) if lesson.round else None
        if lesson.step != Step.LOOK or model is None or lesson.round is None:
            return
        extra = lessons.add_round(
            lesson,
            model.card,
            model.starts,
            model.stage,
            model.computer_level,
            games_per_pair=QUICK_GAMES,
            new_start_each_game=len(model.starts) > 1,
            on_table=model.on_table,
            extra=True,
        )
        # Not last of its run: Look, Guess and Explain are about that one, and must stay so.
        lessons.move_round(extra, lesson.round.number - extra.number)
        extra.refresh_from_db()
        steps.go_to(lesson, Step.PLAY, extra)
