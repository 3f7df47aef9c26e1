"""The threads of live play. Sockets hand them their work, and await the futures."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

# Moves have a thread of their own, so that none waits for a screen.
move_worker = ThreadPoolExecutor(1, "moves")
screen_worker = ThreadPoolExecutor(1, "screens")
# Pages that solve whatever they are sent run here too, but never on all of the threads.
SOLVER_THREADS = 3
solver_pool = ThreadPoolExecutor(SOLVER_THREADS, "solver")


class Batch(Generic[Item, Result]):
    """Calls `handle` on `worker` with all the items that wait, so that they share its queries.

    `handle` returns a result for each item, and must do no harm if it gets one twice.
    """

    def __init__(
        self,
        worker: ThreadPoolExecutor,
        handle: Callable[[Sequence[Item]], Sequence[Result]],
        largest: int = 100,
    ) -> None:
        self._worker, self._handle, self._largest = worker, handle, largest
        self._waiting: deque[tuple[Item, Future[Result]]] = deque()

    def submit(self, item: Item) -> Future[Result]:
        """Cancelling the future drops the item, if it is still waiting."""
        future: Future[Result] = Future()
        self._waiting.append((item, future))
        self._worker.submit(self._take_waiting)
        return future

    def _take_waiting(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), self._largest))]
        if jobs := [job for job in taken if job[1].set_running_or_notify_cancel()]:
            self._run(jobs)

    def _run(self, jobs: list[tuple[Item, Future[Result]]]) -> None:
        try:
            close_old_connections()  # as Django does before a request
            done = list(zip(jobs, self._handle([item for item, _future in jobs]), strict=True))
        except Exception as error:
            database_is_away = isinstance(error, OperationalError | InterfaceError)
            if len(jobs) > 1 and not database_is_away:
                # One faulty item must not cost the others their results.
                for job in jobs:
                    self._run([job])
                return
            logger.error("Live play failed: %s", error, exc_info=not database_is_away)
            for _item, future in jobs:
                future.set_exception(error)
        else:
            for (_item, future), result in done:
                future.set_result(result)
