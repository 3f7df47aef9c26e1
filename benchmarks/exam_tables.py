"""CPU time of the exam's table for each example, beside the recursion that pupils are taught.

    python -m benchmarks.exam_tables

Both start with nothing remembered and must give the same table. They run in turn; the best counts.
"""

import json
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.caches import forget_all
from nimclass.records import parse_range
from nimclass.rules import Card, Heaps, Seat
from nimclass.solver import solve_table

PROBLEMS = Path(__file__).parents[1] / "tests/data/exam-problems.jsonl"
RUNS = 51


class Program(NamedTuple):
    """What a pupil writes anew for each problem. A position is a number or a tuple."""

    moves: Callable[[Any], Sequence[Any]]
    is_over: Callable[[Any], bool]
    last_mover_loses: Callable[[Any], bool] | None = None
    memory: tuple[int, ...] = ()  # the operations that a start remembers: none yet


def add_or_double(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a + 1, b), (a * 2, b), (a, b + 1), (a, b * 2)


def take_or_halve(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    found = (a - 1, b), ((a + 1) // 2, b), (a, b - 1), (a, (b + 1) // 2)
    return [m for m in found if m != h and min(m) >= 0]


def double_or_treble(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a + 1, b), (a * 2, b), (a, b + 1), (a, b * 3)


def add_the_other(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a + 1, b), (a + b, b), (a, b + 1), (a, a + b)


def divide_or_take(s: int) -> Sequence[int]:
    return [m for m in (s - 2 if s % 2 else s // 2, s - 3 if s % 3 else s // 3) if m >= 0]


def add_or_treble(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a + 1, b), (a * 3, b), (a, b + 1), (a, b * 3)


def not_the_opponents(h: Heaps) -> Sequence[Heaps]:
    s, last = h
    return [m for m in ((s + 1, 1), (s + 2, 2), (s * 2, 3)) if m[1] != last]


def not_ones_own(h: Heaps) -> Sequence[Heaps]:
    s, own, last = h
    found = (s + 2, last, 1), (s + 5, last, 2), (s + 12, last, 3), (s * 2, last, 4)
    return [m for m in found if m[2] != own]


def double_the_smaller(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    first = [(a + 1, b), (a + 2, b), (a + 3, b)] if a >= b else [(a * 2, b)]
    return first + ([(a, b + 1), (a, b + 2), (a, b + 3)] if b >= a else [(a, b * 2)])


def take_one_or_three(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a - 1, b), (a - 3, b), (a, b - 1), (a, b - 3)


def add_two_or_double(h: Heaps) -> Sequence[Heaps]:
    a, b = h
    return (a + 2, b), (a * 2, b), (a, b + 2), (a, b * 2)


PROGRAMS = {
    "1": Program(add_or_double, lambda h: sum(h) >= 75),
    "38": Program(lambda s: (s * 3,) if s % 2 else (s + 1, s + 3), lambda s: s >= 51),
    "46": Program(lambda s: (s + 2, s * 3), lambda s: s >= 45, lambda s: s > 112),
    "49": Program(take_or_halve, lambda h: sum(h) <= 20),
    "63": Program(double_or_treble, lambda h: sum(h) >= 30),
    "66": Program(add_the_other, lambda h: sum(h) >= 81),
    "85": Program(divide_or_take, lambda s: s <= 1),
    "90": Program(add_or_treble, lambda h: sum(h) >= 60, lambda h: sum(h) > 79),
    "95": Program(not_the_opponents, lambda h: h[0] >= 43, memory=(0,)),
    "104": Program(
        lambda s: [s + 2, s + 10] + [s * k for k in range(2, 82) if s * k - s <= 80],
        lambda s: s >= 166,
    ),
    "110": Program(not_ones_own, lambda h: h[0] >= 121, memory=(0, 0)),
    "111": Program(lambda s: (s + 10, s * 2), lambda s: s >= 82, lambda s: True),
    "116": Program(double_the_smaller, lambda h: sum(h) >= 60),
    "120": Program(take_one_or_three, lambda h: min(h) < 10),
    "124": Program(add_two_or_double, lambda h: h[0] * h[1] >= 123),
    "140": Program(lambda s: (s - 2, s - 5, s // 3), lambda s: s <= 19),
    "151": Program(
        lambda s: [m for m in (s - 2, s - 7, s // 2) if m >= 0],
        lambda s: s < 3,
        lambda s: s % 2 == 1,
    ),
}


def taught(program: Program, starts: Sequence[Any]) -> list[tuple[bool, int, bool]]:
    """For each start: whether the first player wins, in how many moves, and `blunder`."""
    moves, is_over, last_mover_loses, _memory = program

    @lru_cache(None)
    def game(h: Any) -> tuple[bool, int]:
        if is_over(h):
            return bool(last_mover_loses and last_mover_loses(h)), 0
        replies = [game(m) for m in moves(h)]
        lost = [length for wins, length in replies if not wins]
        if lost:
            return True, min(lost) + 1
        return False, max(replies)[1]

    return [(*game(h), any(game(m) == (True, 1) for m in moves(h))) for h in starts]


def best_times(*works: Callable[[], object]) -> list[float]:
    def once(work: Callable[[], object]) -> float:
        forget_all()
        started = time.thread_time()
        work()
        return time.thread_time() - started

    runs = [[once(work) for work in works] for _run in range(RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


def main() -> None:
    print("problem   table, ms   recursion, ms   ratio")
    for line in PROBLEMS.read_text(encoding="utf-8").splitlines():
        problem = json.loads(line)
        number = problem["source"].split("no. ")[1].split(",")[0]
        card, program = Card.from_json(problem["card"]), PROGRAMS[number]
        starts = parse_range(problem["questions"][0]["heaps"])
        assert starts
        positions = [(*heaps, *program.memory) for heaps in starts]
        table = partial(solve_table, card, starts)
        recursion = partial(taught, program, [h if h[1:] else h[0] for h in positions])
        rows = [(row.winner is Seat.FIRST, row.moves_to_win, row.blunder) for row in table()]
        assert rows == recursion(), number
        ours, theirs = best_times(table, recursion)
        print(f"{number:>7}{ours * 1000:12.3f}{theirs * 1000:16.3f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    main()
