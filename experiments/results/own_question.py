"""What the reader may compare by, and what she has chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from nimclass.errors import NimclassError
from nimclass.records import Record
from nimclass.records.sides import Column, Sides, column_of, sides_of
from nimclass.records.writing import own_headings

USUAL = ("game", "round", "stage", "lesson", "first_group", "from_home")


@dataclass(frozen=True)
class OwnQuestion:
    records: Sequence[Record]
    by: str
    between: Sequence[str]

    @property
    def columns(self) -> dict[str, Column]:
        """By heading, those that have two values or more."""
        headings = (*USUAL, *own_headings(self.records).values())
        columns = {heading: column_of(self.records, heading) for heading in headings}
        return {key: c for key, c in columns.items() if c and len(c.values(self.records)) > 1}

    @property
    def has_own_columns(self) -> bool:
        return any(record.own_cells for record in self.records)

    @cached_property
    def values(self) -> list[tuple[str, str]]:
        """Those of the chosen column, with their labels."""
        column = column_of(self.records, self.by) if self.by else None
        return [(v, column.label(v)) for v in column.values(self.records)] if column else []

    @cached_property
    def sides(self) -> Sides | None:
        """Values may be left over from another column. Then a column with just two needs none."""
        for between in (self.between, None) if self.by else ():
            try:
                return sides_of(self.records, self.by, between)
            except NimclassError:
                continue
        return None

    @property
    def chosen(self) -> Sequence[str]:
        """The value that each of the two fields shows."""
        return self.sides.values if self.sides else [value for value, _label in self.values[:2]]

    @property
    def has_one_value_twice(self) -> bool:
        return not self.sides and [*self.between] in ([value] * 2 for value, _label in self.values)
