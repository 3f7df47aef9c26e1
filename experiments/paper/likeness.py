"""When two accounts of a game are the same, and when they may be."""

from nimclass.records import Record
from nimclass.records.names import name_key
from nimclass.rules import Seat


def seat_names(record: Record) -> list[str]:
    """The pupil's name in each seat, or an empty one."""
    return ["" if seat is record.computer else record.player(seat) for seat in Seat]


def pupils_in(record: Record) -> list[str]:
    """The names of those who played: neither the computer nor an unnamed pair has any."""
    return [name for name in seat_names(record) if name]


def seating(record: Record) -> tuple[str, ...]:
    """Equal for games in which the same pupils had the same seats."""
    return tuple(map(name_key, seat_names(record)))


def content(record: Record) -> tuple[object, ...]:
    """Equal for accounts that say the same of the rules, the players, the moves and the winner."""
    return (record.card.rules, seating(record), record.positions, record.winner, record.dice)


def moves_agree(one: Record, other: Record) -> bool:
    """Whether they have one start, and the same moves as far as both go."""
    return all(a == b for a, b in zip(one.positions, other.positions, strict=False))


def results_agree(one: Record, other: Record) -> bool:
    """Whether they have the same start, seats and winner."""
    same_start = one.positions[0] == other.positions[0]
    return same_start and (seating(one), one.winner) == (seating(other), other.winner)


def tell_the_same(one: Record, other: Record) -> bool:
    """Whether neither contradicts the other. One may give fewer moves."""
    return results_agree(one, other) and moves_agree(one, other)


def may_be_one_game(one: Record, other: Record) -> bool:
    """Whether two games of a pair may be one, whoever is said to have won.

    With the seats swapped the second is the return game, unless every move is the same.
    """
    if seating(one) == seating(other):
        return moves_agree(one, other)
    return len(one.positions) > 1 and one.positions == other.positions


def looks_like(saved: Record, new: Record, *, pupils_word: bool) -> bool:
    """Whether a row of the grid or of a file may be this saved game again.

    `pupils_word` says that a pupil entered the game: their word on who won may not be the sheet's.
    """
    return may_be_one_game(saved, new) if pupils_word else tell_the_same(saved, new)
