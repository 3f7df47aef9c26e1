"""What a pupil's page should show."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zlib import crc32

from django.utils.functional import cached_property

from experiments.models import Attendance, Match, Round, Step
from experiments.models.lessons import VOTE_STEPS
from experiments.models.matches import played_by
from experiments.play.selectors.boards import board_of
from experiments.play.selectors.devices import Ballot, Challenger, Devices, guest_of
from experiments.play.selectors.tables import PARTNER_GRACE, running_round, series_of, time_away
from experiments.play.selectors.votes import vote_is_open
from experiments.play.solving import hint_fields
from nimclass.records import Stage
from nimclass.rules import Heaps
from nimclass.solver import first_wins

EYES_UP = (Step.LOOK, Step.EXPLAIN)
QUICK_TO_DRAW = (Step.JOIN, *VOTE_STEPS, Step.PLAY, Step.CONJECTURE, *EYES_UP)


@dataclass
class Screen:
    """One device's screen. The board is drawn from `to_json`, the rest by play/_screen.html."""

    attendance: Attendance
    devices: Devices

    @classmethod
    def of(cls, attendance: Attendance) -> "Screen":
        return cls(attendance, Devices([attendance]))

    @cached_property
    def round(self) -> Round | None:
        return running_round(self.attendance)

    @cached_property
    def match(self) -> Match | None:
        return self.devices.match(self.attendance)

    @cached_property
    def guest(self) -> Attendance | None:
        return guest_of(self.attendance)

    @cached_property
    def ballots(self) -> list[Ballot]:
        is_voting = self.attendance.lesson.step in VOTE_STEPS
        return self.devices.ballots(self.attendance) if is_voting else []

    @cached_property
    def challenger(self) -> Challenger | None:
        return None if self.paused else self.devices.challenger(self.attendance)

    @property
    def is_quick_to_draw(self) -> bool:
        """Whether the HTML judges no game, so that it can be drawn along with other screens."""
        return self.attendance.lesson.step in QUICK_TO_DRAW and not self.lost_challenge

    @property
    def vote_is_open(self) -> bool:
        return vote_is_open(self.attendance.lesson)

    @property
    def paused(self) -> bool:
        return self.round is not None and self.round.state == Round.State.PAUSED

    @property
    def waiting(self) -> bool:
        in_pairs = self.round is not None and self.round.kind != Round.Kind.CHALLENGE
        return in_pairs and self.match is None

    @property
    def eyes_up(self) -> bool:
        lesson = self.attendance.lesson
        return lesson.step in EYES_UP and not lesson.closed

    @property
    def lost_challenge(self) -> Match | None:
        """The challenge that has just been lost, once its mistake may be shown."""
        match = self.match
        is_lost = match and match.challenge and match.winner == match.computer
        return match if match and is_lost and match.round.stage == Stage.AFTER else None

    @property
    def first_seat_wins(self) -> bool | None:
        """Whether to go first in the challenge on offer. None for a pupil without hints."""
        if self.round is None or self.challenger is None or not self.challenger.attendance.hints:
            return None
        rules = self.round.card.rules
        return first_wins(rules, rules.position(self.challenger.climb.start))

    @property
    def lost_connection(self) -> bool:
        """Whether the pupil's last game was stopped because a player was offline."""
        pupil = self.attendance.pupil_id
        last = Match.objects.filter(played_by(pupil), round=self.round).last()
        return last is not None and last.stop == Match.Stop.OFFLINE

    @property
    def series_on_table(self) -> list[Heaps]:
        """Each game's start, for a round with matches in which the start changes."""
        round_ = self.attendance.lesson.round
        if round_ is None or not round_.new_start_each_game:
            return []
        return series_of(round_, pair=0, games=round_.games_per_pair)

    @cached_property
    def key(self) -> str:
        """Changes whenever the page around the board does."""
        attendance, lesson = self.attendance, self.attendance.lesson
        round_ = lesson.round
        shown = (
            (lesson.step, lesson.reveal, lesson.closed, lesson.aliases, lesson.no_phones),
            lesson.is_at_questions and (lesson.is_asking or lesson.slide),
            round_ and (round_.pk, round_.card_json, round_.state),
            (str(attendance), str(self.guest)),
            [(ballot.choice, self.vote_is_open) for ballot in self.ballots],
            self.match and self.match.source,
            self.challenger and (*self.challenger, self.first_seat_wins, attendance.match_id),
        )
        return str(crc32(repr(shown).encode()))

    def to_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "waiting": self.waiting,
            "paused": self.paused,
            "challenge": self.challenger is not None,
            "match": _match_json(self, self.match) if self.match else None,
        }


def screens_for(attendances: Collection[Attendance]) -> dict[str, Screen]:
    """By the device's token. They share their queries."""
    devices = Devices(attendances)
    return {attendance.token: Screen(attendance, devices) for attendance in attendances}


def _match_json(screen: Screen, match: Match) -> dict[str, Any]:
    attendance = screen.attendance
    is_shared = match.source == Match.Source.SHARED
    waits_for_partner = match.in_play and not is_shared and not match.computer
    away = time_away(screen.devices.partner(attendance)) if waits_for_partner else timedelta()
    return {
        "board": board_of(match) | hint_fields(match),
        "seats": match.seats_of(attendance),
        "shared": is_shared,
        # The computer has no name here: the page words it.
        "names": {"first": str(match.first or ""), "second": str(match.second or "")},
        "level": match.computer_level,
        "dice": match.dice,
        "challenge": match.challenge,
        "in_pairs": match.round.kind != Round.Kind.CHALLENGE,
        "number": match.game_number,
        "of": match.round.games_per_pair,
        "undone": is_shared and match.was_just_undone(),
        "partner_away": away > PARTNER_GRACE,
    }
