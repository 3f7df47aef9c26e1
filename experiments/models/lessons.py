import json
from datetime import timedelta
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from experiments.models.classes import SchoolClass, Visitor
from nimclass.caching import RESULTS
from nimclass.i18n import translated
from nimclass.plans import PlannedRound, RoundKind, round_to_json
from nimclass.records import Stage
from nimclass.rules import Card, Heaps
from nimclass.rules.position import format_heaps
from nimclass.solver import USUAL_LEVEL

CODE_LENGTH = 6
# The code shows the class list, so it stops working in a lesson that is left alone this long.
CODE_LASTS = timedelta(hours=12)
ACTIVITY_NOTED_EVERY = timedelta(minutes=5)
DEFAULT_LEVEL = USUAL_LEVEL.key
KIND_LABELS = {
    RoundKind.PAIRS.value: _("Pupils play each other"),
    RoundKind.DICE.value: _("A die chooses every move"),
    RoundKind.CHALLENGE.value: _("Each pupil challenges the perfect computer"),
}
STAGE_LABELS = {
    Stage.BEFORE.value: _("Before the explanation"),
    Stage.AFTER.value: _("After the explanation"),
}


class Step(models.TextChoices):
    """What the class is doing."""

    JOIN = "join", pgettext_lazy("step", "Join")
    WARM_UP = "warm-up", pgettext_lazy("step", "Warm-up")
    VOTE = "vote", pgettext_lazy("step", "Predict")
    PLAY = "play", pgettext_lazy("step", "Play")
    LOOK = "look", pgettext_lazy("step", "Look at the results")
    CONJECTURE = "conjecture", pgettext_lazy("step", "Guess the rule")
    EXPLAIN = "explain", pgettext_lazy("step", "Explain")
    REVOTE = "revote", pgettext_lazy("step", "Vote again")
    COMPARE = "compare", pgettext_lazy("step", "See what changed")
    EXIT = "exit", pgettext_lazy("step", "Exit questions")


VOTE_STEPS = (Step.VOTE, Step.REVOTE)
QUESTION_STEPS = (Step.WARM_UP, Step.EXIT)
# Pupils answer during the first slide of such a step. The later slides show the answers.
ASKING_SLIDE = "questions"
# A filter of lessons: see `Lesson.is_asking`.
ASKING = models.Q(step__in=QUESTION_STEPS, slide__in=("", ASKING_SLIDE), closed=False)


class Reveal(models.IntegerChoices):
    NOTHING = 0
    RESULTS = 1
    METHOD = 2


class LessonQuerySet(models.QuerySet["Lesson"]):
    def open_to(self, user: Visitor) -> "LessonQuerySet":
        """The lessons of the classes that this account owns or assists in."""
        return self.filter(school_class__in=SchoolClass.objects.open_to(user))


class Lesson(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lessons")
    title = models.CharField(max_length=120)
    # A ready plan's title in each language, until the teacher renames the lesson.
    titles = models.JSONField(default=dict, blank=True)
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    # The address in the QR code, where the teacher has picked one.
    address = models.CharField(max_length=255, blank=True)
    # The address by which a phone last came to it.
    reached_at = models.CharField(max_length=255, blank=True)
    step = models.CharField(max_length=12, choices=Step, default=Step.JOIN)
    # Which of the step's slides the wall shows. Empty: the first.
    slide = models.CharField(max_length=20, blank=True)
    # The round that the step is about; none while pupils join.
    round = models.ForeignKey("Round", models.SET_NULL, null=True, blank=True, related_name="+")
    reveal = models.PositiveSmallIntegerField(choices=Reveal, default=Reveal.NOTHING)
    # Pairs play with matches, and votes and wins are entered on the wall.
    no_phones = models.BooleanField(default=False)
    # Its rounds for the other way of playing, if the teacher switched before it began.
    other_rounds = models.JSONField(default=list, blank=True)
    # About how many are in the room. 0: not known.
    pupils = models.PositiveSmallIntegerField(default=0)
    aliases = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(default=timezone.now)

    objects = LessonQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return translated(self.titles, self.title)

    @property
    def class_rounds(self) -> "models.QuerySet[Round]":
        return self.rounds.filter(from_home=False)

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    @property
    def pairs(self) -> int:
        return self.pupils // 2

    @property
    def is_idle(self) -> bool:
        return timezone.now() - self.active_at > CODE_LASTS

    def note_activity(self, by_teacher: bool = False) -> None:
        """Keeps the code working, and seldom writes. Only a teacher wakes an idle lesson."""
        if self.is_idle and not by_teacher:
            return
        if self.active_at < (lately := timezone.now() - ACTIVITY_NOTED_EVERY):
            self.active_at = timezone.now()
            Lesson.objects.filter(pk=self.pk, active_at__lt=lately).update(active_at=self.active_at)

    @property
    def results_revealed(self) -> bool:
        return self.reveal >= Reveal.RESULTS

    @property
    def method_revealed(self) -> bool:
        return self.reveal >= Reveal.METHOD

    @property
    def is_at_questions(self) -> bool:
        return self.step in QUESTION_STEPS and not self.closed

    @property
    def is_asking(self) -> bool:
        """Whether pupils are answering questions, so that nothing may tell them who wins."""
        return self.is_at_questions and self.slide in ("", ASKING_SLIDE)


@RESULTS.remembers
def _card_in(text: str) -> Card:
    """Rounds with equal cards share one, which is then read only once."""
    return Card.from_json(json.loads(text))


class Round(models.Model):
    Kind = RoundKind

    class State(models.TextChoices):
        PLANNED = "planned", pgettext_lazy("round", "Not started")
        PLAYING = "playing", pgettext_lazy("round", "Playing")
        PAUSED = "paused", pgettext_lazy("round", "Paused")
        # The teacher went back from it, so Next leads to it again.
        STOPPED = "stopped", pgettext_lazy("round", "Interrupted")
        ENDED = "ended", pgettext_lazy("round", "Ended")

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # What a records file called this round.
    label = models.CharField(max_length=120, blank=True)
    # A copy: editing or deleting the game never changes a round.
    card_json = models.JSONField()
    kind = models.CharField(max_length=9, choices=KIND_LABELS, default=RoundKind.PAIRS.value)
    # Dealt to the pairs; in a challenge, the rungs of the ladder. Empty: only the card's start.
    starts_json = models.JSONField(default=list, blank=True)
    # Otherwise a pair keeps one start for all its games.
    new_start_each_game = models.BooleanField(default=False)
    # Added at a verdict as “one more quick round”, so Next leads back there.
    extra = models.BooleanField(default=False)
    # Made for games from home, so no step of the lesson is about it.
    from_home = models.BooleanField(default=False)
    # Played with real matches, so no board appears on a phone.
    on_table = models.BooleanField(default=False)
    stage = models.CharField(max_length=6, choices=STAGE_LABELS, blank=True)
    games_per_pair = models.PositiveSmallIntegerField(default=2)
    vote = models.BooleanField(default=False)
    # {choice: count} of a show of hands. It counts everybody, so it replaces the phones' votes.
    hands = models.JSONField(default=dict, blank=True)
    # The same for the second vote, which follows this round.
    hands_again = models.JSONField(default=dict, blank=True)
    # The positions that the class has marked on the wall as losing, each a list of heaps.
    marks = models.JSONField(default=list, blank=True)
    # Who sat at which game when the round was left: see play/services/rounds.
    tables = models.JSONField(default=list, blank=True)
    # A key of the solver's LEVELS.
    computer_level = models.CharField(max_length=20)
    # The minutes and notes of the steps that are about this round: see nimclass.plans.rounds.
    notes = models.JSONField(default=dict, blank=True)
    state = models.CharField(max_length=7, choices=State, default=State.PLANNED)

    class Meta:
        ordering = ["number", "id"]

    def __str__(self) -> str:
        if self.from_home and self.label and not self.label.isdecimal():
            return self.label
        return gettext("Round %(number)s") % {"number": self.label or self.number}

    @cached_property
    def card(self) -> Card:
        return _card_in(json.dumps(self.card_json))

    @property
    def starts(self) -> list[Heaps]:
        return [tuple(start) for start in self.starts_json] or [self.card.heaps]

    @property
    def starts_text(self) -> str:
        return " ".join(map(format_heaps, self.starts))

    @property
    def planned(self) -> PlannedRound:
        """What a plan would say of this round."""
        return PlannedRound(
            self.card,
            tuple(self.starts),
            Stage(self.stage or Stage.BEFORE),
            self.games_per_pair,
            RoundKind(self.kind),
            self.new_start_each_game,
            self.on_table,
            self.vote,
            self.computer_level,
            dict(self.notes),
            has_stage=bool(self.stage),
        )

    @property
    def as_json(self) -> dict[str, Any]:
        return round_to_json(self.planned)

    def set_planned(self, planned: PlannedRound) -> Self:
        """Copies a plan's round into this row, and returns the row unsaved."""
        self.card, self.card_json = planned.card, planned.card.to_json()
        self.starts_json = [*map(list, planned.starts)] if len(planned.starts) > 1 else []
        self.stage, self.kind = planned.stored_stage, planned.kind.value
        self.games_per_pair = planned.games_per_pair
        self.new_start_each_game = planned.new_start_each_game
        self.on_table, self.vote, self.notes = planned.on_table, planned.vote, dict(planned.notes)
        self.computer_level = planned.computer_level or DEFAULT_LEVEL
        return self

    @property
    def voted_round(self) -> "Round":
        """The round whose question a second vote after this one asks again."""
        earlier = Round.objects.filter(lesson=self.lesson_id, number__lt=self.number, vote=True)
        return earlier.exclude(stage=Stage.AFTER).last() or self

    @property
    def is_running(self) -> bool:
        return self.state in (self.State.PLAYING, self.State.PAUSED)

    @property
    def is_off_screen(self) -> bool:
        """Whether pupils play it with real matches, and not on their phones."""
        return self.on_table or self.lesson.no_phones


class Change(models.Model):
    """What one of the teacher's commands changed. Back undoes a lesson's last."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="history")
    # The lesson's round before the command, and its state then.
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=7, blank=True)
    # The lesson's own fields, as they were.
    fields = models.JSONField(default=dict)
    # The earlier state of the round that the command opened, if it opened one.
    opened = models.CharField(max_length=7, blank=True)
    # Games with a greater id were dealt since.
    last_match = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.fields)
