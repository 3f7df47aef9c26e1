"""The cache of tables is bounded, and keeps those of a game in play."""

from types import SimpleNamespace

from nimclass.rules import Card, Position
from nimclass.solver import Solver, solver_for
from nimclass.solver.methods import table_cache
from nimclass.solver.methods.table_cache import TABLE_CACHE, TableCache


def test_previews_of_other_starts_and_games_leave_a_game_in_play_its_table(monkeypatch):
    for name in ("_kept", "_by_owner", "_reserved_until"):
        monkeypatch.setattr(TABLE_CACHE, name, type(getattr(TABLE_CACHE, name))())
    monkeypatch.setattr(TABLE_CACHE, "_most_bytes", 50_000)
    rules = Card.from_json({"heaps": [1], "moves": [{"take": [3, 7]}, {"take_equal": [2]}]}).rules
    solver, start = solver_for(rules), Position((70, 71))
    solver.reserve(start)
    solver.wins(start)
    for other in (Position((2, 2000)), Position((3, 2001)), Position((4, 2002))):
        solver.wins(other)
    solver_for.cache_clear()
    assert solver_for(rules).tables_for(start)
    assert not solver.tables_for(Position((71, 72)))
    assert len(TABLE_CACHE._kept) == 2


def test_reserved_tables_are_bounded_too_and_a_reservation_runs_out(monkeypatch):
    class Reader:
        def tables_for(self, position):
            return tables[:3]

    kept, tables = TableCache(most_bytes=10), [SimpleNamespace(weight=4, n=n) for n in range(5)]
    kept.reserve(reader := Reader(), "start")
    for table in tables[:4]:
        kept.keep("owner", table)
    assert [table.n for table in kept.tables("owner")] == [3, 2, 1]
    monkeypatch.setattr(table_cache, "RESERVED_SECONDS", -1)
    kept.reserve(reader, "start")
    kept.keep("owner", tables[4])
    assert [table.n for table in kept.tables("owner")] == [4, 3]


def test_large_tables_of_heaps_count_towards_the_cache():
    rules = Card.from_json({"heaps": [1], "moves": [{"take": [1, 3, 4]}]}).rules
    Solver(rules).wins(Position((1_000_000,)))
    owner, table = TABLE_CACHE._kept[-1]
    assert (table.weight > 8_000_000, len(TABLE_CACHE.tables(owner))) == (True, 1)
