from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, OperationalError

from experiments.live.workers import Batch
from tests.threads import PATIENCE_SECONDS, held


@pytest.fixture
def worker():
    with ThreadPoolExecutor(1) as executor:
        yield executor


def results(futures):
    """Each one's outcome, or the type of its error."""
    return [
        type(e) if (e := each.exception(PATIENCE_SECONDS)) else each.result() for each in futures
    ]


def test_those_that_wait_together_are_done_together_but_for_the_cancelled(worker):
    batches = []

    def double(numbers):
        batches.append(numbers)
        return [2 * number for number in numbers]

    batch = Batch(worker, double, largest=3)
    with held(worker):
        futures = [batch.submit(number) for number in range(6)]
        assert futures.pop(4).cancel()
    assert results(futures) == [0, 2, 4, 6, 10]
    assert batches == [[0, 1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("error", "outcomes"),
    [
        (KeyError, [1, KeyError, 3]),
        (IntegrityError, [1, IntegrityError, 3]),
        # To try each alone would be to wait for a database that is down once for each.
        (OperationalError, [OperationalError] * 3),
    ],
)
def test_a_faulty_item_costs_neither_the_others_nor_the_thread(worker, error, outcomes):
    def refuse_two(numbers):
        if 2 in numbers:
            raise error
        return numbers

    batch = Batch(worker, refuse_two)
    with held(worker):
        futures = [batch.submit(number) for number in (1, 2, 3)]
    assert results(futures) == outcomes
    assert results([batch.submit(4)]) == [4]


def test_a_missing_outcome_is_an_error_and_no_endless_wait(worker):
    assert results([Batch(worker, lambda items: []).submit(1)]) == [ValueError]
