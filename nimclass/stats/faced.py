"""Whoever had this position, did they go on to win? A count that needs no theory."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from nimclass.rules import Card, Heaps, Rules, Seat
from nimclass.stats.frames import Frames

FEWEST_LISTED = 3


@dataclass(frozen=True)
class Faced:
    """One position of one game: `n` players had it on their turn, and `won` of them won."""

    card: Card
    heaps: Heaps
    n: int
    won: int

    @property
    def game(self) -> str:
        return self.card.label

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game, "heaps": list(self.heaps), "n": self.n, "won": self.won}


def faced(frames: Frames, fewest: int = 1) -> tuple[Faced, ...]:
    """Each position met `fewest` times or more in finished games between two pupils.

    They are sorted by game, and then by heaps.
    """
    # Positions that differ only in what the rules remember are one here, and so are equal cards.
    games: dict[tuple[str, Rules], tuple[Card, list[Heaps], list[Heaps]]] = {}
    for card in frames.cards:
        games.setdefault((card.label, card.rules), (card, [], []))
    for record in frames.finished_between_pupils:
        rules, had = record.card.rules, [position.heaps for position in record.positions]
        # A record may stop early and name its winner. Then somebody faced its last position too.
        if rules.is_over(record.positions[-1]):
            had.pop()
        _card, met, won = games[record.card.label, rules]
        met += had
        won += had[record.winner is Seat.SECOND :: 2]
    found = []
    for card, met, won in games.values():
        often, wins = [each for each in Counter(met).items() if each[1] >= fewest], Counter(won)
        found += [Faced(card, heaps, n, wins[heaps]) for heaps, n in sorted(often)]
    return tuple(sorted(found, key=lambda each: each.game))
