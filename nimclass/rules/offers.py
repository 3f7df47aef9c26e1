"""What a board may let a player do. The page draws offers; it never knows the rules."""

from collections.abc import Iterable
from typing import Literal, TypedDict

# Inclusive [low, high] runs of numbers, ascending.
Runs = list[list[int]]


class TakeOffer(TypedDict):
    """Take from `fewest` to `most` heaps; `amounts` has the choices for each heap."""

    kind: Literal["take", "take_equal"]
    fewest: int
    most: int
    amounts: list[Runs]


class CutOffer(TypedDict):
    """Remove neighbouring stones, or none, from a row; what lies on either side is a heap.

    For each heap, `cuts` maps the number removed to how many stones may lie left of them.
    """

    kind: Literal["split", "knock"]
    cuts: list[dict[str, Runs]]


class GrowOffer(TypedDict):
    """Add one of `amounts` to a heap, or multiply the heap by it."""

    kind: Literal["add", "multiply"]
    amounts: list[Runs]


class NumberMove(TypedDict):
    heaps: list[int]  # what the move leaves
    changed: list[int]  # the indices of the heaps that it changes
    number: int  # what it takes, adds, multiplies or divides by, or its k
    label: str  # for a button: "+1", "×2", "k = 3"
    operation: str  # to be sent with the move: "+1", "*2", "k=3"; empty if it does not matter
    forbidden: bool  # it would repeat an operation, so it is shown but cannot be made


class NumberOffer(TypedDict):
    """The moves of one rule of a number game, by heap and then by number."""

    kind: Literal["number"]
    says: str  # the teacher's own words for the rule, if any
    moves: list[NumberMove]


Offer = TakeOffer | CutOffer | GrowOffer | NumberOffer


def runs(numbers: Iterable[int]) -> Runs:
    if isinstance(numbers, range):
        return [[numbers[0], numbers[-1]]] if numbers else []
    found: Runs = []
    for number in numbers:
        if found and found[-1][1] == number - 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    return found
