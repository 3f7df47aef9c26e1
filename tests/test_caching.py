import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nimclass.caching import SizedCache, cached_property
from nimclass.rules import Card
from tests.threads import PATIENCE_SECONDS


def test_one_slow_object_holds_up_no_other_of_its_class():
    both_inside = threading.Barrier(2, timeout=PATIENCE_SECONDS)

    class Screen:
        @cached_property
        def key(self):
            return both_inside.wait()

    screens = [Screen(), Screen()]
    with ThreadPoolExecutor(2) as pool:
        keys = list(pool.map(lambda screen: screen.key, screens))
    assert sorted(keys) == [0, 1]
    assert [screen.key for screen in screens] == keys


def test_the_cache_drops_the_oldest_until_its_size_fits():
    cache = SizedCache(most_bytes=10)
    for key, size in [("a", 3), ("b", 3), ("c", 3), ("c", 3), ("d", 6), ("huge", 11)]:
        cache.keep(key, key.upper(), size)
    assert [cache.get(key) for key in ("a", "b", "c", "d", "huge")] == [None, None, "C", "D", None]


def test_a_result_that_is_still_read_outlasts_newer_ones():
    asked = []
    remembered = SizedCache(most_bytes=5_000).remembers(asked.append)
    for number in range(100):
        remembered("often")
        remembered(number)
    remembered(0)
    assert (asked.count("often"), asked.count(0)) == (1, 2)


@pytest.mark.parametrize(
    ("argument", "result"),
    [
        (int, lambda n: {(n, k): [k] * 9 for k in range(300)}),
        (int, lambda n: np.zeros(9_000)),
        (lambda n: str(n) * 40_000, len),
        (lambda n: Card.from_json({"heaps": [9], "moves": [{"take": [*range(n, 1999, 2)]}]}), id),
    ],
)
def test_memory_stays_within_the_bound_whatever_is_remembered(argument, result):
    remembered = SizedCache(most_bytes=300_000).remembers(result)
    tracemalloc.start()
    try:
        for number in range(1, 41):
            remembered(argument(number))
        kept, _peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 100_000 < kept < 450_000
