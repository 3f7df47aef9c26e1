"""What judging keeps in memory."""

import tracemalloc

from nimclass.caching import SizedCache
from nimclass.rules import Position, builtin_cards
from nimclass.stats import judging
from nimclass.stats.judging import judge_each


def test_the_cache_drops_the_oldest_until_its_size_fits():
    cache = SizedCache(most_bytes=10)
    for key, size in [("a", 3), ("b", 3), ("c", 3), ("c", 3), ("d", 6), ("huge", 11)]:
        cache.keep(key, key.upper(), size)
    assert [cache.get(key) for key in ("a", "b", "c", "d", "huge")] == [None, None, "C", "D", None]


def test_judging_keeps_no_more_memory_than_its_cache_allows(monkeypatch):
    rules = builtin_cards()["wythoff"].rules
    monkeypatch.setattr(judging, "JUDGED", SizedCache(most_bytes=20_000))
    # Each position has hundreds of sizes of move.
    moves = [(rules, Position((1, n)), Position((n,)), 1) for n in range(200, 260)]
    next(judge_each(moves))
    tracemalloc.start()
    try:
        assert sum(judged.decision for judged in judge_each(moves)) == len(moves)
        kept, _peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 200_000
