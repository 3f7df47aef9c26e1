"""Classes of simulated pupils, for rehearsal and for testing the statistics."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from nimclass.i18n import gettext as _
from nimclass.records import Record
from nimclass.rules import Card, Position, Rules
from nimclass.solver import choose_move

Player = Callable[[Rules, Position, Random], Position]


def skilled_player(skill: float) -> Player:
    return lambda rules, position, rng: choose_move(rules, position, skill, rng)


def simulate_class(card: Card, pupils: int, games: int, skill: float, seed: int) -> list[Record]:
    """`games` games in all between two or more pupils of one skill, labelled as simulated."""
    return list(islice(play_on(card, [skilled_player(skill)] * pupils, Random(seed)), games))


def play_on(card: Card, players: Sequence[Player], rng: Random) -> Iterator[Record]:
    """Games without end: each round pairs the pupils anew, and each pair plays from both seats."""
    if len(players) < 2:
        raise ValueError("A class needs at least two pupils.")
    digits = len(str(len(players)))
    names = [
        _("Simulated %(number)s") % {"number": str(number + 1).zfill(digits)}
        for number in range(len(players))
    ]
    order = list(range(len(players)))
    round_number = 0
    while True:
        round_number += 1
        rng.shuffle(order)
        pairs = list(zip(order[::2], order[1::2], strict=False))
        if len(order) % 2:
            pairs.append((order[-1], order[0]))
        for first, second in pairs + [(second, first) for first, second in pairs]:
            positions = _play(card, (players[first], players[second]), rng)
            yield Record(
                card,
                names[first],
                names[second],
                positions,
                winner=card.rules.winner(len(positions) - 1),
                round=str(round_number),
                simulated=True,
            )


def _play(card: Card, seats: tuple[Player, Player], rng: Random) -> tuple[Position, ...]:
    positions = [card.start]
    while not card.rules.is_over(positions[-1]):
        positions.append(seats[(len(positions) - 1) % 2](card.rules, positions[-1], rng))
    return tuple(positions)
