"""From records to the files that `reading` reads back."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from nimclass.caching import TEXTS
from nimclass.i18n import gettext as _
from nimclass.progress import counted
from nimclass.records.columns import USUAL_COLUMNS, heading_key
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
    headings, cells_of = optional_columns(records := list(records))
    yield (*USUAL_COLUMNS, *headings)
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
            *cells_of(record),
        )


def optional_columns(records: Sequence[Record]) -> tuple[list[str], Callable[..., list[str]]]:
    """The headings of the columns that only some records need, and a record's cells in them.

    One move's `roll` may stand in place of the whole game's.
    """
    at_home = ["from_home"] * any(record.from_home for record in records)
    groups = ["first_group", "second_group"] * any(r.first_group or r.second_group for r in records)
    own = own_headings(records) | ({"rolls": "rolls"} if any(r.rolls for r in records) else {})

    def cells_of(record: Record, roll: str = "") -> list[str]:
        cells = {"rolls": roll or record.rolls}
        cells |= {heading_key(heading): cell for heading, cell in record.own_cells}
        return [
            *["yes" if record.from_home else ""] * len(at_home),
            *[record.first_group, record.second_group][: len(groups)],
            *[cells.get(key, "") for key in own],
        ]

    return [*at_home, *groups, *own.values()], cells_of


def own_headings(records: Iterable[Record]) -> dict[str, str]:
    """The first spelling of each of the authors' own headings, by its key."""
    found: dict[str, str] = {}
    for heading in dict.fromkeys(heading for each in records for heading, _cell in each.own_cells):
        found.setdefault(heading_key(heading), heading)
    return found


@TEXTS.remembers
def _game_cells(card: Card, *_words: object) -> tuple[str, str]:
    """Equal cards may differ in their author's words, so those are part of the key."""
    builtin = find_builtin(card.slug)
    if builtin and builtin.rules == card.rules:
        return builtin.slug, ""
    return card.label, json.dumps(card.to_json(), ensure_ascii=False)


def anonymise(records: Iterable[Record]) -> list[Record]:
    """The records with each pupil numbered in order of appearance, which tells nothing.

    The authors' own columns go, since they may hold names.
    """
    aliases: dict[str, str] = {}

    def alias(record: Record, seat: Seat) -> str:
        name = record.player(seat)
        if seat is record.computer:
            return _("Computer")
        if name and name not in aliases:
            aliases[name] = _("Pupil %(number)d") % {"number": len(aliases) + 1}
        return aliases.get(name, "")

    return [
        replace(each, first=alias(each, Seat.FIRST), second=alias(each, Seat.SECOND), own_cells=())
        for each in records
    ]
