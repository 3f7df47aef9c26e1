"""Small random cards of every kind, and a brute force that shares nothing with the solver."""

from functools import cache
from random import Random

from nimclass.rules import Card


def card(heaps, *moves, **rest):
    return Card.from_json({"heaps": list(heaps), "moves": list(moves), **rest})


@cache
def wins(rules, position):
    after = rules.successors(position)
    return not all(wins(rules, each) for each in after) if after else rules.misere


def _amount(rng):
    least = rng.choice([1, 1, 2, 3])
    return rng.choice(
        [
            "any",
            "any",
            {"min": least, "max": least + rng.randrange(4)},
            {"min": least, "max": least + rng.randrange(8)},
            {"min": least},
            rng.sample(range(1, 7), rng.randint(1, 3)),
            [1, *rng.sample([3, 5, 7], 2)],
            rng.choice(["half", "squares", "primes", "powers_of_2", "divisors"]),
        ]
    )


def _shrinking_move(rng):
    code = "".join(rng.choices("01234567", k=rng.randint(1, 3)))
    return rng.choice(
        [
            *({"take": _amount(rng)} for _ in range(4)),
            {"take": _amount(rng), "from_heaps": rng.randint(2, 3)},
            {"take_equal": _amount(rng)},
            {"split": rng.choice(["any", "unequal"])},
            {"octal": f"{rng.choice('004')}.{code}"},
        ]
    )


def random_card(rng):
    count = rng.choice([1, 1, 2, 2, 3, 4])
    heaps = [rng.randint(1, {1: 18, 2: 8, 3: 5, 4: 4}[count]) for _ in range(count)]
    ending = {"last_move": rng.choice(["wins", "wins", "loses"])}
    match rng.randrange(12):
        case 0:
            return card([rng.randint(1, 40)], {"take_relative": rng.choice([1, 2, 2, 3])}, **ending)
        case 1:
            moves = [{"add": rng.sample(range(1, 5), rng.randint(1, 2))}, {"multiply": [2]}]
            return card(heaps[:2], *moves[: rng.randint(1, 2)], goal=rng.randint(10, 25), **ending)
        case 2:
            return card(heaps, {"take": "any"}, {"take_equal": "any"}, **ending)
        case 3 | 4:
            return card(heaps, _shrinking_move(rng), _shrinking_move(rng), **ending)
    return card(heaps, _shrinking_move(rng), **ending)


def random_cards(count, seed):
    rng = Random(seed)
    return [random_card(rng) for _ in range(count)]
