"""From records to the files that `reading` reads back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nimclass.caching import TEXTS
from nimclass.i18n import gettext as _
from nimclass.progress import counted
from nimclass.records.columns import COLUMNS
from nimclass.records.notation import format_positions
from nimclass.records.record import Record
from nimclass.records.tables import table_csv, table_xlsx
from nimclass.rules import Card, Seat, find_builtin


def records_csv(records: Iterable[Record], *, for_excel: bool = True) -> bytes:
    return table_csv(record_rows(records), for_excel=for_excel)


def records_xlsx(records: Iterable[Record]) -> bytes:
    return table_xlsx({"records": record_rows(records)})


def record_rows(records: Iterable[Record]) -> Iterator[tuple[str, ...]]:
    """The header, then a row for each record."""
    yield COLUMNS
    for record in counted(records):
        card = record.card
        game, rules = _game_cells(card, card.rules.says, card.rules.sayings)
        yield (
            game,
            record.first,
            record.second,
            format_positions(record.positions, record.card.rules),
            record.round,
            record.stage or "",
            record.winner or "",
            record.computer or "",
            "yes" if record.hints else "",
            rules,
            record.id,
            record.lesson,
            "yes" if record.excluded else "",
            "yes" if record.simulated else "",
            "yes" if record.dice else "",
            "yes" if record.challenge else "",
            record.level,
        )


@TEXTS.remembers
def _game_cells(card: Card, *_words: object) -> tuple[str, str]:
    """Equal cards may differ in their author's words, so those are part of the key."""
    builtin = find_builtin(card.slug)
    if builtin and builtin.rules == card.rules:
        return builtin.slug, ""
    return card.label, json.dumps(card.to_json(), ensure_ascii=False)


def anonymise(records: Iterable[Record]) -> list[Record]:
    """The records with each pupil numbered in order of appearance, which tells nothing."""
    aliases: dict[str, str] = {}

    def alias(record: Record, seat: Seat) -> str:
        name = record.player(seat)
        if seat is record.computer:
            return _("Computer")
        if name and name not in aliases:
            aliases[name] = _("Pupil %(number)d") % {"number": len(aliases) + 1}
        return aliases.get(name, "")

    return [
        replace(record, first=alias(record, Seat.FIRST), second=alias(record, Seat.SECOND))
        for record in records
    ]
