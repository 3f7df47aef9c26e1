"""What is on pupils' devices. A whole school may ask at once, so each kind of fact is one query."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, prefetch_related_objects
from django.utils.functional import cached_property

from experiments.models import Attendance, Match, Prediction, Pupil, Round, Step
from experiments.play.selectors.challenges import Climb, climb_of, ladder_from, rounds_of
from experiments.play.selectors.tables import running_round
from nimclass.records import Stage


class Ballot(NamedTuple):
    attendance: Attendance
    choice: str


class Challenger(NamedTuple):
    attendance: Attendance
    climb: Climb


class Devices:
    """Answers about any of these attendances, which are those of the devices' first pupils."""

    def __init__(self, attendances: Collection[Attendance]) -> None:
        self._attendances = attendances

    def match(self, attendance: Attendance) -> Match | None:
        """The game on the device, if it belongs to the running round."""
        round_ = running_round(attendance)
        if round_ is None or attendance.match_id is None:
            return None
        match = self._matches.get(attendance.match_id)
        if match is None or match.round_id != round_.pk:
            return None
        match.round = round_
        return match

    def partner(self, attendance: Attendance) -> Attendance | None:
        """The other pupil, if they still have this device's match on their own."""
        players = self._players.get(attendance.match_id, ())
        return next((each for each in players if each != attendance), None)

    def ballots(self, attendance: Attendance) -> list[Ballot]:
        """A ballot for each pupil at the device, on the lesson's present round."""
        round_id, again = attendance.lesson.round_id, attendance.lesson.step == Step.REVOTE
        return [
            Ballot(each, self._votes.get((round_id, again, each.pupil_id), ""))
            for each in attendances_at(attendance)
        ]

    def challenger(self, attendance: Attendance) -> Challenger | None:
        """Who at the device may take the challenge now. Two take turns."""
        if not self._may_climb(attendance) or not (ladder := self._ladders[attendance.lesson_id]):
            return None
        last = self.match(attendance)
        just_played = last.pupil_ids if last and last.challenge else []
        games = self._ladder_games
        return min(
            (
                Challenger(each, climb_of(each, ladder, games))
                for each in attendances_at(attendance)
            ),
            key=lambda each: (each.attendance.pupil_id in just_played, each.climb.tries),
        )

    def _may_climb(self, attendance: Attendance) -> bool:
        round_, last = running_round(attendance), self.match(attendance)
        if round_ is None or (last and last.in_play):
            return False
        has_finished = last and (
            last.challenge or (last.winner and last.game_number >= round_.games_per_pair)
        )
        return bool(has_finished) or round_.kind == Round.Kind.CHALLENGE

    @cached_property
    def _matches(self) -> dict[int, Match]:
        return Match.objects.select_related("first", "second").in_bulk(self._match_ids)

    @cached_property
    def _match_ids(self) -> set[int]:
        return {each.match_id for each in self._attendances if each.match_id}

    @cached_property
    def _players(self) -> dict[int | None, list[Attendance]]:
        """By the match's id."""
        players: dict[int | None, list[Attendance]] = {}
        for each in Attendance.objects.filter(match__in=self._match_ids, host=None):
            players.setdefault(each.match_id, []).append(each)
        return players

    @cached_property
    def _votes(self) -> dict[tuple[int | None, bool, int], str]:
        rounds = {each.lesson.round_id for each in self._attendances}
        cast = Prediction.objects.filter(
            round__in=rounds, pupil__in=self._pupil_ids(self._attendances)
        )
        return {(vote.round_id, vote.again, vote.pupil_id): vote.choice for vote in cast}

    @cached_property
    def _climbers(self) -> list[Attendance]:
        return [each for each in self._attendances if self._may_climb(each)]

    @cached_property
    def _ladders(self) -> dict[int, Round | None]:
        """By the lesson's id."""
        rounds = {each.lesson_id: running_round(each) for each in self._climbers}
        spread = [each.lesson for each in rounds.values() if each and each.stage == Stage.AFTER]
        prefetch_related_objects(spread, "rounds")
        return {lesson_id: each and ladder_from(each) for lesson_id, each in rounds.items()}

    @cached_property
    def _ladder_games(self) -> list[Match]:
        rounds = [each for ladder in self._ladders.values() if ladder for each in rounds_of(ladder)]
        pupils = self._pupil_ids(self._climbers)
        games = Match.objects.filter(round__in=rounds, challenge=True, excluded=False)
        return list(games.filter(Q(first__in=pupils) | Q(second__in=pupils)))

    def _pupil_ids(self, devices: Collection[Attendance]) -> list[int]:
        return [each.pupil_id for device in devices for each in attendances_at(device)]


def guest_of(attendance: Attendance) -> Attendance | None:
    return getattr(attendance, "guest", None)


def attendances_at(attendance: Attendance) -> list[Attendance]:
    """Those of the one or two pupils who use this device."""
    return list(filter(None, (attendance, guest_of(attendance))))


def partner_of(attendance: Attendance) -> Attendance | None:
    return Devices([attendance]).partner(attendance)


def pupils_at(attendance: Attendance) -> list[Pupil]:
    return [each.pupil for each in attendances_at(attendance)]
