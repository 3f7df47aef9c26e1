"""Where all games keep their large tables, so that a long-running server's memory is bounded."""

import time
from collections.abc import Iterable
from threading import Lock
from typing import Any, Protocol

from nimclass.rules import Position

MOST_BYTES = 96 * 2**20
MOST_TABLES = 256
MOST_RESERVATIONS = 1_024
RESERVED_SECONDS = 20 * 60


class CachedTable(Protocol):
    @property
    def weight(self) -> int:
        """About how many bytes it holds."""


class TableReader(Protocol):
    def tables_for(self, position: Position) -> Iterable[CachedTable]:
        """The cached tables from which it answers for this position and all that can follow."""


class TableCache:
    """A store of tables, bounded by weight. Reading never waits.

    It drops the oldest table first, and a reserved one only when no other is left. The newest
    stays in any case, as somebody is about to read it.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._kept: list[tuple[object, CachedTable]] = []
        self._by_owner: dict[object, list[Any]] = {}
        self._reserved_until: dict[tuple[TableReader, Position], float] = {}
        self._lock = Lock()
        self._reserving = Lock()

    def tables(self, owner: object) -> list[Any]:
        """The tables kept for `owner`, newest first."""
        return self._by_owner.get(owner, [])

    def reserve(self, reader: TableReader, position: Position) -> None:
        """For a while, keeps what `reader` needs for this position before anything else."""
        with self._reserving:
            reserved = self._reserved_until
            reserved.pop((reader, position), None)
            reserved[reader, position] = time.monotonic() + RESERVED_SECONDS
            if len(reserved) > MOST_RESERVATIONS:
                del reserved[next(iter(reserved))]

    def reservations(self) -> list[tuple[Any, Position]]:
        """Each reader and position whose reservation still holds."""
        with self._reserving:
            now = time.monotonic()
            return [each for each, until in self._reserved_until.items() if until > now]

    def keep(self, owner: object, table: CachedTable, replacing: CachedTable | None = None) -> None:
        """Add a table, or weigh again one that has grown."""
        with self._lock:
            others = [(its, t) for its, t in self._kept if t is not table and t is not replacing]
            self._kept = [*self._fitting(others, self._most_bytes - table.weight), (owner, table)]
            by_owner: dict[object, list[Any]] = {}
            for its_owner, each in reversed(self._kept):
                by_owner.setdefault(its_owner, []).append(each)
            self._by_owner = by_owner

    def _fitting(
        self, entries: list[tuple[object, CachedTable]], room: int
    ) -> list[tuple[object, CachedTable]]:
        weight = sum(table.weight for _owner, table in entries)
        if weight <= room and len(entries) < MOST_TABLES:
            return entries
        reserved = {
            id(table) for reader, at in self.reservations() for table in reader.tables_for(at)
        }
        dropped: set[int] = set()
        for _owner, table in sorted(entries, key=lambda entry: id(entry[1]) in reserved):
            # Reserved tables may fill the cache by themselves, beside the newest.
            most = self._most_bytes if id(table) in reserved else room
            if weight <= most and len(entries) - len(dropped) < MOST_TABLES:
                break
            dropped.add(id(table))
            weight -= table.weight
        return [entry for entry in entries if id(entry[1]) not in dropped]


TABLE_CACHE = TableCache(MOST_BYTES)
