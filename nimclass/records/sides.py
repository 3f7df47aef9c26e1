"""Parting games into two sides by a column, for a comparison."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records.columns import column_headed, heading_key
from nimclass.records.errors import shortened
from nimclass.records.names import name_key
from nimclass.records.record import Record
from nimclass.records.writing import own_headings

EMPTY = "—"  # the value of an empty cell, where that is one of the two
MOST_NAMED = 10


@dataclass(frozen=True)
class Column:
    title: str
    cells: Callable[[Record], tuple[str, str]]  # the first player's value, and the second's
    # A value's other names, of which people are shown the first.
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def values(self, records: Sequence[Record]) -> list[str]:
        """In the order of their first rows. An empty cell is a value only beside a single other."""
        found: dict[str, str] = {}
        for pair in dict.fromkeys(map(self.cells, records)):
            for cell in pair:
                found.setdefault(name_key(cell), cell or EMPTY)
        return [value for key, value in found.items() if key or len(found) == 2]

    def label(self, value: str) -> str:
        return self.names.get(value, [_("the others") if value == EMPTY else value])[0]


class Sides(NamedTuple):
    column: Column
    values: Sequence[str]

    def of_seats(self, records: Sequence[Record]) -> list[list[int]]:
        """For each game, the side of each player: 0, 1, or -1 for neither."""
        side = {name_key(value): index for index, value in enumerate(self.values)}
        cells = map(self.column.cells, records)
        return [[side.get(name_key(cell or EMPTY), -1) for cell in pair] for pair in cells]


def column_of(records: Sequence[Record], heading: str) -> Column | None:
    """The column with this heading. “group” is the pupils' groups, unless the file has its own."""
    key, known = heading_key(heading), column_headed(heading)
    if title := own_headings(records).get(key):
        return _of_games(
            title, lambda r: next((c for h, c in r.own_cells if heading_key(h) == key), "")
        )
    if key in ("group", "группа") or known in ("first_group", "second_group"):
        return Column(_("Group of pupils"), lambda each: (each.first_group, each.second_group))
    match known:
        case None:
            return None
        case "game" | "rules":
            return _game_column(records)
        case "round":
            name = _("Round %(number)s")
            rounds = {
                n: [name % {"number": n}] for n in {r.round for r in records} if n.isdecimal()
            }
            return _of_games(_("Round"), lambda each: each.round, rounds)
        case "stage":
            stages = {
                "before": [_("Before the explanation"), "до"],
                "after": [_("After the explanation"), "после"],
            }
            return _of_games(_("Stage"), lambda each: str(each.counted_stage or ""), stages)
        case "from_home":
            places = {"no": [_("In class"), "нет"], "yes": [_("From home"), "да"]}
            return _of_games(_("Where it was played"), lambda r: _text(r.from_home), places)
        case "positions":
            return _of_games(_("Starting position"), lambda each: str(each.positions[0]))
    title = _("Lesson") if known == "lesson" else heading
    return _of_games(title, lambda each: _text(getattr(each, known)))


def sides_of(records: Sequence[Record], by: str, between: Sequence[str | int] | None) -> Sides:
    """The two values that `between` names, or else the only two. Raises NimclassError."""
    if (column := column_of(records, by)) is None:
        columns = ["game", "round", "stage", "lesson", "group", *own_headings(records).values()]
        message = _("Say which column to compare by, such as: %(columns)s.")
        raise NimclassError(message % {"columns": _listed(columns)})
    values = column.values(records)
    told = {"column": shortened(by), "values": _listed(values)}
    named = {name_key(name): value for value in values for name in column.names.get(value, ())}
    named |= {name_key(value): value for value in values}
    if between is not None:
        values = [named.get(name_key(str(each) or EMPTY), "") for each in between]
    if isinstance(between, str) or len(values) != 2 or len({*values} - {""}) != 2:
        message = _("A comparison needs two different values of “%(column)s”. It has: %(values)s.")
        raise NimclassError(message % told)
    return Sides(column, values)


def _of_games(
    title: str, cell: Callable[[Record], str], names: Mapping[str, Sequence[str]] | None = None
) -> Column:
    return Column(title, lambda record: (value := cell(record), value), names or {})


def _game_column(records: Sequence[Record]) -> Column:
    """A game's value is its slug, or its title where versions of it share the slug."""
    cards = {id(record.card): record.card for record in records}
    games = {(card.label, card.title) for card in cards.values()}
    labels = [label for label, _title in games]
    values = {n: c.label if labels.count(c.label) == 1 else c.title for n, c in cards.items()}
    names = {values[n]: [card.title, *dict(card.names).values()] for n, card in cards.items()}
    return _of_games(_("Game"), lambda record: values[id(record.card)], names)


def _text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "")


def _listed(values: Sequence[str]) -> str:
    more = ["…"] * (len(values) > MOST_NAMED)
    return ", ".join([*map(shortened, values[:MOST_NAMED]), *more]) or EMPTY
