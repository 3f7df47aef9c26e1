"""What uploading a file would do to a lesson."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import product
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, Max, QuerySet
from django.utils.functional import cached_property

from experiments.classes.selectors import ClassNames, Newcomer
from experiments.models import Lesson, Match, Round, Upload
from experiments.models.classes import UNKNOWN_NAME
from experiments.paper.likeness import (
    content,
    moves_agree,
    pupils_in,
    seat_names,
    seating,
    tell_the_same,
)
from experiments.paper.selectors.checking import check_storable, place_all, read_table
from experiments.paper.selectors.entries import paper_games
from experiments.paper.selectors.from_home import FromHome, Sheet, from_home
from experiments.paper.selectors.placing import Placed, Placer, kind_of, label_key
from experiments.paper.selectors.repeats import Version, find_twins, is_known_by_id
from experiments.paper.selectors.spellings import readings_of
from experiments.web.seen import fingerprint
from nimclass.records import Record
from nimclass.records.columns import heading_key
from nimclass.records.errors import RowFault
from nimclass.records.reading import RecordsFile
from nimclass.records.writing import own_headings
from nimclass.rules import Heaps
from nimclass.solver import solved_in_time

# Each takes several queries, and all are made in one transaction.
MOST_CORRECTIONS = 100


class FileGame(NamedTuple):
    record: Record
    round: Round | None  # None: a round is made for it
    place: RowFault  # its row, with any doubt about it for a reason
    twin: Version | None  # the saved game that it looks like

    @property
    def batch_key(self) -> object:
        """Equal for the games that go into one round."""
        record = self.record
        return self.round or (label_key(record.round), record.card, record.stage, kind_of(record))


@dataclass
class Batch:
    """The games of a file that go into one round."""

    round: Round | None
    records: list[Record] = field(default_factory=list)

    @property
    def starts(self) -> list[Heaps]:
        return list(dict.fromkeys(record.positions[0].heaps for record in self.records))


@dataclass(frozen=True)
class ImportPlan:
    """A row is known by its index in `games`."""

    lesson: Lesson
    file: RecordsFile
    digest: str
    games: list[FileGame]  # in the file's order, without those that are saved under their id
    ticked: set[int]  # the rows that are added unless the teacher says otherwise
    correctable: set[int]
    renamed: dict[str, str]  # the file's names that the class now has in another form
    last_upload: int | None  # the newest game that a file brought to the lesson
    labelled: dict[Match, list[list[str]]]  # saved games to which the file gives own cells
    home: FromHome | None  # what else the texts from home say, if that is what the file holds

    @property
    def sheets(self) -> list[Sheet]:
        return self.home.sheets if self.home else []

    @property
    def own_columns(self) -> list[str]:
        return [*own_headings(self.file.records).values()]

    @cached_property
    def continued(self) -> set[int]:
        """The rows that are saved games from home, played further. They start ticked."""
        return {
            index
            for index in self.correctable
            if (twin := self.games[index].twin) and _begins(twin.record, self.games[index].record)
        }

    @property
    def seen(self) -> str:
        """Changes with anything that would make the ticks of this plan's preview mean more."""
        twins = [game.twin and game.twin.game.match for game in self.games]
        states = [match and (match.pk, str(match.changed_at)) for match in twins]
        sheets = [[each.name, *each.answers] for each in self.sheets]
        return fingerprint([self.digest, self.last_upload, states, sheets])

    @property
    def repeats(self) -> int:
        return len(self.file.records) - len(self.games)

    @cached_property
    def new(self) -> dict[int, FileGame]:
        return {index: game for index, game in enumerate(self.games) if not game.twin}

    @cached_property
    def lookalikes(self) -> dict[int, FileGame]:
        return {index: game for index, game in enumerate(self.games) if game.twin}

    @cached_property
    def doubts(self) -> list[RowFault]:
        return [game.place for game in self.new.values() if game.place.reason]

    @cached_property
    def batches(self) -> list[Batch]:
        return list(batches_of(self.new.values()).values())

    @cached_property
    def newcomers(self) -> list[Newcomer]:
        names = (name for game in self.new.values() for name in pupils_in(game.record))
        return ClassNames(self.lesson.school_class).newcomers(names)


def uploads_of(lesson: Lesson) -> QuerySet[Upload]:
    return lesson.uploads.annotate(games=Count("matches")).order_by("id")


def same_file(lesson: Lesson, digest: str, by: User) -> Upload | None:
    """Where this very file is: in this lesson, else this class, else any that is open to `by`."""
    uploads = Upload.objects.filter(lesson__in=Lesson.objects.open_to(by), digest=digest)
    return max(
        uploads.select_related("lesson__school_class"),
        key=lambda each: (each.lesson == lesson, each.lesson.school_class == lesson.school_class),
        default=None,
    )


def plan_import(
    lesson: Lesson,
    data: bytes | str,
    by: User | None = None,
    choices: Mapping[str, str] | None = None,
) -> ImportPlan:
    """`data` is a records file, or a text with texts from home; for `choices`, see `from_home`.

    The file may name the games of `by`, by default the class's owner. Raises NimclassError if
    any of it is bad.
    """
    school_class, home = lesson.school_class, None
    if isinstance(data, str):
        home = solved_in_time(lambda: from_home(lesson, data, choices or {}))
        file, content_sent = home.file, data.encode(errors="replace")
        names = {name: [name] for record in file.records for name in pupils_in(record)}
    else:
        file, content_sent = read_table(lesson, data, by or school_class.teacher), data
        names = readings_of(lesson, file.records)
    digest, placer = sha256(content_sent).hexdigest(), Placer(lesson, file.records)
    rows = [_with_names(row, names) for row in place_all(placer, file)]
    twins = find_twins(lesson, rows, placer.planned)
    games = [
        FileGame(row.record, row.round, replace(place, reason=row.doubt), twin)
        for row, place, twin in zip(rows, file.places, twins, strict=True)
        if not (twin and _is_saved_under_its_id(row.record, twin))
    ]
    check_storable([game.record for game in games])

    known = ClassNames(school_class)
    renamed = {n: now for n, (now, *_others) in names.items() if n != now and not known.find(n)}
    # What the class lacks of a file that it has had was left out, changed or deleted on purpose.
    had_it = school_class.lessons.filter(uploads__digest=digest).exists()
    new = [
        index
        for index, game in enumerate(games)
        if not (game.twin or renamed.keys() & {*pupils_in(game.record)})
    ]
    correctable = [n for n, game in enumerate(games) if _can_correct(lesson, game, known)]
    return ImportPlan(
        lesson=lesson,
        file=file,
        digest=digest,
        games=games,
        ticked=set() if had_it else set(new),
        correctable=set(correctable[:MOST_CORRECTIONS]),
        renamed=renamed,
        labelled=_labelled(lesson, rows, twins),
        home=home,
        last_upload=paper_games(lesson).exclude(upload=None).aggregate(pk=Max("pk"))["pk"],
    )


def _labelled(
    lesson: Lesson, rows: list[Placed], twins: list[Version | None]
) -> dict[Match, list[list[str]]]:
    """So a column can be added to an export, and the export uploaded again."""
    found = {}
    for row, twin in zip(rows, twins, strict=True):
        if twin and row.record.own_cells and content(twin.game.record) == content(row.record):
            match, saved = twin.game
            cells = {heading_key(cell[0]): cell for cell in saved.own_cells + row.record.own_cells}
            if match.round.lesson_id == lesson.pk and tuple(cells.values()) != saved.own_cells:
                found[match] = [*map(list, cells.values())]
    return found


def _begins(short: Record, long: Record) -> bool:
    """Whether they are one game from home, and the second was sent no earlier."""
    is_one = is_known_by_id(short) and (short.id, seating(short)) == (long.id, seating(long))
    return is_one and moves_agree(short, long) and len(short.positions) <= len(long.positions)


def _with_names(row: Placed, names: dict[str, list[str]]) -> Placed:
    """The row with its pupils as they are called now."""
    seats = [names[name] if name else [""] for name in seat_names(row.record)]
    # Two pupils who were merged leave their game against each other as it is written.
    pairs = [(one, other) for one, other in product(*seats) if one != other]
    if not pairs:
        return row
    record, *others = (
        replace(each, first=first or each.first, second=second or each.second)
        for each in (row.record, *row.other_readings)
        for first, second in pairs
    )
    return row._replace(record=record, other_readings=tuple(others))


def _is_saved_under_its_id(record: Record, twin: Version) -> bool:
    saved = twin.game.record
    return (saved.id, content(saved)) == (record.id, content(record)) or _begins(record, saved)


def _can_correct(lesson: Lesson, game: FileGame, known: ClassNames) -> bool:
    """Whether the row mends its twin or adds moves to it, and is not what was corrected before."""
    if not game.twin or not game.twin.is_current:
        return False
    (match, saved), row = game.twin.game, game.record
    says_no_more = tell_the_same(saved, row) and len(row.positions) <= len(saved.positions)
    fits = (saved.card.rules, saved.computer) == (row.card.rules, row.computer)
    if not all(map(known.find, pupils_in(row))):
        # The row's name may be the older one.
        seated = filter(None, map(known.find, pupils_in(saved)))
        fits &= not any(UNKNOWN_NAME in pupil.former_names for pupil in seated)
    return match.is_from_paper and match.round.lesson_id == lesson.pk and fits and not says_no_more


def batches_of(games: Iterable[FileGame]) -> dict[object, Batch]:
    batches: dict[object, Batch] = {}
    for game in games:
        batches.setdefault(game.batch_key, Batch(game.round)).records.append(game.record)
    return batches
