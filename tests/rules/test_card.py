import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nimclass.rules import Card, CardError

NIM = {"heaps": [3, 5], "moves": [{"take": "any"}]}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"heaps": []}, "1 to 20 heaps"),
        ({"heaps": [1] * 21}, "1 to 20 heaps"),
        ({"heaps": [1_000_001]}, "too large"),
        ({"heaps": [-1]}, "whole number"),
        ({"heaps": [2.5]}, "whole number"),
        ({"heaps": [True]}, "whole number"),
        ({"moves": []}, "list of 1 to"),
        ({"moves": [{"grab": 1}]}, "not a rule"),
        ({"moves": [{"take": "any", "split": "any"}]}, "not a rule"),
        ({"moves": [{"take": [0]}]}, "whole number"),
        ({"moves": [{"take": {"min": 3, "max": 2}}]}, "whole number from 3"),
        ({"moves": [{"take": "cubes"}]}, "cubes"),
        ({"moves": [{"octal": "1.7"}]}, "octal code"),
        ({"moves": [{"octal": "0.8"}]}, "octal code"),
        ({"moves": [{"take_relative": 2}]}, "exactly one heap"),
        ({"moves": [{"take_relative": 2}, {"take": [1]}]}, "no other kind"),
        ({"moves": [{"add": [1]}]}, "needs a goal"),
        ({"moves": [{"add": "any"}], "goal": 9}, "max"),
        ({"moves": [{"multiply": [1]}], "goal": 9}, "from 2"),
        ({"moves": [{"add": [1]}, {"take": [1]}], "goal": 9}, "cannot be mixed"),
        ({"goal": 9}, "Only a game whose heaps grow"),
        ({"last_move": "draws"}, "draws"),
    ],
)
def test_a_bad_card_is_refused_with_its_fault(change, reason):
    with pytest.raises(CardError, match=reason):
        Card.from_json(NIM | change)


def test_spellings_of_the_same_rules_are_equal():
    one = {"heaps": [1], "moves": [{"take": {"min": 1}, "from_heaps": 1}, {"take_equal": [2, 1]}]}
    other = {"heaps": [1], "moves": [{"take_equal": [1, 2, 2]}, {"take": "any"}]}
    assert Card.from_json(one).rules == Card.from_json(other).rules


def test_a_card_as_other_programs_write_it():
    card = Card.from_json({"heaps": [5.0], "moves": [{"take": {"max": 2.0}}], "name": "👩\u200d🏫"})
    assert (
        json.dumps([card.heaps, card.to_json()["moves"]])
        == '[[5], [{"take": {"min": 1, "max": 2}}]]'
    )
    assert len(card.name) == 3


words = st.sampled_from(["any", "half", "primes", "unequal", "loses", "0.77", "4.", "min", "max"])
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 9)
    | st.integers()
    | st.floats()
    | st.text()
    | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=4,
)
small = st.lists(st.integers(1, 9), min_size=1, max_size=3)
keys = ["take", "from_heaps", "take_equal", "take_relative", "split", "octal", "add", "multiply"]
rule = st.dictionaries(st.sampled_from(keys), small | words | junk, min_size=1, max_size=2)
cards = st.fixed_dictionaries(
    {"heaps": small | small | junk, "moves": st.lists(rule, min_size=1, max_size=2) | junk},
    optional=dict.fromkeys(["last_move", "goal", "slug", "name", "names"], junk),
)
nearly_good = st.builds(
    lambda key, value: NIM | {key: value},
    st.sampled_from(["heaps", "last_move", "name", "names"]),
    small | junk,
) | st.builds(lambda one: NIM | {"moves": [one]}, rule)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(nearly_good | cards | junk)
def test_anything_is_a_card_or_a_plain_refusal(data):
    try:
        card = Card.from_json(data)
    except CardError:
        return
    assert Card.from_json(card.to_json()) == card
