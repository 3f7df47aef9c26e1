"""What the solver keeps in memory."""

from types import SimpleNamespace

from nimclass.rules import Card, Position
from nimclass.solver import Solver, first_wins
from nimclass.solver.methods.table_cache import TABLE_CACHE, TableCache


def test_the_oldest_tables_go_first_and_the_newest_stays_whatever_it_weighs():
    cache, kept = TableCache(most_bytes=10), []
    for number, weight in enumerate([4, 4, 4, 11, 4]):
        cache.keep("owner", SimpleNamespace(weight=weight, number=number))
        kept.append([table.number for table in cache.tables("owner")])
    assert kept == [[0], [1, 0], [2, 1], [3], [4]]


def test_who_wins_a_start_is_remembered_without_its_table(monkeypatch):
    card = Card.from_json({"heaps": [70, 71], "moves": [{"take": [3, 7]}, {"take_equal": [2]}]})
    winner = first_wins(card.rules, card.start)
    monkeypatch.delattr(Solver, "wins")
    assert first_wins(card.rules, card.start) == winner


def test_large_tables_of_heaps_count_towards_the_cache():
    rules = Card.from_json({"heaps": [1], "moves": [{"take": [1, 3, 4]}]}).rules
    Solver(rules).wins(Position((1_000_000,)))
    owner, table = TABLE_CACHE._kept[-1]
    assert (table.weight > 8_000_000, len(TABLE_CACHE.tables(owner))) == (True, 1)
