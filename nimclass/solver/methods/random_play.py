"""Counting legal moves and picking one at random, without listing them where they are many."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, combinations, islice, pairwise
from random import Random

from nimclass.caching import MOVES
from nimclass.rules import Heaps, Move, Position, Rules
from nimclass.rules.taking import Take, TakeEqual, TakeFromSeveral, Taking
from nimclass.solver.budget import ESTIMATE_STEPS, too_many_moves

MOST_LISTED = 1_000_000
MOST_PLAYOUTS = 20_000


def _listed(rules: Rules, position: Position) -> list[Move]:
    moves = list(islice(rules.moves(position), MOST_LISTED + 1))
    if len(moves) > MOST_LISTED:
        raise too_many_moves()
    return moves


class _Proposals:
    """The moves of one taking rule. For `take_equal`, also some that only one heap allows."""

    def __init__(self, kind: Taking, heaps: Heaps) -> None:
        self._heaps = heaps
        self._amounts: list[Sequence[int]] = [kind.amount.up_to(heap) for heap in heaps]
        self.equal = isinstance(kind, TakeEqual)
        self._most = min(kind.from_heaps, len(heaps)) if isinstance(kind, TakeFromSeveral) else 1
        if self.equal:
            self._pairs = list(combinations(range(len(heaps)), 2))
            weights = [len(self._amounts[small]) for small, _large in self._pairs]
        else:
            # _ways[i][n]: the moves that take from exactly n of the first i heaps.
            self._ways = [[1] + [0] * self._most]
            for amounts in self._amounts:
                last = self._ways[-1]
                self._ways.append([1, *(b + a * len(amounts) for a, b in pairwise(last))])
            weights = self._ways[-1][1:]
        self._totals, self.count = [*accumulate(weights)], sum(weights)
        listed = sum(len(each) for each in self._amounts if not isinstance(each, range))
        self.weight = 600 + 40 * (listed + len(heaps) * (len(heaps) + 4))  # about, in bytes

    def pick(self, rng: Random) -> dict[int, int]:
        """How many stones to take, by the index of the heap."""
        chosen = drawn(self._totals, rng)
        if self.equal:
            pair = self._pairs[chosen]
            return dict.fromkeys(pair, rng.choice(self._amounts[pair[0]]))
        takes, wanted = {}, chosen + 1
        for index in reversed(range(len(self._heaps))):
            if wanted and rng.randrange(self._ways[index + 1][wanted]) >= self._ways[index][wanted]:
                takes[index] = rng.choice(self._amounts[index])
                wanted -= 1
        return takes

    def allows(self, takes: dict[int, int]) -> bool:
        if self.equal:
            fits = len(takes) == 2 and len(set(takes.values())) == 1
        else:
            fits = len(takes) <= self._most
        return fits and all(taken in self._amounts[index] for index, taken in takes.items())


def count_moves(rules: Rules, position: Position) -> int:
    match rules.kinds:
        case (Take(amount),):
            return sum(len(amount.up_to(heap)) for heap in position.heaps)
        case (TakeFromSeveral() as kind,):
            return _Proposals(kind, position.heaps).count
    if rules.is_number_game:
        return len([*rules.next_positions(position)])
    return len(_listed(rules, position))


def random_move(rules: Rules, position: Position, rng: Random) -> Position:
    """The position after a uniformly random legal move. The game must not be over."""
    if rules.is_number_game:
        return rng.choice(list(rules.next_positions(position)))
    each, totals = _proposals(rules, position.heaps)
    if len(each) < len(rules.kinds):
        return rules.play(position, rng.choice(_listed(rules, position)))
    while True:
        proposals = each[drawn(totals, rng)]
        takes, left = proposals.pick(rng), list(position.heaps)
        # A move that two rules allow counts for the first of them only.
        is_sure = proposals is each[0] and not proposals.equal
        if is_sure or next((one for one in each if one.allows(takes)), None) is proposals:
            for index, taken in takes.items():
                left[index] -= taken
            return Position.of(left)


def drawn(totals: Sequence[int], rng: Random) -> int:
    """An index, by the running totals of the weights: as `Random.choices`, and much quicker."""
    return bisect(totals, rng.random() * totals[-1], 0, len(totals) - 1)


@partial(MOVES.remembers, weigh=lambda found, *_arguments: sum(each.weight for each in found[0]))
def _proposals(rules: Rules, heaps: Heaps) -> tuple[list[_Proposals], list[int]]:
    each = [_Proposals(kind, heaps) for kind in rules.kinds if isinstance(kind, Taking)]
    return each, [*accumulate(one.count for one in each)]


def estimate_chance(rules: Rules, start: Position) -> float:
    """The mover's share of wins in as many seeded random games as the budget allows."""
    rng = Random(0)
    games = wins = steps = 0
    while games < MOST_PLAYOUTS and steps < ESTIMATE_STEPS:
        position, plies = start, 0
        while not rules.is_over(position):
            steps += (12 + 3 * len(position.heaps)) * len(rules.kinds)
            position = random_move(rules, position, rng)
            plies += 1
        games += 1
        wins += plies % 2 != rules.misere
    return wins / games
