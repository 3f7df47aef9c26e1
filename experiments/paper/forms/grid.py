"""The rows of the teacher's grid."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain, repeat

from django.http import QueryDict
from django.utils.translation import gettext as _

from experiments.classes.selectors import ClassNames
from experiments.errors import RefusedError
from experiments.models import Lesson, Round
from experiments.models.matches import new_uid
from experiments.paper.likeness import looks_like, pupils_in, seating, tell_the_same
from experiments.paper.selectors.entries import (
    StoredGame,
    entries,
    paper_games,
    rounds_for_pairs,
)
from experiments.paper.starts import only_start, start_doubt
from experiments.paper.tags import outcome
from nimclass.errors import NimclassError
from nimclass.records import Record, format_positions
from nimclass.records.columns import Cells
from nimclass.records.names import tidy_name
from nimclass.records.rows import RowReader
from nimclass.solver import check_playable

MAX_GRID_ROWS = 500
GRID_COLUMNS = ("round", "first", "second", "positions", "winner", "id")


@dataclass
class TypedRow:
    round: Round | None
    record: Record | None = None
    faults: dict[str, str] = field(default_factory=dict)  # by column
    warnings: list[str] = field(default_factory=list)
    # A warning says that the game may count twice or wrongly, so saving it needs a yes.
    must_ask: bool = False

    def to_json(self) -> dict[str, object]:
        said = outcome(self.record) if self.record else ""
        return {"outcome": said, "faults": self.faults, "warnings": self.warnings}


def read_typed(reader: RowReader, round_: Round, cells: Cells, *, saving: bool) -> TypedRow:
    """Reads a game of this round by the same rules as a row of a file."""
    if not (cells.first + cells.second + cells.positions + cells.winner).strip():
        return TypedRow(round_, faults={"positions": _("Type a game first.")})
    try:
        positions = cells.positions.strip() or format_positions([only_start(round_)])
        rules = json.dumps(round_.card_json)
        dice = "yes" if round_.kind == Round.Kind.DICE else ""
        record = reader.read(cells._replace(positions=positions, rules=rules, dice=dice))
        if isinstance(record, list):
            return TypedRow(round_, faults={fault.column: str(fault) for fault in record})
        if saving:  # too slow to do at every key
            check_playable(round_.card.starting_from(record.positions[0].heaps))
    except NimclassError as error:
        return TypedRow(round_, faults={"positions": str(error)})
    return TypedRow(round_, record)


class Grid:
    def __init__(self, lesson: Lesson, data: QueryDict, *, saving: bool) -> None:
        rolls = chain(data.getlist("rolls"), repeat(""))
        typed = list(zip(*map(data.getlist, GRID_COLUMNS), rolls, strict=False))
        if len(typed) > MAX_GRID_ROWS:
            raise RefusedError(_("Save up to %(most)d games at a time.") % {"most": MAX_GRID_ROWS})
        self._rounds = {str(round_.pk): round_ for round_ in rounds_for_pairs(lesson)}
        self._names = ClassNames(lesson.school_class)
        self._reader = RowReader()
        self._saving = saving
        # Rows whose saving was not heard of. The teacher has answered for them already.
        sent_before = paper_games(lesson).filter(uid__in=map(tidy_name, data.getlist("id")))
        self._saved_ids = set(sent_before.values_list("uid", flat=True))
        self.rows = [self._read(*texts) for texts in typed]
        sound = [(row, row.round, row.record) for row in self.rows if row.round and row.record]
        named = {pk for _row, _round, record in sound for pk in self._pupil_ids(record)}
        theirs = paper_games(lesson).filter(first__in=named, second__in=named, excluded=False)
        self._stored = entries(theirs)
        above: dict[object, list[Record]] = defaultdict(list)
        for row, round_, record in sound:
            same_seats = above[round_, seating(record)]
            self._warn(row, round_, record, same_seats)
            same_seats.append(record)

    @property
    def games(self) -> list[tuple[Round, Record]] | None:
        """Each row's round and record; None if any row has a fault."""
        games = [(row.round, row.record) for row in self.rows if row.round and row.record]
        return games if len(games) == len(self.rows) else None

    @property
    def must_ask(self) -> bool:
        return any(row.must_ask for row in self.rows)

    def _read(self, round_id: str, *texts: str) -> TypedRow:
        round_ = self._rounds.get(round_id)
        if round_ is None:
            return TypedRow(None, faults={"round": _("This round is no longer in the lesson.")})
        first, second, positions, winner, id_, rolls = texts
        cells = Cells("", first, second, positions, winner=winner, id=id_ or new_uid(), rolls=rolls)
        return read_typed(self._reader, round_, cells, saving=self._saving)

    def _pupil_ids(self, record: Record) -> set[int]:
        """Of those of its players whom the class has already."""
        return {pupil.pk for pupil in map(self._names.find, pupils_in(record)) if pupil}

    def _warn(self, row: TypedRow, round_: Round, record: Record, above: list[Record]) -> None:
        questions = [start_doubt(round_, record.positions[0])]
        row.warnings = self._about_names(record)
        if record.id in self._saved_ids:
            row.warnings.append(_("This row is saved already. Saving again only corrects it."))
        else:
            questions.append(self._doubling(round_, record, above))
        row.warnings += filter(None, questions)
        row.must_ask = any(questions)

    def _about_names(self, record: Record) -> list[str]:
        warnings = []
        for name, resembles in self._names.newcomers(pupils_in(record)):
            text = (
                _("New pupil: %(name)s. Or is it %(other)s?")
                if resembles
                else _("New pupil: %(name)s.")
            )
            warnings.append(text % {"name": name, "other": resembles})
        return warnings + [
            _("Several pupils are called %(name)s. Is this the first of them?") % {"name": name}
            for name in pupils_in(record)
            if self._names.count(name) > 1
        ]

    def _doubling(self, round_: Round, record: Record, above: list[Record]) -> str:
        """Why the game may come to count twice, if it may."""
        if not pupils_in(record) and len(record.positions) == 1:
            return ""  # many unnamed pairs have one start and one winner
        pair = self._pupil_ids(record)
        stored = (each for each in self._stored if each.match.round_id == round_.pk)
        if any(self._is_repeat(each, record) for each in stored if {*each.match.pupil_ids} == pair):
            return _("Such a game is saved already. If it is the same one, clear this row.")
        if any(tell_the_same(other, record) for other in above):
            return _("A row above has such a game. If it is the same one, clear this row.")
        return ""

    def _is_repeat(self, entry: StoredGame, record: Record) -> bool:
        if entry.record.id in self._saved_ids:
            return False
        return looks_like(entry.record, record, pupils_word=bool(entry.match.entered_by))
