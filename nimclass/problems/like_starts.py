"""Own numbers: the starts that are about as hard as a problem's own."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from nimclass.caching import RESULTS
from nimclass.problems.exam import exam_task
from nimclass.problems.problem import Problem
from nimclass.problems.stories import named_heaps
from nimclass.rules import Card, CardError, Heaps, check_start
from nimclass.solver import TooLargeError, solver_for
from nimclass.solver.near_the_end import largest_heap

MOST_STARTS = 40
FEWEST_FOR_A_WINNER = 15  # of MOST_STARTS, where the game has as many
MOST_TRIED = 400
MOST_FAILURES = 2  # a start that is too large to solve takes seconds to refuse
MOST_POSITIONS_COUNTED, MOST_SPLIT_STONES_COUNTED = 2_000, 20
# In a number game of several heaps each start needs a search of its own.
MOST_POSITIONS_SEARCHED = 10_000
# A game that stops at a stated number is hard by how far off that is, not by its heaps' size.
REACH_WITH_AN_ENDING = 15


def like_starts(problem: Problem) -> tuple[Heaps, ...]:
    """The starts that pupils may get: the problem's own first, and alone without own numbers."""
    card = problem.card
    is_searched = card.rules.is_number_game and len(card.heaps) > 1
    if not problem.own_numbers or (is_searched and _positions(card) > MOST_POSITIONS_SEARCHED):
        return (card.heaps,)
    named = frozenset(named_heaps(problem.story))
    if problem.exam:
        return _exam_starts(card, named, problem.exam)
    return _starts(card, named)


@RESULTS.remembers
def _starts(card: Card, named: frozenset[int]) -> tuple[Heaps, ...]:
    # By whether the first player wins.
    as_hard: dict[bool, list[Heaps]] = {True: [], False: []}
    spare: dict[bool, list[Heaps]] = {True: [], False: []}
    as_hard[solver_for(card.rules).wins(card.start)].append(card.heaps)
    for heaps, first_wins, is_as_hard in _solved_neighbours(card, named):
        (as_hard if is_as_hard else spare)[first_wins].append(heaps)
        fewer, more = sorted(map(len, as_hard.values()))
        if fewer >= FEWEST_FOR_A_WINNER and fewer + more >= MOST_STARTS:
            break
    # To have both winners matters more than the length of the game.
    rare, common = sorted((as_hard[wins] or spare[wins][:1] for wins in as_hard), key=len)
    rare = rare[: max(FEWEST_FOR_A_WINNER, MOST_STARTS - len(common))]
    return tuple(dict.fromkeys([card.heaps, *rare, *common[: MOST_STARTS - len(rare)]]))


def _solved_neighbours(card: Card, named: frozenset[int]) -> Iterator[tuple[Heaps, bool, bool]]:
    """Other starts, each with whether the first player wins, and whether it is as hard.

    All are jokes if the card's is, and otherwise none: a joke's question asks for no move.
    """
    solver, neighbours = solver_for(card.rules), _Neighbours(card, named)
    is_joke, seen, failures = solver.is_joke(card.start), {card.start}, 0
    waiting = neighbours.nearest_first()
    for heaps in islice(waiting, 2 * MOST_TRIED):
        if (position := card.rules.position(heaps)) in seen:
            continue
        seen.add(position)
        try:
            check_start(card.rules, heaps)
            first_wins = solver.wins(position)
            # Lost positions may be rare, but a winning move always leaves one.
            if first_wins and len(heaps) > 1 and len(waiting) < 2 * MOST_TRIED:
                waiting += filter(neighbours.holds, _after_winning_moves(card, heaps))
            if solver.is_joke(position) == is_joke:
                yield heaps, first_wins, _is_as_hard(card, heaps)
        except CardError:
            continue
        except TooLargeError:
            if (failures := failures + 1) == MOST_FAILURES:
                return


def _after_winning_moves(card: Card, heaps: Heaps) -> Iterator[Heaps]:
    """What a few winning moves leave, if no heap goes, laid out in the order of `heaps`."""
    ranks = sorted(range(len(heaps)), key=heaps.__getitem__)
    for after in solver_for(card.rules).winning_moves(card.rules.position(heaps))[:3]:
        if card.rules.is_number_game:
            yield after.heaps
        elif len(after.heaps) == len(heaps):
            yield tuple(after.heaps[ranks.index(index)] for index in range(len(heaps)))


def _is_as_hard(card: Card, heaps: Heaps) -> bool:
    """Whether it takes as many moves to win as the card's start, within a third."""
    if (usual := _moves_to_win(card)) is None:
        return card.rules.has_ending or 3 * abs(sum(heaps) - sum(card.heaps)) <= sum(card.heaps)
    moves = solver_for(card.rules).moves_to_win(card.rules.position(heaps))
    return moves is not None and min(usual, 2) <= moves and abs(moves - usual) <= max(1, usual // 3)


@RESULTS.remembers
def _moves_to_win(card: Card) -> int | None:
    """None where counting them for many starts would take too long."""
    if card.rules.can_split and sum(card.heaps) > MOST_SPLIT_STONES_COUNTED:
        return None
    if _positions(card) > MOST_POSITIONS_COUNTED and not card.rules.has_ending:
        return None
    return solver_for(card.rules).moves_to_win(card.start)


def _positions(card: Card) -> int:
    return prod(heap + 1 for heap in card.heaps)


@RESULTS.remembers
def _exam_starts(card: Card, named: frozenset[int], key: str) -> tuple[Heaps, ...]:
    """The heaps beside S change, as long as the question has as many answers."""

    def likeness(each: Card) -> tuple[int, bool]:
        return len((task := exam_task(each, key)).values), task.beyond

    sought, wanted = largest_heap(card), likeness(card)
    varied = (named or frozenset(range(len(card.heaps)))) - {sought}
    found = [card.heaps]
    for heaps in _Neighbours(card, varied).nearest_first()[:MOST_STARTS] if varied else ():
        try:
            other = card.starting_from(heaps)
            if largest_heap(other) == sought and likeness(other) == wanted:
                found.append(heaps)
        except CardError:
            continue
        except TooLargeError:
            break
    return tuple(dict.fromkeys(found))[:MOST_STARTS]


class _Neighbours:
    """The starts around a card's. The `named` heaps change, or all if none is named.

    A heap that equals a named one keeps up with it, as in “two purses hold {1} coins each”.
    """

    def __init__(self, card: Card, named: frozenset[int]) -> None:
        self.own = card.heaps
        everyone = range(len(self.own))
        varied = sorted(named.intersection(everyone)) or everyone
        self.sizes = {index: _sizes_near(card, self.own[index]) for index in varied}
        twins = {self.own[index]: index for index in reversed(varied)}
        self.leaders = [at if at in varied else twins.get(self.own[at], at) for at in everyone]

    def nearest_first(self) -> list[Heaps]:
        ranges = list(self.sizes.values())
        if prod(map(len, ranges)) <= MOST_TRIED:
            picks: list[Heaps] = list(product(*ranges))
        else:
            # Of Random's methods, only `random` gives the same numbers in every Python.
            chance = random.Random(0).random
            picks = [tuple(r[int(chance() * len(r))] for r in ranges) for _n in range(MOST_TRIED)]
        return sorted(map(self._start, picks), key=self._distance)

    def holds(self, heaps: Heaps) -> bool:
        return (
            len(heaps) == len(self.own)
            and all(heaps[index] in sizes for index, sizes in self.sizes.items())
            and heaps == self._start([heaps[index] for index in self.sizes])
        )

    def _start(self, pick: Sequence[int]) -> Heaps:
        picked = dict(zip(self.sizes, pick, strict=True))
        return tuple(picked.get(leader, self.own[leader]) for leader in self.leaders)

    def _distance(self, heaps: Heaps) -> float:
        """Heaps that all moved alike keep the problem's idea, so a change of shape counts most."""
        shifts = [heap - own for heap, own in zip(heaps, self.own, strict=True)]
        return max(shifts) - min(shifts) + abs(sum(shifts)) / len(shifts) / 3


def _sizes_near(card: Card, heap: int) -> range:
    reach = max(heap // 2, REACH_WITH_AN_ENDING if card.rules.has_ending else 3)
    reach = min(reach, MOST_TRIED // 2 - 1)  # so that a single heap has every size tried
    return range(max(min(heap, 1), heap - reach), min(heap + reach, card.rules.most_stones) + 1)
