"""Seeded random cards, small enough for the brute force."""

NAMED = ["any", "half", "squares", "primes", "powers_of_2", "divisors"]
KINDS = ["take", "from_heaps", "take_equal", "split", "octal", "take_relative", "add", "multiply"]


def amount(rng):
    least = rng.randint(1, 3)
    most = least + rng.randint(0, 3)
    listed = rng.sample(range(1, 8), rng.randint(1, 3))
    ranges = [{"min": least}, {"max": most}, {"min": least, "max": most}]
    return rng.choice([*NAMED, *ranges, "any", listed, listed])


def rule(kind, rng):
    digits = "".join(rng.choices("01234567", k=rng.randint(1, 3)))
    return {
        "take": {"take": amount(rng)},
        "from_heaps": {"take": amount(rng), "from_heaps": rng.randint(2, 4)},
        "take_equal": {"take_equal": amount(rng)},
        "split": {"split": rng.choice(["any", "unequal"])},
        "octal": {"octal": f"{rng.choice('0004')}.{digits}"},
        "take_relative": {"take_relative": rng.randint(1, 4)},
        "add": {"add": rng.choice([[1], [2, 5], [1, 3], {"max": 3}, {"min": 2, "max": 4}])},
        "multiply": {"multiply": rng.sample([2, 3, 4], rng.randint(1, 2))},
    }[kind]


def random_card(kind, rng):
    """A card with a rule of this kind, and often others beside it."""
    card = {"moves": [rule(kind, rng)], "last_move": rng.choice(["wins", "loses"])}
    if kind == "take_relative":
        return {**card, "heaps": [rng.randint(1, 25)]}
    grows = kind in ("add", "multiply")
    for other in rng.choices(KINDS[-2:] if grows else KINDS[:5], k=rng.choice([0, 0, 1, 1, 2])):
        card["moves"].append(rule(other, rng))
    count = rng.randint(1, 4)
    card["heaps"] = [rng.randint(1, 14 // count + 1) for _ in range(count)]
    return {**card, "goal": rng.randint(8, 22)} if grows else card


def roll_card(rng):
    count = rng.randint(1, 4)
    return {
        "heaps": [rng.randint(1, 20 // count) for _ in range(count)],
        "moves": [{"take": "any"}],
        "roll": rng.choice([2, 3, 6, 6, rng.randint(2, 20)]),
        "last_move": rng.choice(["wins", "loses"]),
    }
