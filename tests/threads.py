"""Putting the server's threads in a known state, with no waiting by the clock."""

import threading
from contextlib import contextmanager

PATIENCE_SECONDS = 30


@contextmanager
def held(worker, threads=1):
    """Keeps this many of a worker's threads busy, so that other jobs wait in its queue."""
    begun, let_go = threading.Semaphore(0), threading.Event()

    def hold():
        begun.release()
        let_go.wait()

    jobs = []
    try:
        for _thread in range(threads):
            jobs.append(worker.submit(hold))
            assert begun.acquire(timeout=PATIENCE_SECONDS)
        yield
    finally:
        let_go.set()
    for job in jobs:
        job.result(PATIENCE_SECONDS)
