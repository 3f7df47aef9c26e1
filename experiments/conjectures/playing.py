"""Marks as players: the way to a rule's own page, and the class's rules against the die."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from django.urls import reverse

from experiments.conjectures.selectors import conjectures_of, sample_of, strip_of
from experiments.models import Round
from nimclass.rules import Heaps, Position, Rules, Seat
from nimclass.rules.position import format_heaps
from nimclass.solver import DIE
from nimclass.solver.conjectures import Sample
from nimclass.solver.own_rule import OwnRule
from nimclass.solver.players import play_out, player_by
from nimclass.solver.rule_chances import MOST_MOVES_FOR_PAGE, rule_chances, start_for_marks

GAMES = 20
MOST_ON_WALL = 6


class Entrant(NamedTuple):
    marks: list[Position]
    pupils: int  # none if only the class together has marked them
    loss: float  # its probability
    wins: str  # the probability of winning, as it is written


class Contest(NamedTuple):
    start: Position
    shown: list[tuple[Entrant, list[bool]]]  # with whether it won each of its games
    rules: int
    never_lose: int


def trial_url(round_: Round, sample: Sample, marks: Sequence[Heaps]) -> str:
    start = start_for_marks(round_.card.rules, sample.positions) or round_.card.start
    query = {"heaps": ", ".join(map(str, start.heaps)), "leave": " ".join(map(format_heaps, marks))}
    return reverse("round-practice", args=[round_.pk], query=query, fragment="chances")


def contest_of(round_: Round) -> Contest | None:
    """Each rule moves first, from a start that is won by marking the wall's positions rightly."""
    rules, sample = round_.card.rules, sample_of(round_)
    projected = tuple(cell.position for cell in strip_of(round_, sample).projected)
    if not (start := start_for_marks(rules, projected) or start_for_marks(rules, sample.positions)):
        return None
    own = conjectures_of(round_).filter(late=False).values_list("marks", flat=True)
    sent = Counter(frozenset(map(tuple, marks)) for marks in own)
    sent.setdefault(frozenset(map(tuple, round_.marks)), 0)
    entrants = []
    for marks, pupils in sent.most_common():
        if marks:
            chances = rule_chances(rules, start, OwnRule(marks=marks), MOST_MOVES_FOR_PAGE)
            listed = [each for each in sample.positions if each.heaps in marks]
            loss, wins = chances.to_random[Seat.FIRST], chances.written[0][Seat.FIRST]
            entrants.append(Entrant(listed, pupils, loss, wins))
    # The class's own marks and the best rule have a place, however few sent them.
    best = min(entrants, key=lambda each: each.loss, default=None)
    shown = sorted(entrants, key=lambda each: each.pupils > 0 and each is not best)[:MOST_ON_WALL]
    shown.sort(key=lambda each: each.loss)
    played = [(each, _games(rules, start, each.marks)) for each in shown]
    return Contest(start, played, len(entrants), sum(not each.loss for each in entrants))


def _games(rules: Rules, start: Position, marks: list[Position]) -> list[bool]:
    """They are seeded, so that the wall shows the same games whenever it is drawn again."""
    rule = OwnRule(marks=frozenset(each.heaps for each in marks))
    players, rng = {Seat.FIRST: player_by(rule), Seat.SECOND: DIE}, Random(str(marks))
    return [play_out(rules, start.heaps, players, rng)[1] is Seat.FIRST for _game in range(GAMES)]
