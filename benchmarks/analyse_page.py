"""The server's time for the results and the report of one simulated lesson.

python benchmarks/analyse_page.py
"""

import os
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import django

PUPILS, GAMES, VIEWS = 30, 240, 15
ROUNDS = [
    (slug, stage, skill)
    for stage, skill in (("before", 0.2), ("after", 0.7))
    for slug in ("twin-heaps", "take-five", "nim", "misere-nim")
]


def store_lesson(teacher: Any, games_in_all: int = GAMES, seed: int = 0) -> Any:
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


def measure() -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from django.urls import reverse

    from experiments.models import Match, Move

    call_command("migrate", verbosity=0)
    teacher = User.objects.create_user("teacher")
    lesson = store_lesson(teacher)
    client = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    client.force_login(teacher)
    print(f"{Match.objects.count()} games, {Move.objects.count()} moves")
    print(f"{'page':14} {'CPU, ms':>8} {'queries':>8}")
    for key, route in {"results": "analytics", "report": "analytics-report"}.items():
        address, seconds = reverse(route, args=[lesson.pk]), []
        with CaptureQueriesContext(connection) as queries:
            if client.get(address).status_code != 200:
                raise SystemExit(f"{address} failed")
        count = len(queries)
        for _ in range(VIEWS):
            start = time.process_time()
            client.get(address)
            seconds.append(time.process_time() - start)
        print(f"{key:14} {1000 * median(seconds):8.0f} {count:8}")
    connection.close()


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(NIMCLASS_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="nimclass.settings")
        django.setup()
        measure()
