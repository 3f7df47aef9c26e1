"""Whatever the teacher presses, and however pupils come and go, Back undoes and nothing doubles."""

from collections import Counter

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from experiments.errors import RefusedError
from experiments.joining import services as joining
from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.selectors.votes import votes_of
from experiments.lessons.services import lessons, steps, switching
from experiments.models import Lesson, Match, Round, Step
from experiments.models.matches import BY_HANDS
from experiments.paper.services.storing import store, unsaved_game
from experiments.play.services import challenges, devices, matchmaking, pairing, votes
from experiments.wall import services as wall
from nimclass.records import Record
from nimclass.rules import Seat, builtin_cards
from tests.classroom import fresh, join_all, let_computer_move, move

CARD = builtin_cards()["take-five"]
NAMES = ["Anna", "Boris", "Vera", "Gleb", "Dina"]
ROUNDS = [
    {"starts": [(6,), (7,)], "games_per_pair": 1, "vote": True},
    {"starts": [(7,)], "kind": "challenge"},
    {"starts": [(6,)], "games_per_pair": 1, "stage": "after"},
    {"starts": [(8,), (9,)], "kind": "challenge", "stage": "after"},
]
PUPILS, SEATS = st.sampled_from(NAMES), st.sampled_from(list(Seat))


class Lessons(RuleBasedStateMachine):
    def __init__(self, school_class):
        super().__init__()
        self.undo = transaction.savepoint()
        matchmaking.dice.seed(0)
        self.pk = lessons.create_lesson(school_class, "Lesson").pk
        for fields in ROUNDS:
            lessons.add_round(self.lesson, CARD, **fields)
        join_all(self.lesson, *NAMES)

    def teardown(self):
        transaction.savepoint_rollback(self.undo)

    @property
    def lesson(self):
        return Lesson.objects.get(pk=self.pk)

    def attendance(self, name):
        return self.lesson.attendances.get(pupil__name=name)

    def device(self, name):
        """The pupil as their phone acts, or None if they have none."""
        return fresh(self.attendance(name))

    def state(self):
        lesson = self.lesson
        return (
            (lesson.step, lesson.round_id, lesson.slide, lesson.reveal, lesson.closed),
            list(lesson.rounds.values_list("pk", "number", "state", "hands")),
            list(Match.objects.values_list("pk", "round", "status", "stop", "heaps", "excluded")),
            list(lesson.attendances.values_list("pk", "match")),
            list(lesson.history.values_list("pk")),
        )

    def next(self):
        if place := Classroom(lesson := self.lesson).next:
            steps.go_to(lesson, place.item.step, place.item.round, place.slide)

    def command(self, name):
        commands = {
            "end": steps.end_round,
            "finish": steps.close_lesson,
            "one more": wall.play_one_more_round,
        }
        self.next() if name == "next" else commands[name](self.lesson)

    @initialize(step=st.integers(0, 9))
    def begin(self, step):
        self.skip_to(step)

    @rule(step=st.integers(0, 9))
    def skip_to(self, step):
        item = Classroom(self.lesson).agenda[step]
        steps.go_to(self.lesson, item.step, item.round)

    @rule(name=st.sampled_from(["next", "next", "next", "end", "finish", "one more"]))
    def press(self, name):
        self.command(name)

    @rule(
        name=st.sampled_from(["next", "next", "end", "finish", "one more"]), times=st.integers(1, 3)
    )
    def press_and_go_back(self, name, times):
        before = self.state()
        self.command(name)
        for _more in range(times - 1):
            self.next()
        for change in self.lesson.history.reverse()[
            : self.lesson.history.count() - len(before[-1])
        ]:
            for _double_click in range(2):
                steps.go_back(self.lesson, change.pk)
        assert self.state() == before

    @rule()
    def back(self):
        if change := self.lesson.history.last():
            steps.go_back(self.lesson, change.pk)

    @rule(paused=st.booleans())
    def pause(self, paused):
        steps.set_paused(self.lesson, paused)

    @precondition(lambda self: self.lesson.step != Step.JOIN)
    @rule(no_phones=st.booleans())
    def switch(self, no_phones):
        switching.switch(self.lesson, no_phones)

    @rule(name=PUPILS, how=st.sampled_from(["leave", "release", "join", "share", "hints"]))
    def come_or_go(self, name, how):
        attendance, lesson = self.attendance(name), self.lesson
        try:
            if how == "join":
                joining.join(lesson, name)
            elif how == "share" and (host := self.device(NAMES[NAMES.index(name) - 1])):
                joining.share_device(host, name)
            elif how == "hints":
                challenges.set_hints(attendance, not attendance.hints)
            elif how != "share":
                getattr(devices, how)(attendance)
        except RefusedError:
            assert attendance.is_claimed or lesson.closed

    @rule(names=st.lists(PUPILS, min_size=1, max_size=3), to_the_end=st.booleans())
    def play(self, names, to_the_end):
        for name in names:
            if not (pupil := self.device(name)):
                continue
            challenges.take_challenge(pupil, Seat.FIRST)
            pairing.next_game(self.device(name))
            if not (match := self.attendance(name).match) or match.round.state != "playing":
                continue
            let_computer_move(match)
            match.refresh_from_db()
            while match.in_play:
                mover = self.lesson.attendances.get(pupil=match.pupil_id_at(match.turn))
                heaps = [match.heaps[0] - (match.heaps[0] % 6 or 1)]
                is_saved = move(mover.host or mover, heaps, match).result == "saved"
                match.refresh_from_db()
                if not (is_saved and to_the_end):
                    break

    @rule(name=PUPILS, choice=st.sampled_from(["first", "luck"]))
    def vote(self, name, choice):
        if pupil := self.device(name):
            votes.vote(pupil, choice)

    @rule(field=st.sampled_from(["hands", "hands_again"]), luck=st.integers(0, len(NAMES)))
    def show_hands(self, field, luck):
        round_ = (
            self.lesson.rounds.get(vote=True) if field == "hands" else self.lesson.rounds.last()
        )
        wall.set_hands(round_, field, {"luck": luck, "first": len(NAMES) - luck})

    @rule(first=st.integers(0, 2), entered=st.none() | SEATS)
    def count_and_enter(self, first, entered):
        """Two pairs play from 6. The teacher counts them, and one may also enter its game."""
        round_ = self.lesson.rounds.get(vote=True)
        wall.count_wins(round_, 1, first, 2)
        typed = round_.matches.filter(source="paper").first()
        if not typed and entered and (first > 0 if entered is Seat.FIRST else first < 2):
            record = Record(CARD, *NAMES[:2], (CARD.rules.position([6]),), entered)
            store(round_.lesson, [unsaved_game(round_, record, source="paper")])
        counted = Counter(round_.matches.filter(BY_HANDS).values_list("winner", flat=True))
        assert counted == Counter(first=first, second=2 - first)
        games = round_.matches.filter(source__in=["wall", "paper"], excluded=False)
        assert games.count() == 2 + bool(typed and not counted[typed.winner])

    @invariant()
    def only_the_lessons_round_runs_and_nobody_plays_twice(self):
        lesson = self.lesson
        running = set(lesson.rounds.filter(state__in=steps.RUNNING).values_list("pk", flat=True))
        assert running <= ({lesson.round_id} if lesson.step == Step.PLAY else set())
        in_play = list(Match.objects.filter(status="playing"))
        assert {match.round_id for match in in_play} <= running
        playing = [pupil for match in in_play for pupil in match.pupil_ids]
        assert len(playing) == len(set(playing))
        seated = set(lesson.attendances.values_list("pupil", "match"))
        assert {(pupil, match.pk) for match in in_play for pupil in match.pupil_ids} <= seated

    @invariant()
    def no_count_exceeds_its_total(self):
        room = Classroom(lesson := self.lesson)
        assert all(v.counts.total() <= len(NAMES) for v in votes_of(list(lesson.rounds.all())))
        assert room.voted <= room.voters
        if room.progress:
            assert room.progress.done <= room.progress.total <= len(NAMES)
        if lesson.round and lesson.round.kind == Round.Kind.CHALLENGE:
            result, total = room.challenge
            assert result.first_try <= result.beat <= total <= len(NAMES)


def test_any_sequence_of_commands_and_pupils(school_class):
    run_state_machine_as_test(
        lambda: Lessons(school_class),
        settings=settings(
            max_examples=25,
            stateful_step_count=30,
            derandomize=True,
            database=None,
            phases=[Phase.generate],
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
