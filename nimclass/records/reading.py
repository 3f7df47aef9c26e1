"""From a table to records."""

import csv
import io
from collections.abc import Iterable

from nimclass.records.cards import read_cards
from nimclass.records.notation import parse_positions
from nimclass.records.record import Record, Stage
from nimclass.rules import Card, Position, Seat, builtin_cards


def read_records(data: bytes, cards: Iterable[Card] = ()) -> list[Record]:
    games = {**builtin_cards(), **{card.slug: card for card in cards}}
    records = []
    for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))):
        card = read_cards(row["rules"].encode())[0] if row.get("rules") else games[row["game"]]
        start, *later = parse_positions(row["positions"]) or [card.heaps]
        positions = [Position.of(start)]
        for heaps in later:
            positions.append(card.rules.follow(positions[-1], heaps))
        winner = Seat(row["winner"]) if row.get("winner") else None
        if card.rules.is_over(positions[-1]):
            winner = card.rules.winner(len(later))
        records.append(
            Record(
                card,
                row["first"],
                row["second"],
                tuple(positions),
                winner,
                row.get("round", ""),
                Stage(row["stage"]) if row.get("stage") else None,
                Seat(row["computer"]) if row.get("computer") else None,
                bool(row.get("hints")),
                row.get("id", ""),
                row.get("lesson", ""),
                bool(row.get("excluded")),
                bool(row.get("simulated")),
            )
        )
    return records
