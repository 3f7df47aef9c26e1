"""CPU time of every page and command, on a small store and on one ten times larger.

    python -m benchmarks.routes [--seed N] [--games built-in own] [--scales 1 10] [--all]

The pages are found by walking the routes, so a new one is timed without being listed here. Each is
viewed with every cache empty, and then again. The own games are drawn at random from the seed, in
the exam's manner. All pupils and games are simulated. Linux only.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.caches import forget_all
from benchmarks.large_results import in_new_process
from benchmarks.load import peak_memory_mb

PUPILS = 35
# In the small store.
LESSONS, PROBLEMS, PLANS = 6, 5, 2
EXIT_QUESTIONS = 3
SHOWN_FROM = 0.3  # seconds
BUILT_IN = ("take-five", "nim", "misere-nim", "twin-heaps", "wythoff", "kayles")


def all_patterns(patterns=None):
    from django.urls import get_resolver

    for pattern in patterns or get_resolver().url_patterns:
        yield from (
            all_patterns(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern]
        )


def own_game(rng):
    heaps = [rng.randint(5, 20), rng.randint(30, 60)]
    moves = [{"add": rng.sample(range(1, 6), rng.randint(1, 2))}, {"multiply": [rng.randint(2, 3)]}]
    goal = rng.randint(150, 350)
    # The game form writes the first; a condition or a formula makes a number game of it.
    ending = rng.choice([{"goal": goal}, {"goal": goal}, {"end": f"total >= {goal}"}])
    return {"name": f"Own game to {goal}", "heaps": heaps, "moves": moves, **ending}


def cards(games, rng):
    from nimclass.rules import Card, builtin_cards

    while True:
        yield (
            Card.from_json(own_game(rng))
            if games == "own"
            else builtin_cards()[rng.choice(BUILT_IN)]
        )


def problem_set(drawn, size, rng):
    """Each problem has own numbers. It asks who wins, or an exam question that has an answer."""
    from nimclass.problems import Problem, ProblemSet
    from nimclass.problems.exam import EXAM_QUESTIONS

    problems = []
    for card in (next(drawn) for _number in range(size)):
        asked = Problem(card, own_numbers=True, exam=rng.choice(["", "", *EXAM_QUESTIONS]))
        problems.append(asked if asked.task and asked.task.values else replace(asked, exam=""))
    return ProblemSet("Simulated", "", tuple(problems))


def fill(games, scale, seed):
    """Returns the arguments that addresses need."""
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from experiments.games.services import save_game
    from experiments.lessons.selectors.agenda import lesson_agenda
    from experiments.lessons.services.steps import close_lesson, go_to
    from experiments.models import Match, Step
    from experiments.plans.selectors.plans import with_other_game
    from experiments.plans.services import create_plan, lesson_by_plan
    from experiments.problems.services import create_set
    from experiments.questions.services import set_questions
    from experiments.simulation.services import answers, pupils
    from nimclass.plans import ready_plans
    from nimclass.problems import set_to_json

    call_command("migrate", verbosity=0)
    rng, teacher = Random(seed), User.objects.create_superuser("teacher", password="simulated")
    pupils.dice.seed(seed)
    drawn, first = cards(games, rng), ready_plans()["is-it-chance"]
    game = save_game(teacher, replace(next(drawn), slug="", name="Own", names=()))
    saved_set = create_set(teacher, problem_set(drawn, PROBLEMS * scale, rng))
    plans = [
        create_plan(teacher, with_other_game(first, next(drawn))) for _ in range(PLANS * scale)
    ]
    school_class = teacher.classes.create(name="Simulated", simulated=True, model_class="typical")
    lesson = None
    for _number in range(LESSONS * scale):
        if lesson:
            close_lesson(lesson)
        lesson = lesson_by_plan(school_class, with_other_game(first, next(drawn)))
        set_questions(lesson, Step.EXIT, set_to_json(problem_set(drawn, EXIT_QUESTIONS, rng)))
        pupils.seat_pupils(lesson, PUPILS)
        for item in lesson_agenda(lesson):
            go_to(lesson, item.step, item.round)
            pupils.take_part(lesson)
            answers.answer_questions(lesson)
    match = Match.objects.filter(round__lesson=lesson, challenge=False, ply__gt=2).last()
    attendance = lesson.attendances.get(pupil=match.first or match.second)
    attendance.pupil.answers.filter(quiz__lesson=lesson).delete()  # so that the phone asks
    return {
        "class_id": school_class.pk,
        "lesson_id": lesson.pk,
        "round_id": match.round_id,
        "match_id": match.pk,
        "pupil_id": attendance.pupil_id,
        "attendance_id": attendance.pk,
        "plan_id": plans[0].pk,
        "key": plans[0].pk,
        "set_id": saved_set.pk,
        "set_key": saved_set.pk,
        "problem_id": saved_set.set_json["problems"][0]["id"],
        "number": 1,
        "slug": game.slug,
        "code": lesson.code,
        "method": "symmetry",
        "device": attendance.token,
        "plans": [each.pk for each in plans],
        "lessons": [*school_class.lessons.values_list("pk", flat=True)],
    }


def addresses(known):
    """Each route's address by its name, and the queries that make a page do much more."""
    from django.urls import reverse

    queries = {
        "worksheet": [{"variants": PUPILS}],
        "worksheet-key": [{"variants": PUPILS}],
        "game": [{}, {"heaps": "17, S"}],
        "analytics": [{}, {"by": "stage"}, {"also": known["lessons"][:-1]}],
        "round-practice": [{}, {"leave": "total mod 3 = 0"}],
        "analytics-export": [{}, {"file": "moves.xlsx"}],
    }
    for pattern in all_patterns():
        arguments = {name: known.get(name, 1) for name in pattern.pattern.converters}
        for query in queries.get(pattern.name, [{}]):
            name = f"{pattern.name} {' '.join(query)} {query.get('file', '')}".strip()
            yield name, reverse(pattern.name, kwargs=arguments, query=query)


def twice(work, *arguments):
    """None if the work is a request that gets no page."""
    forget_all()
    seconds = []
    for _time in range(2):
        start = time.process_time()
        if getattr(work(*arguments), "status_code", 200) != 200:
            return None
        seconds.append(time.process_time() - start)
    return seconds


def rehearse(client, key):
    """Leads a rehearsal of the plan from start to end, with the projector open."""
    from experiments.lessons.selectors.agenda import lesson_agenda
    from experiments.lessons.services.steps import go_to
    from experiments.models import Lesson

    client.post(f"/plans/{key}/rehearse/")
    lesson = Lesson.objects.latest("pk")
    for item in lesson_agenda(lesson):
        go_to(lesson, item.step, item.round)
        client.get(f"/lessons/{lesson.pk}/projector/")


def walk(known):
    """By name, the seconds of the first and the second time; the routes left out; peak memory."""
    from django.contrib.auth.models import User
    from django.test import Client

    from experiments.lessons.selectors.agenda import lesson_agenda
    from experiments.lessons.selectors.slides import slides_of
    from experiments.lessons.services.steps import go_to
    from experiments.models import Lesson, Step
    from experiments.web.access import DEVICE_COOKIE

    teacher, pupil = (Client(headers={"Host": "localhost"}) for _client in range(2))
    teacher.force_login(User.objects.get())
    pupil.cookies[DEVICE_COOKIE] = known["device"]
    import_module("nimclass.report.document")
    gc.freeze()  # as the server does
    times = {}
    waiting, lesson = dict(addresses(known)), Lesson.objects.get(pk=known["lesson_id"])
    # Of these, the worst slide counts.
    screens = {name: waiting.pop(name) for name in ("projector", "lesson", "play-screen")}
    for item in reversed(lesson_agenda(lesson)):
        go_to(lesson, item.step, item.round)
        # Some of a pupil's pages are open only at their own step.
        if item.step in (Step.EXIT, Step.COMPARE, Step.CONJECTURE):
            for name, address in [*waiting.items()]:
                if seconds := twice(teacher.get, address) or twice(pupil.get, address):
                    times[name] = seconds
                    del waiting[name]
        for slide in slides_of(item):
            go_to(lesson, item.step, item.round, slide)
            for name, address in screens.items():
                seconds = twice(teacher.get, address) or twice(pupil.get, address)
                times[name] = [*map(max, seconds, times.get(name, seconds))]
    times["putting a game into a plan"] = twice(
        lambda: teacher.post("/plans/is-it-chance/", {"game": known["slug"]}, follow=True)
    )
    times["every plan, in turn"] = twice(
        lambda: [teacher.get(f"/plans/{n}/") for n in known["plans"]]
    )
    for name, key in {"a stored plan": known["key"], "the whole study": "whole-study"}.items():
        times[f"rehearsing {name}"] = twice(rehearse, teacher, key)
    return times, [*waiting], peak_memory_mb(os.getpid())


def commands(folder, games, scale, seed):
    """Each command that ends by itself, start-up included."""
    game, names, records, backup = (
        folder / n for n in ("game.json", "names.txt", "g.csv", "b.zip")
    )
    game.write_text(json.dumps(own_game(Random(seed))))
    names.write_text("".join(f"Simulated {number}\n" for number in range(4 * scale)))
    game = game if games == "own" else "nim"
    times = {}
    for words in (
        ["solve", game],
        ["simulate", game, "--games", 10_000 * scale, "--seed", seed],
        ["analyse", records],
        ["roster", names],
        ["backup", backup],
        ["restore", backup],
        ["link", "teacher"],
    ):
        start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "nimclass", *map(str, words)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        times[f"nimclass {words[0]}"] = [
            sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start
        ]
        if words[0] == "simulate":
            records.write_bytes(output)
    return times


def measure(games, scale, seed):
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["NIMCLASS_DATA_DIR"] = folder
        times, left_out, memory = in_new_process(walk, in_new_process(fill, games, scale, seed))
        print(f"{games} games, ×{scale}: {len(times)} timed, {memory:.0f} MB at most.", flush=True)
        return times | commands(Path(folder), games, scale, seed), left_out


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", nargs="+", default=["built-in", "own"])
    parser.add_argument("--scales", nargs="+", type=int, default=[1, 10])
    parser.add_argument("--all", action="store_true", help=f"also those under {SHOWN_FROM} s")
    options = parser.parse_args()
    columns = {}
    for games in options.games:
        for scale in options.scales:
            columns[f"{games} ×{scale}"], left_out = measure(games, scale, options.seed)
    print("Routes that show no page here, such as those that only take a form:", *left_out)
    names = {name for times in columns.values() for name in times}
    worst = {name: max(times.get(name, [0])[0] for times in columns.values()) for name in names}
    print(f"{'seconds: first, again':32}", *(f"{title:>14}" for title in columns))
    for name in sorted(names, key=worst.get, reverse=True):
        if options.all or worst[name] >= SHOWN_FROM:
            cells = (", ".join(f"{s:.2f}" for s in t.get(name, [])) for t in columns.values())
            print(f"{name:32}", *(f"{cell:>14}" for cell in cells))


if __name__ == "__main__":
    main()
