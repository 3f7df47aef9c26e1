"""`nimclass analyse` on a million moves, against parsing the same file in plain Python.

    python benchmarks/analyse.py [--moves 1000000] [--games nim take-five]

Each figure is the least of a few runs of a whole process, start-up included, in CPU seconds.
Needs a system with `os.wait4` (not Windows).
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).resolve().parents[1]
LESSON_GAMES = ["twin-heaps", "take-five", "nim", "misere-nim", "wythoff", "kayles"]
PUPILS, SKILL, RUNS = 600, 0.4, 3

# Every position becomes a sorted tuple of numbers. Nothing is checked, judged or kept.
PLAIN_PARSER = """
import csv, sys
with open(sys.argv[1], newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        [tuple(sorted(int(heap) for heap in text.split())) for text in row["positions"].split(">")]
"""


def write_files(folder: Path, slugs: list[str], sizes: list[int]) -> None:
    """Simulated games, none of them a copy. Each file is the beginning of the next."""
    sys.path.insert(0, str(PROJECT))
    from nimclass.plans.simulation import play_on
    from nimclass.records import Stage, records_csv
    from nimclass.rules import builtin_cards
    from nimclass.solver import Player

    rng, players = Random(1), [Player(SKILL)] * PUPILS
    games = cycle([play_on(builtin_cards()[slug], players, rng) for slug in slugs])
    records, moves = [], 0
    for size in sizes:
        while moves < size:
            records.append(replace(next(next(games)), stage=rng.choice(list(Stage))))
            moves += len(records[-1].positions) - 1
        (folder / f"{size}.csv").write_bytes(records_csv(records, for_excel=False))


def measure(*arguments: str) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    runs = []
    for _ in range(RUNS):
        command = [sys.executable, *arguments]
        with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command} failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        runs.append((usage.ru_utime + usage.ru_stime, megabytes))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--games", nargs="+", default=LESSON_GAMES)
    options = parser.parse_args()
    sizes = [1, options.moves // 4, options.moves // 2, options.moves]
    with TemporaryDirectory() as folder:
        # In a process of its own: a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_files, Path(folder), options.games, sizes).result()
        print(f"{'moves':>9} {'parse, s':>9} {'analyse, s':>11} {'ratio':>6} {'MB':>5}")
        for size in sizes:
            file = str(Path(folder) / f"{size}.csv")
            plain, _ = measure("-c", PLAIN_PARSER, file)
            seconds, megabytes = measure("-m", "nimclass", "analyse", file, "--json")
            print(f"{size:9,} {plain:9.2f} {seconds:11.2f} {seconds / plain:6.1f} {megabytes:5.0f}")


if __name__ == "__main__":
    main()
