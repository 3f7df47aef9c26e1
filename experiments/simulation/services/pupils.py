"""Simulated pupils, who join, vote and play in a stored lesson."""

from datetime import timedelta
from itertools import zip_longest
from random import Random

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from experiments.classes.services.classes import delete_class
from experiments.conjectures.services import save_conjecture
from experiments.joining.services import join
from experiments.models import Attendance, Lesson, Match, Prediction, Round, Step
from experiments.models.lessons import VOTE_STEPS
from experiments.models.locking import lock_lesson
from experiments.plans.services import lesson_by_plan
from experiments.play.services.moves import log_games
from experiments.play.services.pairing import next_game
from experiments.play.services.votes import vote
from nimclass.plans import MODEL_CLASSES, LessonPlan, ModelClass
from nimclass.plans.simulation import Named, play_round, simulated_names
from nimclass.records import Record
from nimclass.rules import Seat
from nimclass.solver import Player, solver_for
from nimclass.solver.conjectures import sample_positions

Players = dict[Attendance, Player]

# Simulated pupils have no device to say that they are still there.
NEVER_OFFLINE = timedelta(days=36_500)
EARLY_FINISHERS = 4

dice = Random()


def simulated_lesson(
    teacher: User, purpose: str, class_name: str, plan: LessonPlan, model: ModelClass
) -> Lesson:
    """A lesson by the plan in a new simulated class, which replaces the last of this purpose."""
    for earlier in teacher.classes.filter(purpose=purpose):
        delete_class(earlier)
    school_class = teacher.classes.create(
        name=class_name, simulated=True, purpose=purpose, model_class=model.key
    )
    return lesson_by_plan(school_class, plan)


def seat_pupils(lesson: Lesson, count: int) -> None:
    for name in simulated_names(count):
        join(lesson, name)
    lesson.attendances.update(online_until=timezone.now() + NEVER_OFFLINE)


def take_part(lesson: Lesson) -> None:
    """Everyone does what the lesson's current step asks. Without phones, the teacher enters it."""
    round_ = lesson.round
    if round_ is None or lesson.no_phones:
        return
    round_.lesson = lesson
    model, stage = MODEL_CLASSES[lesson.school_class.model_class], round_.planned.stage
    present = lesson.attendances.exclude(token="")
    players = {pupil: model.pupil(pupil.number).at(stage) for pupil in present}
    if lesson.step in VOTE_STEPS:
        card = (round_ if lesson.step == Step.VOTE else round_.voted_round).card
        for pupil, player in players.items():
            seen = player.seen_winner(card.rules, card.start, dice)
            vote(pupil, str(seen or dice.choice(Prediction.Choice.values)))
    elif lesson.step == Step.CONJECTURE:
        _guess_the_rule(round_, players)
    elif lesson.step == Step.PLAY and not round_.matches.exclude(winner="").exists():
        _play(round_, players)
        # A few start another game, so that there are live boards, and then unfinished games.
        for pupil in dice.sample(list(players), min(EARLY_FINISHERS, len(players))):
            next_game(pupil)


def _guess_the_rule(round_: Round, players: Players) -> None:
    """Each marks the losing positions that are within their sight."""
    solver = solver_for(round_.card.rules)
    losing = [at for at in sample_positions(round_.card).positions if not solver.wins(at)]
    for pupil, player in players.items():
        noticed = [at for moves, at in enumerate(losing, 1) if player.skill and player.sees(moves)]
        if noticed:
            text = _("You lose if it is your turn at %(positions)s.") % {
                "positions": ", ".join(map(str, noticed))
            }
        else:
            text = dice.choice([_("Whoever starts, wins."), _("There is no rule: it is luck.")])
        save_conjecture(round_, pupil.pupil, text, noticed)


def _play(round_: Round, players: Players) -> None:
    """Stores the round's games. The first of each pair is played on the board that it was given."""
    named = {each.pupil_id: Named(str(each.pupil_id), player) for each, player in players.items()}
    untouched = round_.matches.filter(status=Match.Status.PLAYING, ply=0, challenge=False)
    boards = list(untouched.order_by("pair_number"))
    seated = [named.get(board.pupil_id_at(seat) or 0) for board in boards for seat in Seat]
    if round_.kind == Round.Kind.CHALLENGE:
        seated = list(named.values())
    games = list(play_round(round_.planned, seated, dice))
    with transaction.atomic():
        lock_lesson(round_.lesson)
        # The teacher may have gone on, or back, while they played.
        if round_.lesson.round == round_ and untouched.count() == len(boards):
            log_games(
                (_match_of(round_, game, board), game.positions, game.winner)
                for game, board in zip_longest(games, boards)
            )


def _match_of(round_: Round, game: Record, board: Match | None) -> Match:
    first, second = (None if seat is game.computer else int(game.player(seat)) for seat in Seat)
    start = next(s for s in round_.starts if game.card.rules.position(s) == game.positions[0])
    if board and tuple(board.start) == start:
        return board
    return Match(
        round=round_,
        first_id=first,
        second_id=second,
        start=list(start),
        computer_level=game.level,
        dice=game.dice,
        challenge=game.challenge,
        simulated=True,
    )
