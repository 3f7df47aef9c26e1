"""Which saved game, if any, each row of a file looks like."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from experiments.models import Lesson, Match, MatchVersion, Round
from experiments.paper.likeness import content, looks_like, seating, tell_the_same
from experiments.paper.selectors.entries import StoredGame, entries
from experiments.paper.selectors.placing import Placed, is_exported
from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.records.replaying import Replayer
from nimclass.rules import Seat

Keys = Callable[[Record, Round | None], Iterable[object]]


class Version(NamedTuple):
    """A saved game as it stands, as it stood before a correction, or as a player told it."""

    game: StoredGame
    record: Record
    pupils_word: bool
    round: Round | None

    @property
    def source(self) -> str:
        return self.game.match.source

    @property
    def is_current(self) -> bool:
        return self.record is self.game.record


def find_twins(lesson: Lesson, rows: Sequence[Placed], planned: set[Round]) -> list[Version | None]:
    """Each game answers for one row, the closest likenesses first.

    `planned` are the rounds that were not made for a file.
    """
    saved, twins = list(_versions(lesson)), _Twins(rows, planned)
    named = [*saved, *_elsewhere(lesson, rows)]
    twins.pair(named, lambda record, _round: [(record.id, content(record))])
    # An id that somebody typed may have passed to another row, so it waits for its turn below.
    twins.pair([version for version in named if is_exported(version.record)], _id)
    twins.leave_out(index for index, row in enumerate(rows) if is_known_by_id(row.record))
    # A game that was counted on the wall is excluded once it is entered in full.
    saved = [v for v in saved if not (v.record.excluded and v.source == Match.Source.WALL)]
    twins.pair(saved, lambda record, round_: [(content(record), round_)])
    twins.pair(saved, lambda record, _round: [content(record)])
    twins.make_room(saved)
    twins.pair(saved, _as_saved, _as_row, lambda version, row: tell_the_same(version.record, row))
    twins.pair(saved, _as_saved, _as_row, _is_alike, other_readings=True)
    twins.pair(saved, _id)
    uploaded = [version for version in saved if version.source == Match.Source.FILE]
    twins.pair(uploaded, _all_but_the_winner)
    twins.pair_in_line(uploaded)
    return [twins.found.get(index) for index in range(len(rows))]


def is_known_by_id(record: Record) -> bool:
    """A page for home gives each game an id, so two equal games with different ids are two."""
    return record.from_home and is_exported(record)


class _Twins:
    def __init__(self, rows: Sequence[Placed], planned: set[Round]) -> None:
        self.found: dict[int, Version] = {}  # by the row's index
        self._rows = rows
        self._planned = planned
        self._taken: set[Match] = set()
        self._left_out: set[int] = set()

    def leave_out(self, indices: Iterable[int]) -> None:
        """These rows look like no further game."""
        self._left_out.update(indices)

    def _is_free(self, index: int) -> bool:
        return index not in self.found and index not in self._left_out

    def pair(
        self,
        versions: list[Version],
        keys: Keys,
        row_keys: Keys | None = None,
        test: Callable[[Version, Record], bool] = lambda _version, _row: True,
        other_readings: bool = False,
    ) -> None:
        """Gives each free row a free game that shares a key with it and passes the test.

        Games that the test cannot tell apart wait in one queue, so a row tries only a few.
        """
        free = [index for index in range(len(self._rows)) if self._is_free(index)]
        queues: dict[object, dict[object, deque[Version]]] = defaultdict(lambda: defaultdict(deque))
        for version in versions if free else ():
            match, record = version.game.match, version.record
            kind = (seating(record), record.winner, version.pupils_word, version.round)
            for key in keys(record, version.round) if match not in self._taken else ():
                queues[key][kind].append(version)

        def candidates(row: Placed) -> Iterator[Version]:
            for record in (row.record, *(row.other_readings if other_readings else ())):
                for key in (row_keys or keys)(record, row.round):
                    for queue in queues.get(key, {}).values():
                        while queue and queue[0].game.match in self._taken:
                            queue.popleft()
                        if queue and test(queue[0], record) and not self._are_apart(queue[0], row):
                            yield queue[0]

        # A row with fewer moves fits more games, so it chooses later.
        free.sort(key=lambda index: -len(self._rows[index].record.positions))
        for index in free if queues else ():
            if twin := next(candidates(self._rows[index]), None):
                self._take(index, twin)

    def make_room(self, versions: list[Version]) -> None:
        """Moves a row to another equal game, if a free row equals another version of its own."""
        equal, tried = defaultdict(list), set()
        for version in versions:
            equal[content(version.record)].append(version)
        holders = {twin.game.match: index for index, twin in self.found.items()}

        def place(index: int) -> bool:
            row, twin = self._rows[index], self.found.get(index)
            if (key := content(row.record)) in tried or (twin and twin.record.id == row.record.id):
                return False
            tried.add(key)
            for version in (each for each in equal[key] if not self._are_apart(each, row)):
                if version.game.match not in holders or place(holders[version.game.match]):
                    holders[version.game.match] = index
                    self._take(index, version)
                    return True
            return False

        for index in range(len(self._rows)):
            if self._is_free(index) and place(index):
                tried.clear()

    def pair_in_line(self, uploaded: list[Version]) -> None:
        """Finds a mended row by its place: its neighbour is the neighbour of its game."""
        of_match: dict[Match, list[Version]] = defaultdict(list)
        for version in uploaded:
            of_match[version.game.match].append(version)
        for step in (1, -1):
            line = sorted(of_match, key=lambda match: match.pk)[::step]
            after: dict[Match | None, Match] = {
                a: b for a, b in pairwise(line) if a.upload_id == b.upload_id
            }
            for index, row in list(enumerate(self._rows))[::step]:
                match = after.get(self._match_of(index - step))
                if match and match not in self._taken and self._is_free(index):
                    is_framed = after.get(match) == self._match_of(index + step)
                    mended = (v for v in of_match[match] if _is_mended(v, row.record, is_framed))
                    if twin := next(mended, None):
                        self._take(index, twin)

    def _match_of(self, index: int) -> Match | None:
        return self.found[index].game.match if index in self.found else None

    def _take(self, index: int, twin: Version) -> None:
        self.found[index] = twin
        self._taken.add(twin.game.match)

    def _are_apart(self, version: Version, row: Placed) -> bool:
        """A pair often has one result in two rounds, and without moves nothing else tells them."""
        has_no_moves = 1 in (len(row.record.positions), len(version.record.positions))
        by_id = row.record.id == version.record.id
        return len({row.round, version.round} & self._planned) == 2 and has_no_moves and not by_id


def _versions(lesson: Lesson) -> Iterator[Version]:
    """Games with fewer versions come first, since fewer rows can fit them."""
    older, replayer = defaultdict(list), cache(Replayer)
    kept = MatchVersion.objects.filter(match__round__lesson=lesson)
    for old in kept.select_related("first", "second").prefetch_related("round"):
        older[old.match_id].append(old)
    games = entries(Match.objects.filter(round__lesson=lesson))
    for game in sorted(games, key=lambda game: len(older[game.match.pk])):
        yield Version(game, game.record, bool(game.match.entered_by_id), game.match.round)
        for old in older[game.match.pk]:
            card = old.round.card if old.round else game.record.card
            with suppress(NimclassError):  # its round has been given another game since
                record = replace(
                    game.record,
                    card=card,
                    first=str(old.first or ""),
                    second=str(old.second or ""),
                    positions=replayer(card).replay(old.positions)[0],
                    winner=Seat(old.winner) if old.winner else None,
                )
                yield Version(game, record, bool(old.entered_by_id), old.round)


def _elsewhere(lesson: Lesson, rows: Sequence[Placed]) -> Iterator[Version]:
    """The games of the class's other lessons that the rows name.

    Any file may number its rows 1, 2, 3. Only an export speaks of other lessons.
    """
    named = {(row.record.id, row.record.lesson) for row in rows}
    in_class = Match.objects.filter(round__lesson__school_class=lesson.school_class)
    others = in_class.exclude(round__lesson=lesson).filter(uid__in={id_ for id_, _title in named})
    for game in entries(others):
        if is_exported(game.record) or (game.record.id, game.record.lesson) in named:
            yield Version(game, game.record, pupils_word=False, round=None)


def _id(record: Record, _round: Round | None) -> list[object]:
    return [record.id] if record.id else []


def _all_but_the_winner(record: Record, round_: Round | None) -> list[object]:
    return [(round_, record.card.rules, seating(record), record.positions)]


def _is_alike(version: Version, row: Record) -> bool:
    return looks_like(version.record, row, pupils_word=version.pupils_word)


def _beginnings(record: Record) -> list[int]:
    """A number for the game's rules and pair together with its start, its first move, and so on."""
    pair = hash((record.card.rules, frozenset(seating(record))))
    return list(accumulate(record.positions, lambda *both: hash(both), initial=pair))[1:]


def _as_saved(record: Record, _round: Round | None) -> list[object]:
    """With `_as_row`, the keys that two games share if the moves of one begin the other's."""
    beginnings = _beginnings(record)
    return [("is", beginnings[-1]), *(("begins", each) for each in beginnings)]


def _as_row(record: Record, _round: Round | None) -> list[object]:
    whole, *shorter = reversed(_beginnings(record))
    return [("is", whole), ("begins", whole), *(("is", each) for each in shorter)]


def _is_mended(version: Version, row: Record, is_framed: bool) -> bool:
    """Whether the two differ in one name, in the seats, or only in the moves or the start.

    A pair's next game differs only in the play too, so that needs the neighbours on both sides.
    """
    saved = version.record
    same_names = sum(a == b for a, b in zip(seating(saved), seating(row), strict=True))
    if saved.card.rules != row.card.rules:
        return False
    if same_names == 1:
        return (saved.positions, saved.winner) == (row.positions, row.winner)
    same_start = saved.positions[0] == row.positions[0]
    same_moves = len(row.positions) > 1 and row.positions[1:] in (
        saved.positions,
        saved.positions[1:],
    )
    return is_framed and {*seating(saved)} == {*seating(row)} and (same_start or same_moves)
