"""Dealing a set's own numbers to a class."""

import hashlib
import re
from typing import NamedTuple

from nimclass.problems.like_starts import like_starts
from nimclass.problems.problem import Problem, ProblemSet
from nimclass.rules import Seat


class Variety(NamedTuple):
    """What own numbers can do for a problem."""

    starts: int
    only_winner: Seat | None  # who wins from all of them, if the question is who wins


def variants_of(problem: Problem) -> list[Problem]:
    return [*map(problem.starting_from, like_starts(problem))]


def variety_of(problem: Problem) -> Variety:
    variants = variants_of(problem)
    winners = set() if problem.exam else {variant.winner for variant in variants}
    return Variety(len(variants), winners.pop() if len(winners) == 1 else None)


class Deal:
    """The numbered variants of a set. A problem's depend only on it and its seed.

    With `seed`, all are dealt afresh, by their places in the set. Printed sheets rest on every
    step here and in `like_starts`, so no release may deal differently.

    No start comes twice until all have come, and the first four have both winners if the starts do.
    """

    def __init__(self, problem_set: ProblemSet, seed: str = "") -> None:
        self._problems, self._seed = problem_set.problems, seed
        self._decks: dict[tuple[int, int], list[Problem]] = {}

    def problems(self, variant: int) -> tuple[Problem, ...]:
        return tuple(self.problem(variant, n) for n in range(1, len(self._problems) + 1))

    def problem(self, variant: int, number: int) -> Problem:
        """The set's problem of this number, as this variant has it. Both count from 1."""
        problem = self._problems[number - 1]
        lap, place = divmod(variant - 1, len(like_starts(problem)))
        if (number, lap) not in self._decks:
            seed = f"{self._seed} {number}" if self._seed else problem.seed or str(number)
            last_number = int(["0", *re.findall("[0-9]+", seed)][-1])
            self._decks[number, lap] = _shuffled(problem, f"{seed} {lap}", 1 + last_number % 3)
        return self._decks[number, lap][place]


def _shuffled(problem: Problem, seed: str, both_by: int) -> list[Problem]:
    """The problem's variants in a random order, with both winners by the index `both_by`."""
    deck = sorted(variants_of(problem), key=lambda each: _scrambled(f"{seed} {each.card.heaps}"))
    if not problem.exam:
        other = next((at for at, each in enumerate(deck) if each.winner != deck[0].winner), 0)
        if other > both_by:
            deck.insert(both_by, deck.pop(other))
    return deck


def _scrambled(text: str) -> bytes:
    """A random order's key that is the same in every process and every Python."""
    return hashlib.sha256(text.encode()).digest()
