"""CPU time of the solver beyond start-up, each game from a cold cache.

    python -m benchmarks.solver [--open-spiel PYTHON]

PYTHON is an interpreter with `open-spiel` installed, for the comparison with its minimax solver.
"""

import argparse
import subprocess
import time
from contextlib import suppress
from statistics import median

from benchmarks.caches import forget_all
from nimclass.rules import Card, builtin_cards
from nimclass.solver import TooLargeError, solve

MINIMAX = """
import time
from open_spiel.python.algorithms.minimax_solver import MinimaxSolver
started = time.process_time()
MinimaxSolver("nim(pile_sizes=30;30;30,is_misere=False)").solve()
print(time.process_time() - started)
"""
PAST_THE_BUDGET = [
    {"heaps": [30, 30], "moves": [{"split": "any"}, {"take_equal": "any"}]},
    {"heaps": [1000, 1000], "moves": [{"take": [2, 3]}, {"take_equal": [2]}]},
    {"heaps": [130, 140, 150], "moves": [{"take": [2, 3]}, {"take_equal": [2]}]},
    {"heaps": [1_000_000], "moves": [{"take": "primes"}]},
    {"heaps": [58], "moves": [{"split": "unequal"}], "last_move": "loses"},
    {"heaps": list(range(5, 15)), "moves": [{"add": [2, 5]}, {"multiply": [2, 4]}], "goal": 174},
    {"heaps": [0], "moves": [{"add": [2]}], "end": "total == 7"},
]


def seconds(card: Card, up_to: int | None = None, runs: int = 5) -> float:
    def once() -> float:
        forget_all()
        started = time.process_time()
        with suppress(TooLargeError):
            solve(card, up_to)
        return time.process_time() - started

    return median(once() for _run in range(runs))


def report(label: str, taken: float) -> None:
    print(f"{label:32}{taken:10.5f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open-spiel", metavar="PYTHON")
    peer = parser.parse_args().open_spiel
    cards = builtin_cards()

    for slug, card in cards.items():
        report(slug, seconds(card))
    report("grundy --up-to 10000", seconds(cards["grundy"], 10_000))
    for data in PAST_THE_BUDGET:
        report(f"refusing {data['heaps']}", seconds(Card.from_json(data), runs=1))
    ours = seconds(cards["nim"].starting_from([30, 30, 30]))
    report("nim --heaps 30,30,30", ours)
    if peer:
        theirs = float(subprocess.check_output([peer, "-c", MINIMAX]))
        report("the same in OpenSpiel", theirs)
        print(f"OpenSpiel takes {theirs / ours:,.0f} times as long")


if __name__ == "__main__":
    main()
