"""What judging keeps in memory."""

import tracemalloc

from nimclass.caching import SizedCache
from nimclass.rules import Position, builtin_cards
from nimclass.stats import judging
from nimclass.stats.judging import judge_each


def test_judging_keeps_no_more_memory_than_its_cache_allows(monkeypatch):
    rules = builtin_cards()["wythoff"].rules
    monkeypatch.setattr(judging, "POSITIONS", SizedCache(most_bytes=20_000))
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
