"""Emptying the caches, to measure or test from a cold start."""

from nimclass import caching
from nimclass.solver.methods.table_cache import MOST_BYTES, TABLE_CACHE


def forget_all():
    for cache in (caching.RESULTS, caching.POSITIONS, caching.MOVES, caching.TEXTS):
        cache.__init__(cache.most_bytes)
    TABLE_CACHE.__init__(MOST_BYTES)
