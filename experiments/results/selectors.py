"""The games that a results page is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.functional import cached_property
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from experiments.lessons.selectors.agenda import agenda_of
from experiments.lessons.selectors.votes import Vote, votes_of
from experiments.matches.selectors import distinct_names, records_by_match
from experiments.models import Lesson, Match, Prediction, Round, SchoolClass, Step
from experiments.models.matches import FINISHED_BY_PUPILS
from experiments.results.versions import Version, versions_of
from nimclass.records import Record, Stage
from nimclass.report import numbers
from nimclass.report.votes import Poll
from nimclass.rules import Rules, Seat
from nimclass.stats import Analysis, analyse


@dataclass(frozen=True)
class Selection:
    """Some rounds of one lesson, or of several that are pooled."""

    lessons: Sequence[Lesson]  # oldest first
    rounds: Sequence[Round]
    unfiltered: Sequence[Round] = ()  # all their rounds, where a filter has left some out
    from_home: str = ""  # "yes" keeps only the games from home, and "no" only the others

    @property
    def pooled(self) -> bool:
        return len(self.lessons) > 1

    @property
    def simulated(self) -> bool:
        return self.lessons[0].school_class.simulated or self.analysis.simulated

    @cached_property
    def games(self) -> dict[Match, Record]:
        """Each match with its record as the pages label it."""
        taught = _taught_rounds(self.lessons, self.unfiltered or self.rounds)
        labels, classes = lesson_labels(self.lessons), class_labels(self.lessons)
        lesson_of = {round_.pk: round_.lesson_id for round_ in self.rounds}
        # Where several classes are pooled, the class is one more column to compare by.
        cells = {
            each.pk: ((_("Class"), classes[each.school_class]),) if len(classes) > 1 else ()
            for each in self.lessons
        }
        return {
            match: replace(
                record,
                card=self.versions[match.round_id].card,
                taught=match.round_id in taught,
                lesson=labels[lesson_of[match.round_id]],
                own_cells=record.own_cells + cells[lesson_of[match.round_id]],
            )
            for match, record in self._unmixed.items()
        }

    @cached_property
    def analysis(self) -> Analysis:
        return replace(
            analyse(self.games.values()),
            class_list=[*self.pupil_names.values()],
            was_explained=any(lesson.method_revealed for lesson in self.lessons),
        )

    @property
    def exported(self) -> list[Record]:
        """The records as they are stored. Pooled lessons, which may share a title, stay apart."""
        if not self.pooled:
            return list(self._unmixed.values())
        labels = lesson_labels(self.lessons)
        by_round = {round_.pk: labels[round_.lesson_id] for round_ in self.rounds}
        return [replace(r, lesson=by_round[match.round_id]) for match, r in self._unmixed.items()]

    @property
    def simulated_left_out(self) -> int:
        return len(self._stored) - len(self._unmixed)

    @cached_property
    def versions(self) -> dict[int, Version]:
        return versions_of(self.unfiltered or self.rounds)

    @cached_property
    def pupil_names(self) -> dict[int, str]:
        """Each pupil's name by id, as the records spell it."""
        return distinct_names({lesson.school_class_id for lesson in self.lessons})

    @property
    def has_paper_games(self) -> bool:
        on_screen = (Match.Source.LIVE, Match.Source.SHARED)
        return any(match.source not in on_screen for match in self._unmixed)

    def read_games(self) -> int:
        """Reads them now, and not at their first use. Returns how many there are."""
        return len(self._stored)

    @cached_property
    def _stored(self) -> dict[Match, Record]:
        # These fields are the slowest to decode, and no results page shows them.
        unread = ("heaps", "previous_heaps", "operations", "created_at", "changed_at")
        matches = Match.objects.filter(round__in=self.rounds).defer(*unread)
        if self.from_home:
            at_home = Q(source=Match.Source.HOME)
            matches = matches.filter(at_home if self.from_home == "yes" else ~at_home)
        return records_by_match(matches, self.lessons)

    @cached_property
    def _unmixed(self) -> dict[Match, Record]:
        """The real games; the simulated ones only if there is no other."""
        return {match: r for match, r in self._stored.items() if not r.simulated} or self._stored


def rounds_of(lessons: Sequence[Lesson]) -> list[Round]:
    return list(Round.objects.filter(lesson__in=lessons).order_by("lesson_id", "number", "id"))


def _taught_rounds(lessons: Sequence[Lesson], rounds: Sequence[Round]) -> set[int]:
    """The ids of rounds not “after”, whose rules an earlier lesson of that class had explained."""
    explained: set[tuple[int, Rules]] = set()
    taught = set()
    for lesson in lessons:
        own, class_id = [r for r in rounds if r.lesson_id == lesson.pk], lesson.school_class_id
        taught |= {
            r.pk for r in own if r.stage != Stage.AFTER and (class_id, r.card.rules) in explained
        }
        told = [round_ for round_ in own if round_.stage == Stage.AFTER]
        if lesson.method_revealed:
            told += [
                i.round
                for i in agenda_of(r for r in own if not r.from_home)
                if i.round and i.step == Step.EXPLAIN
            ]
        explained |= {(class_id, r.card.rules) for r in told if r.state != Round.State.PLANNED}
    return taught


def lesson_labels(lessons: Sequence[Lesson]) -> dict[int, str]:
    """A label for each lesson by id: its class, date and title. No two are alike."""
    labels = [
        f"{each.school_class} · {date_format(localtime(each.created_at), 'j E Y')} · {each}"
        for each in lessons
    ]
    return dict(zip((each.pk for each in lessons), _distinct(labels), strict=True))


def class_labels(lessons: Sequence[Lesson]) -> dict[SchoolClass, str]:
    """Each has the year of its first lesson, since next year's class may bear the same name."""
    years: dict[SchoolClass, int] = {}
    for lesson in lessons:
        years.setdefault(lesson.school_class, lesson.created_at.year)
    labels = _distinct([f"{each} · {year}" for each, year in years.items()])
    return dict(zip(years, labels, strict=True))


def _distinct(labels: Sequence[str]) -> list[str]:
    """The labels, with a number after each repeat."""
    repeats = [labels[:at].count(label) for at, label in enumerate(labels)]
    return [f"{label} ({n + 1})" if n else label for label, n in zip(labels, repeats, strict=True)]


def polls(rounds: Sequence[Round]) -> list[Poll]:
    """The vote of each round that has one, with how the pupils' games from its start ended."""
    return [_poll(vote) for vote in votes_of(rounds)]


def _poll(vote: Vote) -> Poll:
    round_, votes, again = vote
    rules, start = round_.card.rules, vote.start
    # Any round of its stage may have played that start.
    same_stage = Round.objects.filter(lesson=round_.lesson_id, stage=round_.stage)
    same_game = [each for each in same_stage if each.card.rules == rules]
    games = Match.objects.filter(FINISHED_BY_PUPILS, round__in=same_game)
    winners = [
        winner
        for heaps, winner in games.values_list("start", "winner")
        if rules.position(heaps) == start
    ]
    return Poll(
        f"{Step.REVOTE.label if again else round_} · {round_.card.title} {numbers.position(start)}",
        first=votes[Prediction.Choice.FIRST],
        second=votes[Prediction.Choice.SECOND],
        luck=votes[Prediction.Choice.LUCK],
        favourite=vote.favourite,
        first_wins=winners.count(Seat.FIRST),
        finished=len(winners),
    )
