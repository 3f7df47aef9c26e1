"""The card format and its answers by definition. Slow, and shares no code with the program."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import isqrt


def allowed(amount, taken, heap):
    if isinstance(amount, list):
        return taken in amount
    if isinstance(amount, dict):
        return amount.get("min", 1) <= taken <= amount.get("max", taken)
    return {
        "any": True,
        "half": 2 * taken <= heap,
        "squares": isqrt(taken) ** 2 == taken,
        "primes": taken > 1 and all(taken % d for d in range(2, taken)),
        "powers_of_2": bin(taken).count("1") == 1,
        "divisors": heap % taken == 0,
    }[amount]


def takes(amount, heap):
    return [taken for taken in range(1, heap + 1) if allowed(amount, taken, heap)]


def one_heap(rule, heap):
    """Lists of heaps, zeros included."""
    if "split" in rule:
        return [(a, heap - a) for a in range(1, heap) if rule["split"] == "any" or 2 * a != heap]
    if "add" in rule:
        return [(heap + n,) for n in range(1, 100) if allowed(rule["add"], n, heap)]
    if "multiply" in rule:
        return [(heap * factor,) for factor in rule["multiply"]]
    digits = [int(digit) for digit in rule["octal"].replace(".", "")]
    return [
        (a, heap - taken - a)
        for taken, digit in enumerate(digits)
        for a in range(heap - taken + 1)
        if digit & 1 << (a > 0) + (heap - taken - a > 0)
    ]


def changes(rule, heaps, last_take):
    """Dictionaries from the index of a heap to what it becomes."""
    indices = range(len(heaps))
    if "take" in rule:
        for count in range(1, min(rule.get("from_heaps", 1), len(heaps)) + 1):
            for chosen in combinations(indices, count):
                for amounts in product(*(takes(rule["take"], heaps[i]) for i in chosen)):
                    yield {i: (heaps[i] - n,) for i, n in zip(chosen, amounts, strict=True)}
    elif "take_equal" in rule:
        for i, j in combinations(indices, 2):
            for n in takes(rule["take_equal"], heaps[i]):
                if n in takes(rule["take_equal"], heaps[j]):
                    yield {i: (heaps[i] - n,), j: (heaps[j] - n,)}
    elif "take_relative" in rule:
        for n in range(1, sum(heaps) + 1):
            if n <= rule["take_relative"] * last_take or (not last_take and n < heaps[0]):
                yield {0: (heaps[0] - n,)}
    else:
        yield from ({i: parts} for i in indices for parts in one_heap(rule, heaps[i]))


def tidy(heaps):
    return tuple(sorted(heap for heap in heaps if heap))


class BruteForce:
    """A state is (heaps, last take, no operations)."""

    def __init__(self, card):
        self.card = card
        self.misere = card.get("last_move") == "loses"
        self.start = (tidy(card["heaps"]), 0, ())
        for name in ("options", "wins", "moves_to_win", "chance", "winners", "grundy"):
            setattr(self, name, cache(getattr(self, name)))

    def options(self, state):
        """One state for each move."""
        heaps, last_take, _operations = state
        if "goal" in self.card and sum(heaps) >= self.card["goal"]:
            return []
        moves = {
            frozenset((i, tidy(parts)) for i, parts in change.items())
            for rule in self.card["moves"]
            for change in changes(rule, heaps, last_take)
        }
        found = []
        for move in map(dict, moves):
            after = tidy(part for i, heap in enumerate(heaps) for part in move.get(i, [heap]))
            relative = "take_relative" in self.card["moves"][0]
            found.append((after, sum(heaps) - sum(after) if relative else 0, ()))
        return found

    def mover_wins_at_end(self, state):
        return self.misere

    def wins(self, state):
        return bool(self.winning(state)) if self.options(state) else self.mover_wins_at_end(state)

    def winning(self, state):
        return [after for after in self.options(state) if not self.wins(after)]

    def moves_to_win(self, state):
        if not self.options(state):
            return 0
        if self.wins(state):
            return 1 + min(map(self.moves_to_win, self.winning(state)))
        return max(map(self.moves_to_win, self.options(state)))

    def chance(self, state):
        options = self.options(state)
        return (
            1 - sum(map(self.chance, options)) / len(options) if options else self.wins(state) + 0
        )

    def winners(self, state):
        """Whether the mover wins, over every way to play."""
        found = {not wins for after in self.options(state) for wins in self.winners(after)}
        return found or {self.wins(state)}

    def blunder(self, state):
        return any(self.wins(to) and self.moves_to_win(to) == 1 for to in self.options(state))

    def grundy(self, state):
        values = set(map(self.grundy, self.options(state)))
        return min(set(range(len(values) + 1)) - values)

    def reachable(self):
        seen, waiting = {self.start}, [self.start]
        while waiting:
            new = set(self.options(waiting.pop())) - seen
            seen |= new
            waiting += new
        return sorted(seen)


class RollBruteForce:
    """A game with a roll, in exact fractions. Each player is "best" or "random"."""

    def __init__(self, card):
        self.rolls = range(1, card["roll"] + 1)
        self.misere = card.get("last_move") == "loses"
        self.start = tidy(card["heaps"])
        self.wins = cache(self.wins)

    def options(self, heaps, roll):
        """What each move leaves."""
        return [
            tidy([*heaps[:i], heap - taken, *heaps[i + 1 :]])
            for i, heap in enumerate(heaps)
            for taken in range(1, min(heap, roll) + 1)
        ]

    def wins(self, heaps, mover="best", other="best"):
        if not heaps:
            return Fraction(self.misere)
        total = 0
        for roll in self.rolls:
            worth = [1 - self.wins(left, other, mover) for left in self.options(heaps, roll)]
            total += max(worth) if mover == "best" else sum(worth) / len(worth)
        return total / len(self.rolls)

    def good(self, heaps, roll):
        options = self.options(heaps, roll)
        least = min(map(self.wins, options))
        return [left for left in options if self.wins(left) - least <= Fraction(1, 100)]
