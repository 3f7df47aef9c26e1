"""Editing a titled, ordered list that may be open in two tabs: a plan, or a problem set.

A change names its item by an id, and says what its page had `seen`.
"""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django.db import models
from django.http import HttpRequest

from experiments.errors import RefusedError
from experiments.models.locking import locked
from experiments.web.backing_up import BEFORE_DELETION, back_up
from experiments.web.refusals import refusal_shown
from experiments.web.seen import Seen, fingerprint

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Json = dict[str, Any]
Row = TypeVar("Row", bound=models.Model)


def with_ids(items: Iterable[Json]) -> list[Json]:
    """The items as a row stores them, each with a new id."""
    return [{"id": secrets.token_hex(6), **item} for item in items]


def by_id(stored: Iterable[Json]) -> dict[str, Json]:
    """Stored items by their ids, in order, and without them."""
    return {item.pop("id"): item for item in map(dict, stored)}


def listed(items: dict[str, Json], read: Iterable[object]) -> list[tuple[str, object, Seen]]:
    """For a loop around web/_arrange.html: each item's id, what it reads as, and its guard."""
    return [(key, each, Seen({"item": items[key]})) for key, each in zip(items, read, strict=True)]


class ListEditor(ABC, Generic[Row]):
    """Changes one row, under a lock. A subclass says how the row keeps its list."""

    list_key: ClassVar[str]
    max_items: ClassVar[int]
    # The messages for: too_many, removed, not_moved and not_removed.
    refusals: ClassVar[dict[str, "StrOrPromise"]]

    def __init__(self, row: Row) -> None:
        self.row = row

    @abstractmethod
    def load(self) -> Json:
        """The row's `title`, `summary`, and list under `list_key`."""

    @abstractmethod
    def store(self, changes: Json) -> None:
        """Writes some of the keys that `load` gives."""

    @property
    def description(self) -> Json:
        return {key: self.load()[key] for key in ("title", "summary")}

    @property
    def items(self) -> dict[str, Json]:
        return by_id(self.load()[self.list_key])

    def describe(self, entered: Json, seen: Seen) -> None:
        """Stores those parts of the `description` that were changed on the page."""
        with locked(self.row):
            if changes := seen.changes(self.description, entered):
                self.store(changes)

    def put(self, item_id: str, item: Json, seen: Seen, page: str) -> str:
        """Replaces an item, or appends one if none was `seen`, and returns its id.

        `page` tells one opening of the form from another: each adds a given content once.
        """
        with self.editing() as items:
            if not seen.parts.get("item"):
                items.setdefault(item_id := fingerprint([page, item]), item)
            elif item_id not in items:
                seen.check({"item": None}, self.refusals["removed"])
            elif seen.changes({"item": items[item_id]}, {"item": item}):
                items[item_id] = item
            if len(items) > self.max_items:
                raise RefusedError(self.refusals["too_many"] % {"most": self.max_items})
        return item_id

    def move(self, item_id: str, by: int) -> None:
        """Moves an item so many places down, or up if `by` is negative."""
        with self.editing() as items:
            if item_id not in items:
                raise RefusedError(str(self.refusals["not_moved"]))
            order = list(items)
            index = order.index(item_id)
            order.insert(max(index + by, 0), order.pop(index))
            for each in order:
                items[each] = items.pop(each)

    def remove(self, item_id: str, seen: Seen) -> None:
        """Removes an item that is as the page had seen it. One that is gone is no error."""
        with self.editing() as items:
            if item_id in items:
                seen.check({"item": items[item_id]}, self.refusals["not_removed"])
                self.take_out(items, item_id)

    def take_out(self, items: dict[str, Json], item_id: str) -> None:
        del items[item_id]

    def delete(self) -> None:
        self.row.delete()

    @contextmanager
    def editing(self) -> Iterator[dict[str, Json]]:
        """Locks the row and gives its `items`, then stores them as they are left."""
        with locked(self.row):
            yield (items := self.items)
            self.store({self.list_key: [{"id": key, **item} for key, item in items.items()]})


def page_token(request: HttpRequest) -> str:
    """Each rendering has its own CSRF token. After Back, sent-before.js names the earlier one."""
    return request.POST.get("sent_before") or request.POST.get("csrfmiddlewaretoken", "")


def arrange(request: HttpRequest, editor: ListEditor[Any], item_id: str) -> bool:
    """Does what a button of web/_arrange.html asks. False if it was refused, with a message."""
    with refusal_shown(request):
        match request.POST.get("action"):
            case "up":
                editor.move(item_id, -1)
            case "down":
                editor.move(item_id, 1)
            case "remove":
                back_up(request, BEFORE_DELETION)
                editor.remove(item_id, Seen({}, request))
        return True
    return False
