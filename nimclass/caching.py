"""Caches that are bounded by their memory, and that no thread has to wait for."""

import functools
import gc
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from types import FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

MEGABYTE = 2**20
_ENTRY_BYTES = 300
_CODE = (type, FunctionType, ModuleType)

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property  # noqa: TID251
else:

    class cached_property(functools.cached_property):  # noqa: TID251
        """Without Python 3.11's lock, by which one slow object holds up all others of its class."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = vars(instance)[self.attrname] = self.func(instance)
            return value


def weight_of(*values: object) -> int:
    """About how many bytes these hold, with all that they refer to but code."""
    seen: dict[int, object] = {}
    while new := {id(v): v for v in values if id(v) not in seen and not isinstance(v, _CODE)}:
        seen |= new
        values = tuple(gc.get_referents(*new.values()))
    return sum(map(sys.getsizeof, seen.values()))


class SizedCache(Generic[V]):
    """Holds at most `most_bytes`, and drops the oldest values first, unless they are still read."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        # Each is a value, its size, and whether it was read since it was last the oldest.
        self._entries: OrderedDict[Hashable, list[Any]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> V | None:
        if entry := self._entries.get(key):
            entry[2] = True
        return entry[0] if entry else None

    def keep(self, key: Hashable, value: V, size: int) -> None:
        """`size` is about how many bytes the key and the value hold."""
        with self._lock:
            if size > self.most_bytes or key in self._entries:
                return
            self.bytes += size
            while self.bytes > self.most_bytes:
                oldest, entry = next(iter(self._entries.items()))
                if entry[2]:
                    entry[2] = False
                    self._entries.move_to_end(oldest)
                else:
                    self.bytes -= self._entries.pop(oldest)[1]
            self._entries[key] = [value, size, False]

    def remembers(self, function: F, weigh: Callable[..., int] = weight_of) -> F:
        """The function, with its results kept here. `weigh` gets a result and its arguments."""

        @functools.wraps(function)
        def remembering(*arguments: Hashable) -> Any:
            if entry := self._entries.get(key := (remembering, *arguments)):
                entry[2] = True
                return entry[0]
            result = function(*arguments)
            self.keep(key, result, _ENTRY_BYTES + weigh(result, *arguments))
            return result

        return cast(F, remembering)


# What took some solving. The others are for what is cheap and many, and would crowd that out.
RESULTS: SizedCache[Any] = SizedCache(40 * MEGABYTE)
POSITIONS: SizedCache[Any] = SizedCache(32 * MEGABYTE)
MOVES: SizedCache[Any] = SizedCache(16 * MEGABYTE)
TEXTS: SizedCache[Any] = SizedCache(8 * MEGABYTE)
