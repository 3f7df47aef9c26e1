"""Who plays whom, and in which seat."""

import random
import secrets
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from experiments.live import bus
from experiments.models import Attendance, Match, Round
from experiments.models.locking import update_rows
from experiments.play.selectors.tables import series_of
from nimclass.rules import Heaps, Seat
from nimclass.solver import DIE, PERFECT

SHUFFLES = 20

dice = random.Random()


class Seating(NamedTuple):
    """Two players in their seats. None is the computer."""

    first: Attendance | None
    second: Attendance | None
    start: Heaps
    pair_number: int = 0
    game_number: int = 1
    hints: bool = False
    challenge: bool = False
    seed: str = ""  # of a stopped game that is played again, so that quitting wins no new rolls

    @property
    def players(self) -> list[Attendance]:
        return [player for player in (self.first, self.second) if player]


class Opening(NamedTuple):
    """How a pupil begins a game."""

    seat: Seat
    start: Heaps
    seed: str = ""


class History:
    """What the lesson's games so far mean for the next pairing."""

    def __init__(self, round_: Round) -> None:
        self._round = round_
        # Quitting must win a pupil no better seat, start or rolls.
        self._owed: dict[int | None, Opening] = {}
        tables = set()
        played = Match.objects.filter(round__lesson=round_.lesson_id, challenge=False)
        fields = ("round", "pair_number", "first", "second", "start", "winner", "quitter", "seed")
        for row in played.values_list(*fields):
            round_id, pair, first, second, start, winner, quitter, seed = row
            tables.add((round_id, pair, frozenset((first, second))))
            if round_id != round_.pk or not (seed or (first and second)):
                continue
            for pupil_id, seat in ((first, Seat.FIRST), (second, Seat.SECOND)):
                opening = Opening(seat, tuple(start), seed)
                if quitter == seat:
                    self._owed.setdefault(pupil_id, opening)
                elif winner and self._owed.get(pupil_id) == opening:
                    del self._owed[pupil_id]
        self._meetings = Counter(pupils for _round, _pair, pupils in tables)
        self._pairs_dealt = sum(round_id == round_.pk for round_id, _pair, _pupils in tables)

    def meetings(self, one: Attendance, other: Attendance | None) -> int:
        return self._meetings[frozenset((one.pupil_id, other.pupil_id if other else None))]

    def pairs(self, pupils: Sequence[Attendance]) -> list[tuple[Attendance, Attendance | None]]:
        """Pairs with few repeat meetings. The odd pupil is whoever met the computer least."""
        waiting = dice.sample(pupils, len(pupils))
        odd: list[tuple[Attendance, Attendance | None]] = []
        if len(waiting) % 2:
            odd = [(min(waiting, key=lambda pupil: self.meetings(pupil, None)), None)]
            waiting.remove(odd[0][0])
        attempts = (self._greedy_pairs(waiting) for _attempt in range(SHUFFLES))
        return [*min(attempts, key=lambda pairs: sum(self.meetings(*p) for p in pairs)), *odd]

    def seat(self, one: Attendance, other: Attendance | None, hints: bool = False) -> Seating:
        """A new pair's table: a coin gives the first move, and the starts are dealt in turn."""
        pair = self._pairs_dealt
        self._pairs_dealt += 1
        if other and other.pupil_id in self._owed:
            one, other = other, one
        seat, start, seed = self._owed.get(one.pupil_id) or Opening(
            dice.choice(list(Seat)), dealt_start(self._round, pair, 1)
        )
        first, second = (one, other) if seat is Seat.FIRST else (other, one)
        return Seating(first, second, start, pair, hints=hints, seed=seed)

    def _greedy_pairs(self, pupils: Sequence[Attendance]) -> list[tuple[Attendance, Attendance]]:
        left, pairs = dice.sample(pupils, len(pupils)), []
        while left:
            one = left.pop()
            new = (index for index, other in enumerate(left) if not self.meetings(one, other))
            pairs.append((one, left.pop(next(new, 0))))
        return pairs


def dealt_start(round_: Round, pair: int, game_number: int) -> Heaps:
    """The start of one of a pair's games. Two who play on past their last get a new series."""
    series, game = divmod(game_number - 1, round_.games_per_pair)
    return series_of(round_, pair + series, round_.games_per_pair)[game]


def open_tables(round_: Round, tables: Sequence[Seating]) -> None:
    """Starts a match at each table, and puts it on its players' screens."""
    sharing = _couples_among([player for table in tables for player in table.players])
    matches, seated = [], []
    for table in tables:
        couple = sharing.get(table.players[0].pk)
        matches.append(_new_match(round_, table, host=couple[0] if couple else None))
        seated += [(pupil, matches[-1]) for pupil in (*table.players, *(couple or ()))]
    Match.objects.bulk_create(matches)
    for pupil, match in seated:
        pupil.match, pupil.waiting_since = match, None
    update_rows(Attendance, {pupil for pupil, _match in seated}, ["match", "waiting_since"])
    bus.screens_changed(round_.lesson_id, {pupil.pupil_id for pupil, _match in seated})


def _couples_among(players: Sequence[Attendance]) -> dict[int, tuple[Attendance, Attendance]]:
    """The host and the guest of each device that one of these players shares, by either's id."""
    hosts = {each.host_id or each.pk for each in players}
    guests = Attendance.objects.filter(host__in=hosts).select_related("host")
    couples = [(guest.host, guest) for guest in guests if guest.host]
    return {pupil.pk: couple for couple in couples for pupil in couple}


def _new_match(round_: Round, table: Seating, host: Attendance | None) -> Match:
    match = Match(
        round=round_,
        source=Match.Source.SHARED if host else Match.Source.LIVE,
        first_id=table.first.pupil_id if table.first else None,
        second_id=table.second.pupil_id if table.second else None,
        entered_by_id=host.pupil_id if host else None,
        pair_number=table.pair_number,
        game_number=table.game_number,
        start=list(table.start),
        heaps=list(table.start),
        dice=round_.kind == Round.Kind.DICE,
        challenge=table.challenge,
        simulated=round_.lesson.school_class.simulated,
    )
    if round_.card.rules.faces:
        match.seed = table.seed or f"{secrets.randbelow(2**128):x}"
    if match.computer and match.dice:
        match.computer_level = DIE.key
    elif match.computer:
        match.computer_level = PERFECT.key if match.challenge else round_.computer_level
        match.hints = table.hints or table.players[0].hints
    return match
