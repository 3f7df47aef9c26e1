"""Keeps pages that are slow to build from crowding out pupils' moves."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse

# Past this a page goes ahead anyway, so that one very slow page holds up no other.
LONGEST_WAIT_SECONDS = 2

_turn = threading.Lock()


def taking_turns(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """One such view runs at a time. Threads share a core, so nothing is lost by that."""

    @wraps(view)
    def in_turn(*args: Any, **kwargs: Any) -> HttpResponse:
        has_turn = _turn.acquire(timeout=LONGEST_WAIT_SECONDS)
        try:
            return view(*args, **kwargs)
        finally:
            if has_turn:
                _turn.release()

    return in_turn
