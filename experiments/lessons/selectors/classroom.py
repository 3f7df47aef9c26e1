"""A lesson as it stands this moment, for the teacher's page and the projector. No theory."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.functional import cached_property

from experiments.lessons.selectors.agenda import Item, lesson_agenda
from experiments.lessons.selectors.progress import Progress, progress_of
from experiments.lessons.selectors.slides import Place, places_of
from experiments.models import Attendance, Lesson, Match, Prediction, Step
from experiments.models.matches import BETWEEN_PUPILS
from experiments.play.selectors.challenges import ChallengeResult, challenge_result
from nimclass.rules import Seat

STUCK_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class LiveBoard:
    match: Match
    first_offline: bool
    second_offline: bool

    @property
    def stuck(self) -> bool:
        return self.match.in_play and timezone.now() - self.match.changed_at > STUCK_AFTER


@dataclass
class Classroom:
    """Each part is read when a template first asks for it."""

    lesson: Lesson

    @cached_property
    def agenda(self) -> list[Item]:
        return lesson_agenda(self.lesson)

    @cached_property
    def _places(self) -> tuple[Place, Place | None]:
        return places_of(self.agenda, self.lesson)

    @property
    def place(self) -> Place:
        return self._places[0]

    @property
    def now(self) -> Item:
        return self.place.item

    @property
    def next(self) -> Place | None:
        return self._places[1]

    @cached_property
    def attendances(self) -> list[Attendance]:
        """In the order of the class list."""
        return list(
            self.lesson.attendances.select_related("pupil", "host__pupil").order_by("pupil")
        )

    @cached_property
    def present(self) -> list[Attendance]:
        return [attendance for attendance in self.attendances if attendance.is_claimed]

    @cached_property
    def challenge(self) -> tuple[ChallengeResult, int]:
        """The current challenge, and how many can have beaten it: those who tried, or still may."""
        assert self.lesson.round
        result = challenge_result(self.lesson.round)
        return result, len(result.who | {each.pupil_id for each in self.present if not each.hints})

    @cached_property
    def boards(self) -> list[LiveBoard]:
        on_screens = {each.match_id for each in self.attendances if each.match_id}
        offline = {each.pupil_id for each in self.attendances if not (each.host or each).is_online}
        matches = Match.objects.filter(pk__in=on_screens).select_related("first", "second")
        matches = matches.prefetch_related("round")
        # By their players, so that a pair's board stays in its place from game to game.
        return [
            LiveBoard(match, match.first_id in offline, match.second_id in offline)
            for match in sorted(matches, key=lambda match: min(match.pupil_ids))
        ]

    @cached_property
    def progress(self) -> Progress | None:
        """None unless the current round is played on screens."""
        round_ = self.lesson.round
        if round_ is None or round_.is_off_screen:
            return None
        return progress_of(round_, {attendance.pupil_id for attendance in self.present})

    @cached_property
    def tally(self) -> dict[str, int]:
        """The current round's games. The first three numbers count those between two pupils."""
        won = ~Q(winner="")
        return Match.objects.filter(round=self.lesson.round_id or 0, excluded=False).aggregate(
            first_won=Count("pk", filter=BETWEEN_PUPILS & Q(winner=Seat.FIRST)),
            second_won=Count("pk", filter=BETWEEN_PUPILS & Q(winner=Seat.SECOND)),
            finished=Count("pk", filter=BETWEEN_PUPILS & won),
            with_computer=Count("pk", filter=~BETWEEN_PUPILS & won),
            playing=Count("pk", filter=Q(status=Match.Status.PLAYING)),
            unfinished=Count("pk", filter=Q(status=Match.Status.UNFINISHED)),
        )

    @cached_property
    def voted(self) -> set[int]:
        """The ids of the pupils who have voted on the current round."""
        again = self.lesson.step == Step.REVOTE
        votes = Prediction.objects.filter(round=self.lesson.round_id or 0, again=again)
        return set(votes.values_list("pupil", flat=True))

    @property
    def voters(self) -> set[int]:
        """Those who are here, and those who voted and have left since."""
        return self.voted | {attendance.pupil_id for attendance in self.present}
