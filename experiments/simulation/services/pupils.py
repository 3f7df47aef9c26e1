"""Simulated pupils, who join, vote and play through the same services as real ones."""

from datetime import timedelta
from random import Random

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from experiments.classes.services.classes import delete_class
from experiments.conjectures.services import save_conjecture
from experiments.joining.services import join
from experiments.models import Attendance, Lesson, Match, Prediction, Round, Step
from experiments.plans.services import lesson_by_plan
from experiments.play.selectors.devices import Devices
from experiments.play.services import computer
from experiments.play.services.challenges import take_challenge
from experiments.play.services.moves import MoveRequest, Result, computers_move, play_moves
from experiments.play.services.pairing import next_game
from experiments.play.services.votes import vote
from nimclass.plans import MODEL_CLASSES, LessonPlan, ModelClass, ModelPupil
from nimclass.plans.simulation import simulated_names
from nimclass.records import Stage
from nimclass.solver import solver_for
from nimclass.solver.conjectures import sample_positions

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
    players = _Players(round_)
    if lesson.step == Step.VOTE:
        players.vote()
    elif lesson.step == Step.CONJECTURE:
        players.guess_the_rule()
    elif lesson.step == Step.PLAY and not round_.matches.exclude(winner="").exists():
        if round_.kind == Round.Kind.CHALLENGE:
            players.take_challenge()
        else:
            players.play_in_pairs()


class _Players:
    """The simulated class in one round."""

    def __init__(self, round_: Round) -> None:
        self.round = round_
        self.rules, self.stage = round_.card.rules, Stage(round_.stage or Stage.BEFORE)
        self.model = MODEL_CLASSES[round_.lesson.school_class.model_class]
        self.pupils = {pupil.pupil_id: pupil for pupil in self._present()}

    def vote(self) -> None:
        start = self.round.card.start
        for pupil in self.pupils.values():
            seen = self._mind(pupil).seen_winner(self.rules, start, self.stage, dice)
            vote(pupil, str(seen or dice.choice(Prediction.Choice.values)))

    def guess_the_rule(self) -> None:
        """Each marks the losing positions that are within their sight."""
        solver = solver_for(self.rules)
        losing = [at for at in sample_positions(self.round.card).positions if not solver.wins(at)]
        for pupil in self.pupils.values():
            noticed = losing[: self._mind(pupil).sight]
            if noticed:
                text = _("You lose if it is your turn at %(positions)s.") % {
                    "positions": ", ".join(map(str, noticed))
                }
            else:
                text = dice.choice([_("Whoever starts, wins."), _("There is no rule: it is luck.")])
            save_conjecture(self.round, pupil.pupil, text, noticed)

    def play_in_pairs(self) -> None:
        self._play()
        for _game in range(self.round.games_per_pair - 1):
            at_each_table = {pupil.match_id: pupil for pupil in self._present().exclude(match=None)}
            for pupil in at_each_table.values():
                next_game(pupil)
            self._play()
        # A few start another game, so that there are live boards, and then unfinished games.
        pupils = list(self._present())
        for pupil in dice.sample(pupils, min(EARLY_FINISHERS, len(pupils))):
            next_game(pupil)
        self._move_once()

    def take_challenge(self) -> None:
        for _try in range(self.round.games_per_pair):
            for pupil in self._present():
                if challenger := Devices([pupil]).challenger(pupil):
                    start = self.rules.position(challenger.climb.start)
                    seat = self._mind(pupil).seat(self.rules, start, self.stage, dice)
                    take_challenge(pupil, seat)
            self._play()

    def _present(self) -> QuerySet[Attendance]:
        return self.round.lesson.attendances.exclude(token="")

    def _mind(self, pupil: Attendance) -> ModelPupil:
        return self.model.pupil(pupil.number)

    def _play(self) -> None:
        """Plays every open game to its end. The boards move together."""
        while self._move_once():
            pass

    def _move_once(self) -> bool:
        """Makes a move on each open board, and says whether there was any."""
        in_play = self.round.matches.filter(status=Match.Status.PLAYING)
        requests = [
            self._request(match, pupil)
            for match in in_play
            if (pupil := self.pupils.get(match.pupil_id_at(match.turn) or 0))
        ]
        requests += [computers_move(match) for match in in_play if computer.owes_move(match)]
        return any(outcome.result is Result.SAVED for outcome in play_moves(requests))

    def _request(self, match: Match, pupil: Attendance) -> MoveRequest:
        roll = MoveRequest(pupil, match.pk, match.version, None)
        if match.dice:
            return roll
        after = self._mind(pupil).move(self.rules, match.state.position, self.stage, dice)
        return roll._replace(
            heaps=list(match.state.move_to(after).heaps), operation=after.operation
        )
