"""Editing a titled, ordered list that may be open in two tabs: a plan, or a problem set.

A change names its item by an id, and says what its page had `seen`: a fingerprint.
"""

import hashlib
import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from django.db import models, transaction
from django.forms import BaseForm
from django.http import HttpRequest

from experiments.errors import RefusedError
from experiments.web.backing_up import BEFORE_DELETION, back_up
from experiments.web.refusals import refusal_shown

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Json = dict[str, Any]
Row = TypeVar("Row", bound=models.Model)


class ChangedElsewhereError(RefusedError):
    """The page is older than what it edits. Sending the change again with `seen` will store it."""

    def __init__(self, message: str, seen: str) -> None:
        super().__init__(message)
        self.seen = seen


def fingerprint(value: object) -> str:
    """A short text that changes whenever the JSON value does. Empty for None."""
    text = json.dumps(value, sort_keys=True)
    return "" if value is None else hashlib.sha256(text.encode()).hexdigest()[:16]


def with_ids(items: Iterable[Json]) -> list[Json]:
    """The items as a row stores them, each with a new id."""
    return [{"id": secrets.token_hex(6), **item} for item in items]


def by_id(stored: Iterable[Json]) -> dict[str, Json]:
    """Stored items by their ids, in order, and without them."""
    return {item.pop("id"): item for item in map(dict, stored)}


class ListEditor(ABC, Generic[Row]):
    """Changes one row, under a lock. A subclass says how the row keeps its list."""

    list_key: ClassVar[str]
    max_items: ClassVar[int]
    # The messages for: too_many, renamed, changed, removed, not_moved and not_removed.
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

    @transaction.atomic
    def describe(self, entered: Json, seen: str) -> None:
        """Stores a title and a summary, unless the page sent back what it had shown."""
        self._lock()
        now = fingerprint(self.description)
        if fingerprint(entered) in (seen, now):
            return
        if seen != now:
            raise ChangedElsewhereError(self.refusals["renamed"] % self.description, now)
        self.store(entered)

    def put(self, item_id: str, item: Json, seen: str, page: str) -> str:
        """Replaces an item, or appends one if nothing was `seen`, and returns its id.

        `page` tells one opening of the form from another: each adds a given content once.
        """
        with self.editing() as items:
            if not seen:
                items.setdefault(item_id := fingerprint([page, item]), item)
            elif (now := fingerprint(items.get(item_id))) in (seen, fingerprint(item)):
                items[item_id] = item
            else:
                message = self.refusals["changed" if now else "removed"]
                raise ChangedElsewhereError(str(message), now)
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

    def remove(self, item_id: str, seen: str) -> None:
        """Removes an item that is as the page had seen it. One that is gone is no error."""
        with self.editing() as items:
            if item_id in items:
                if fingerprint(items[item_id]) != seen:
                    raise RefusedError(str(self.refusals["not_removed"]))
                self.take_out(items, item_id)

    def take_out(self, items: dict[str, Json], item_id: str) -> None:
        del items[item_id]

    def delete(self) -> None:
        self.row.delete()

    @contextmanager
    def editing(self) -> Iterator[dict[str, Json]]:
        """Locks the row and gives its `items`, then stores them as they are left."""
        with transaction.atomic():
            self._lock()
            yield (items := self.items)
            self.store({self.list_key: [{"id": key, **item} for key, item in items.items()]})

    def _lock(self) -> None:
        self.row.refresh_from_db(from_queryset=type(self.row)._default_manager.select_for_update())


class EditPage:
    """A request to a form that edits `shown`: a JSON value, or None for a new item.

    The template sends `seen` back in a hidden field.
    """

    def __init__(self, request: HttpRequest, shown: object) -> None:
        self.seen = request.POST.get("seen", fingerprint(shown))
        # Each rendering has its own CSRF token. After Back, sent-before.js names the earlier one.
        self.token = request.POST.get("sent_before") or request.POST.get("csrfmiddlewaretoken", "")

    @contextmanager
    def saving(self, form: BaseForm) -> Iterator[None]:
        """Puts a refusal on the form. After a conflict, sending the form again will store it."""
        with refusal_shown(form):
            try:
                yield
            except ChangedElsewhereError as conflict:
                self.seen = conflict.seen
                raise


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
                editor.remove(item_id, request.POST.get("seen", ""))
        return True
    return False
