import secrets
from collections.abc import Sequence

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from experiments.models.attendance import Attendance
from experiments.models.classes import Pupil
from experiments.models.lessons import Lesson, Round
from nimclass.rules import GameState, Heaps, Seat
from nimclass.rules.position import format_heaps

SEATS = [(seat.value, seat.value) for seat in Seat]
# Games that were entered whole, and so may be corrected.
PAPER_SOURCES = ("paper", "file", "home")
# Filters of matches.
UNNAMED_PAIR = Q(first=None, second=None, computer_seat="")
BETWEEN_PUPILS = Q(first__isnull=False, second__isnull=False) | UNNAMED_PAIR
# Games counted on the wall. One with no pair's number was set aside by the teacher, for good.
BY_HANDS = Q(source="wall", pair_number__gt=0)
# The games whose winners the results count.
FINISHED_BY_PUPILS = BETWEEN_PUPILS & Q(status="finished", dice=False, hints=False, excluded=False)
# Matches in which a named pupil may have chosen a move.
WITH_NAMED_MOVES = Q(ply__gt=0, dice=False) & ~Q(first=None, second=None)


def played_by(pupil: Pupil | int) -> Q:
    return Q(first=pupil) | Q(second=pupil)


def new_uid() -> str:
    # The letter keeps a spreadsheet from reading the id as a number.
    return "g" + secrets.token_hex(8)


class Match(models.Model):
    """One game between two players. One empty seat is the computer's; two, an unnamed pair's."""

    class Source(models.TextChoices):
        LIVE = "live", _("On two devices")
        SHARED = "shared", _("On one device")
        PAPER = "paper", _("On the table")
        FILE = "file", _("From a file")
        HOME = "home", _("From home")
        WALL = "wall", _("Counted on the projector")
        BOARD = "board", _("On the projector's board")

    class Status(models.TextChoices):
        PLAYING = "playing", pgettext_lazy("match", "In play")
        FINISHED = "finished", pgettext_lazy("match", "Finished")
        UNFINISHED = "unfinished", pgettext_lazy("match", "Unfinished")

    class Stop(models.TextChoices):
        """Why a live game was left unfinished."""

        GAVE_UP = "gave_up"
        LEFT = "left"
        OFFLINE = "offline"
        TEACHER = "teacher"

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # The `id` column of a records file.
    uid = models.CharField(max_length=120, default=new_uid, db_index=True)
    source = models.CharField(max_length=6, choices=Source, default=Source.LIVE)
    first = models.ForeignKey(Pupil, models.CASCADE, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Pupil, models.CASCADE, null=True, blank=True, related_name="+")
    computer_level = models.CharField(max_length=20, blank=True)
    # Set only where the computer played somebody with no name, so that both seats are empty.
    computer_seat = models.CharField(max_length=6, choices=SEATS, blank=True)
    # Who typed the game in, or whose device it was played on.
    entered_by = models.ForeignKey(Pupil, models.SET_NULL, null=True, blank=True, related_name="+")
    # The other player has entered this game too, or the teacher has checked it.
    confirmed = models.BooleanField(default=False)
    upload = models.ForeignKey(
        "Upload", models.SET_NULL, null=True, blank=True, related_name="matches"
    )
    # Counts the pairs of the round, from 0. It decides which starts they are dealt.
    pair_number = models.PositiveIntegerField(default=0)
    # Counts the games of this pair, from 1. A game that is played again keeps its number.
    game_number = models.PositiveSmallIntegerField(default=1)
    start = models.JSONField()
    # In a game with a roll, it fixes the roll of every move. No page may learn it.
    seed = models.CharField(max_length=32, blank=True)

    # Where the moves have led, kept here so that checking a move reads one row. Heaps stay in the
    # order in which they lie on the board, an emptied one as 0.
    heaps = models.JSONField()
    previous_heaps = models.JSONField(default=list, blank=True)
    # The last operations, in a game that forbids repeating one; or the last move's roll.
    operations = models.JSONField(default=list, blank=True)
    ply = models.PositiveIntegerField(default=0)
    # Grows with every change, an undo included.
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    winner = models.CharField(max_length=6, choices=SEATS, blank=True)
    quitter = models.CharField(max_length=6, choices=SEATS, blank=True)
    stop = models.CharField(max_length=7, choices=Stop, blank=True)

    hints = models.BooleanField(default=False)
    dice = models.BooleanField(default=False)
    challenge = models.BooleanField(default=False)
    excluded = models.BooleanField(default=False)
    # The other columns of its file, as [heading, cell] pairs.
    own_cells = models.JSONField(default=list, blank=True)
    simulated = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"{self.first_name} – {self.second_name}"

    @property
    def first_name(self) -> str:
        return str(self.first or self._nameless(Seat.FIRST, gettext("First player")))

    @property
    def second_name(self) -> str:
        return str(self.second or self._nameless(Seat.SECOND, gettext("Second player")))

    def _nameless(self, seat: Seat, seat_name: str) -> str:
        return gettext("Computer") if self.computer is seat else seat_name

    @property
    def turn(self) -> Seat:
        return Seat.to_move(self.ply)

    @property
    def in_play(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_from_paper(self) -> bool:
        return self.source in PAPER_SOURCES

    @property
    def computer(self) -> Seat | None:
        if self.computer_seat:
            return Seat(self.computer_seat)
        return self.seat_of(None) if self.pupil_ids else None

    @property
    def state(self) -> GameState:
        rules, heaps = self.round.card.rules, self.heaps
        if self.ply:
            state = GameState.resume(rules, self.previous_heaps, heaps, self.operations, self.turn)
        else:
            state = GameState.start(rules, heaps)
        return state.rolled(self.seed, self.ply, self.computer if self.challenge else None)

    @property
    def shown_heaps(self) -> Heaps:
        return self.round.card.rules.laid_out(self.heaps)

    def history(self) -> list[GameState]:
        """The state at the start, and after each move of the log that stands."""
        moves = [move for move in self.moves.all() if not move.retracted]
        boards = [self.start, *(move.heaps for move in moves)]
        return GameState.history(self.round.card.rules, boards, [move.operation for move in moves])

    def stand_at(self, state: GameState, previous_heaps: Sequence[int]) -> None:
        self.previous_heaps, self.heaps = list(previous_heaps), list(state.heaps)
        self.operations = list(state.position.operations)

    def seat_of(self, pupil_id: int | None) -> Seat | None:
        if self.first_id == pupil_id:
            return Seat.FIRST
        return Seat.SECOND if self.second_id == pupil_id else None

    def pupil_id_at(self, seat: Seat) -> int | None:
        return self.first_id if seat is Seat.FIRST else self.second_id

    @property
    def pupil_ids(self) -> list[int]:
        return [pupil_id for pupil_id in (self.first_id, self.second_id) if pupil_id]

    @property
    def watcher_ids(self) -> list[int]:
        """The pupils on whose devices the game is shown."""
        return sorted({*self.pupil_ids, self.entered_by_id or 0} - {0})

    def was_just_undone(self) -> bool:
        return bool(self.moves.order_by("id").values_list("retracted", flat=True).last())

    def seats_of(self, attendance: Attendance) -> list[Seat]:
        """The seats that this pupil's device moves for."""
        if self.round.lesson_id != attendance.lesson_id:
            return []
        if self.source == self.Source.SHARED and attendance.pupil_id in self.watcher_ids:
            return [seat for seat in Seat if seat is not self.computer]
        seat = self.seat_of(attendance.pupil_id)
        return [seat] if seat else []


class Move(models.Model):
    """The log. A move is deleted only with its game: an undone one is marked as retracted."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves")
    # 1 for the first move.
    ply = models.PositiveIntegerField()
    # The match's version when the move was made: it tells a repeat from a new move.
    version = models.PositiveIntegerField()
    # What the move left.
    heaps = models.JSONField()
    # How, in a game that forbids repeating an operation; or its roll.
    operation = models.TextField(blank=True, default="")
    retracted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["ply", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "ply"], condition=Q(retracted=False), name="one_move_a_ply"
            )
        ]

    def __str__(self) -> str:
        return f"{self.ply}. {format_heaps(self.heaps)}"


class MatchVersion(models.Model):
    """A game from paper as it stood before a correction, or as a player says that it went."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="versions")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="+")
    first = models.ForeignKey(Pupil, models.CASCADE, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Pupil, models.CASCADE, null=True, blank=True, related_name="+")
    # As a records file writes them.
    positions = models.TextField()
    winner = models.CharField(max_length=6, choices=SEATS, blank=True)
    entered_by = models.ForeignKey(Pupil, models.SET_NULL, null=True, blank=True, related_name="+")
    # It contradicts the match, and the teacher has not yet said which is right.
    disputed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.positions


class Upload(models.Model):
    """A records file or pasted texts, with what they brought, so that it can be undone."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=120, blank=True)
    digest = models.CharField(max_length=64)
    new_rounds = models.ManyToManyField(Round, blank=True, related_name="+")
    new_pupils = models.ManyToManyField(Pupil, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lesson", "digest"], name="uploaded_once")]

    def __str__(self) -> str:
        return self.name or gettext("A records file")
