"""Which of a lesson's rounds each game of a file belongs to."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from experiments.models import Lesson, Round
from experiments.paper.starts import is_start, only_start, start_doubt
from nimclass.records import Record
from nimclass.records.errors import CellError
from nimclass.records.names import name_key
from nimclass.rules import Position


class Placed(NamedTuple):
    record: Record  # with the start and the die that its round gives it
    round: Round | None  # None: a round is made for it
    doubt: str
    other_readings: tuple[Record, ...] = ()  # as an earlier copy of the file may have been read


def is_exported(record: Record) -> bool:
    """Whether the app gave the game its id, which no other game anywhere then has."""
    return bool(re.fullmatch("g[0-9a-f]{16}", record.id))


def kind_of(record: Record) -> str:
    if record.challenge:
        return Round.Kind.CHALLENGE
    return Round.Kind.DICE if record.dice else Round.Kind.PAIRS


class Placer:
    """Finds the round that a row names or, if it names none, the only one that it fits."""

    def __init__(self, lesson: Lesson, records: list[Record]) -> None:
        self._rounds = list(lesson.rounds.all())
        # A round that was made for a file has whatever starts the rows have.
        brought = set(lesson.uploads.values_list("new_rounds", flat=True))
        self._for_files = {each for each in self._rounds if each.label or each.pk in brought}
        self.planned = set(self._rounds) - self._for_files
        self._marks_dice = any(record.dice for record in records)

    def place(self, record: Record, *, has_start: bool) -> Placed:
        """`has_start` is false if the row gave no positions. Raises CellError if it must."""
        fitting = _fitting(record, self._rounds, self._marks_dice or is_exported(record))
        planned = [round_ for round_ in fitting if round_ not in self._for_files]
        if planned and not has_start:
            record = replace(record, positions=(_shared_start(planned),))
        start = record.positions[0]
        from_start = [round_ for round_ in fitting if is_start(round_, start)]
        if record.round:
            chosen = from_start or fitting
        elif len(from_start) == 1:
            chosen = from_start
        else:
            chosen = [each for each in fitting if each in self._for_files and not each.label]
        if chosen and chosen[0].kind == Round.Kind.DICE:
            record = replace(record, dice=True)
        is_stray = planned and not is_exported(record) and not set(planned) & set(from_start)
        doubt = start_doubt(planned[0], start) if is_stray else ""
        unplaced = () if has_start or fitting else self._from_planned_starts(record)
        if unplaced and record not in unplaced:
            doubt = _("It has no positions and fits no round, so it starts from %(start)s.")
            doubt %= {"start": start}
        return Placed(record, chosen[0] if chosen else None, doubt, unplaced)

    def _from_planned_starts(self, record: Record) -> tuple[Record, ...]:
        """The record as it would be from each start that the teacher planned for its game."""
        rules = record.card.rules
        starts = {each for r in self.planned if r.card.rules == rules for each in r.starts}
        return tuple(replace(record, positions=(rules.position(each),)) for each in sorted(starts))


def label_key(label: str) -> str:
    """Equal for the ways to write one round: 1, 01, a spreadsheet's 1.0, and “Round 1”."""
    key = name_key(unicodedata.normalize("NFKC", label))
    numbered = re.fullmatch(r"(?:round|раунд)? ?0*([0-9]+)(?:[.,]0*)?", key)
    return numbered[1] if numbered else key


def _fitting(record: Record, rounds: list[Round], kind_is_known: bool) -> list[Round]:
    label, card = label_key(record.round), record.card
    alike = [
        round_
        for round_ in rounds
        if (round_.card.slug, round_.card.rules) == (card.slug, card.rules)
        and record.stage in (None, round_.stage)
        and label in ("", label_key(round_.label or str(round_.number)))
    ]
    of_its_kind = [round_ for round_ in alike if round_.kind == kind_of(record)]
    if of_its_kind or kind_is_known or record.computer:
        return of_its_kind
    return [round_ for round_ in alike if round_.kind == Round.Kind.DICE]


def _shared_start(rounds: list[Round]) -> Position:
    starts = set(map(only_start, rounds))
    if len(starts) > 1:
        reason = _("Several rounds have this game. Type its starting position, or name its round.")
        raise CellError("positions", reason)
    return starts.pop()
