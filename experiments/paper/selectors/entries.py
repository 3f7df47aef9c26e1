"""The games from paper that a lesson has, and those that a new one may repeat."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from experiments.classes.selectors import games_between
from experiments.matches.selectors import records_by_match
from experiments.models import Lesson, Match, MatchVersion, Pupil, Round
from experiments.models.matches import PAPER_SOURCES, played_by
from experiments.paper.likeness import may_be_one_game, moves_agree, seating
from nimclass.records import Record

FROM_PAPER = Q(source__in=PAPER_SOURCES)


class StoredGame(NamedTuple):
    match: Match
    record: Record


def entries(matches: QuerySet[Match]) -> list[StoredGame]:
    """These matches of one lesson with their records, oldest first."""
    records = records_by_match(matches.select_related("round", "entered_by"))
    return [StoredGame(match, record) for match, record in records.items()]


def paper_games(lesson: Lesson) -> QuerySet[Match]:
    return Match.objects.filter(FROM_PAPER, round__lesson=lesson)


def rounds_for_pairs(lesson: Lesson) -> list[Round]:
    """The rounds that can be played with matches. A challenge needs the computer."""
    return list(lesson.class_rounds.exclude(kind=Round.Kind.CHALLENGE))


def entries_of_pair(round_: Round, one: Pupil, other: Pupil) -> list[StoredGame]:
    return entries(games_between(one, other).filter(FROM_PAPER, round=round_, excluded=False))


def entries_of_pupil(round_: Round, pupil: Pupil) -> list[StoredGame]:
    return entries(round_.matches.filter(FROM_PAPER, played_by(pupil), excluded=False))


def may_repeat(entry: StoredGame, record: Record, by: Pupil) -> bool:
    """Whether to ask a pupil if `record` is this earlier game of their pair."""
    match, earlier = entry
    if may_be_one_game(earlier, record):
        return True
    if match.entered_by == by or match.confirmed:
        return False
    # Someone else's account, which this pupil has yet to confirm. The two may remember other
    # moves, or each claim the first move.
    if earlier.positions[0] != record.positions[0]:
        return seating(earlier) == seating(record) and not match.round.new_start_each_game
    return seating(earlier) == seating(record) or moves_agree(earlier, record)


def disputed_games(lesson: Lesson) -> QuerySet[Match]:
    """The games on which the players disagree, until the teacher decides."""
    disputes = MatchVersion.objects.filter(disputed=True).values("match")
    games = Match.objects.filter(pk__in=disputes, round__lesson=lesson, excluded=False)
    return games.select_related("first", "second", "round")
