"""The server's work for the largest requests: pooled lessons, a long export and a full grid.

    python -m benchmarks.large_results [--lessons 100] [--games-a-lesson 120]

Each runs first of all in a process of its own, so nothing is remembered. Linux only.
"""

import argparse
import gc
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib import import_module
from multiprocessing import get_context
from tempfile import TemporaryDirectory

from benchmarks.load import peak_memory_mb
from nimclass.host import store

EXPORTED_GAMES, GRID_ROWS, PUPILS = 5000, 100, 30
ROUNDS = [
    (slug, stage, skill)
    for stage, skill in (("before", 0.2), ("after", 0.7))
    for slug in ("twin-heaps", "take-five", "nim", "misere-nim")
]


def store_lesson(teacher, games_in_all, seed=0):
    from experiments.lessons.services.lessons import add_round, create_lesson
    from experiments.models import Match, SchoolClass
    from experiments.play.services.moves import log_games
    from nimclass.plans import simulate_class
    from nimclass.rules import builtin_cards

    school_class = SchoolClass.objects.create(teacher=teacher, name="Simulated", simulated=True)
    lesson = create_lesson(school_class, "Benchmark")
    pupils = cache(lambda name: school_class.pupils.create(name=name))
    for own_seed, (slug, stage, skill) in enumerate(ROUNDS, start=seed * len(ROUNDS)):
        round_ = add_round(lesson, builtin_cards()[slug], stage=stage)
        games, count = [], games_in_all // len(ROUNDS)
        for record in simulate_class(round_.card, PUPILS, count, skill, own_seed):
            first, second = pupils(record.first), pupils(record.second)
            match = Match(round=round_, first=first, second=second, simulated=True)
            games.append((match, record.positions, record.winner))
        log_games(games)
    return lesson


def fill(lessons, games_a_lesson):
    """Returns each request as (name, address, form)."""
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.urls import reverse

    from experiments.lessons.services.lessons import add_round, create_lesson
    from nimclass.rules import builtin_cards

    call_command("migrate", verbosity=0)
    teacher = User.objects.create_user("teacher")
    first, *others = (store_lesson(teacher, games_a_lesson, seed).pk for seed in range(lessons))
    pooled = reverse("analytics", args=[first], query={"also": others})
    export = reverse("analytics-export", args=[store_lesson(teacher, EXPORTED_GAMES).pk])
    on_paper = create_lesson(teacher.classes.create(name="Paper"), "Paper")
    names = [f"Simulated {number}" for number in range(30)]
    for name in names:
        on_paper.school_class.pupils.create(name=name)
    rows = {
        "round": [add_round(on_paper, builtin_cards()["nim"]).pk] * GRID_ROWS,
        "first": [names[row % 15] for row in range(GRID_ROWS)],
        "second": [names[15 + (row + row // 15) % 15] for row in range(GRID_ROWS)],
        "positions": ["3 5 7 > 3 5 > 3 > 0"] * GRID_ROWS,
        "winner": [""] * GRID_ROWS,
        "id": [f"row{row}" for row in range(GRID_ROWS)],
        "save": 1,
    }
    grid = reverse("paper-rows", args=[on_paper.pk])
    return [
        (f"pool {lessons} lessons", pooled, None),
        (f"moves.xlsx of {EXPORTED_GAMES} games", export + "?file=moves.xlsx", None),
        (f"save {GRID_ROWS} grid rows", grid, rows),
        ("save them again", grid, rows),
        ("correct them all", grid, rows | {"positions": ["3 5 7 > 3 7 > 3 > 0"] * GRID_ROWS}),
    ]


def measure(address, form):
    """CPU seconds, megabytes added to the peak, and queries."""
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get())
    client.get("/")
    import_module("nimclass.report.document")
    gc.freeze()  # as the server does
    memory, start = peak_memory_mb(os.getpid()), time.process_time()
    with CaptureQueriesContext(connection) as queries:
        response = client.post(address, form) if form else client.get(address)
    if response.status_code != 200 or (form and response.json() != {"saved": True}):
        raise SystemExit(f"{address} failed")
    return time.process_time() - start, peak_memory_mb(os.getpid()) - memory, len(queries)


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn"), store.start_django) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, default=100)
    parser.add_argument("--games-a-lesson", type=int, default=120)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["NIMCLASS_DATA_DIR"] = folder
        requests = in_new_process(fill, options.lessons, options.games_a_lesson)
        print(f"{'request':26} {'CPU, s':>7} {'MB more':>8} {'queries':>8}")
        for name, address, form in requests:
            seconds, megabytes, queries = in_new_process(measure, address, form)
            print(f"{name:26} {seconds:7.2f} {megabytes:8.0f} {queries:8}", flush=True)


if __name__ == "__main__":
    main()
