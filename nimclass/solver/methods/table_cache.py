"""Where all games keep their large tables, so that a long-running server's memory is bounded."""

from threading import Lock
from typing import Any, Protocol

MOST_BYTES = 64 * 2**20
MOST_TABLES = 256


class CachedTable(Protocol):
    @property
    def weight(self) -> int:
        """About how many bytes it holds."""


class TableCache:
    """A store of tables, bounded by weight. Reading never waits.

    It drops the oldest table first. The newest stays in any case, as somebody is about to read it.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._kept: list[tuple[object, CachedTable]] = []
        self._by_owner: dict[object, list[Any]] = {}
        self._lock = Lock()

    def tables(self, owner: object) -> list[Any]:
        """The tables kept for `owner`, newest first."""
        return self._by_owner.get(owner, [])

    def keep(self, owner: object, table: CachedTable, replacing: CachedTable | None = None) -> None:
        """Add a table, or weigh again one that has grown."""
        with self._lock:
            kept = [(its, t) for its, t in self._kept if t is not table and t is not replacing]
            weight = table.weight + sum(each.weight for _owner, each in kept)
            while kept and (weight > self._most_bytes or len(kept) >= MOST_TABLES):
                weight -= kept.pop(0)[1].weight
            self._kept = [*kept, (owner, table)]
            by_owner: dict[object, list[Any]] = {}
            for its_owner, each in reversed(self._kept):
                by_owner.setdefault(its_owner, []).append(each)
            self._by_owner = by_owner


TABLE_CACHE = TableCache(MOST_BYTES)
