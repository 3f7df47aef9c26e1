"""The columns of a records file, and the words that may stand in them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nimclass.caching import TEXTS
from nimclass.i18n import gettext as _
from nimclass.records.errors import CellError, FileError
from nimclass.records.limits import MAX_COLUMNS
from nimclass.records.names import name_key
from nimclass.records.record import Stage
from nimclass.records.tables import Row, unguarded
from nimclass.rules import Seat


class Cells(NamedTuple):
    """The texts of one row, in the order of an export."""

    game: str = ""
    first: str = ""
    second: str = ""
    positions: str = ""
    round: str = ""
    stage: str = ""
    winner: str = ""
    computer: str = ""
    hints: str = ""
    rules: str = ""
    id: str = ""
    lesson: str = ""
    excluded: str = ""
    simulated: str = ""
    dice: str = ""
    challenge: str = ""
    level: str = ""
    # An export has these only if some game needs them.
    from_home: str = ""
    first_group: str = ""
    second_group: str = ""
    rolls: str = ""


COLUMNS = Cells._fields
USUAL_COLUMNS = COLUMNS[: COLUMNS.index("from_home")]
_RUSSIAN = ("игра", "первый", "второй", "позиции", "раунд", "этап", "победитель", "компьютер")
_HEADINGS = {
    **{column.replace("_", " "): column for column in COLUMNS},
    **dict(zip(_RUSSIAN, COLUMNS, strict=False)),
    **{"подсказки": "hints", "кубик": "dice", "вызов": "challenge", "уровень": "level"},
    **{"из дома": "from_home", "группа первого": "first_group", "группа второго": "second_group"},
    "броски": "rolls",
}
# These count only where the proper heading is absent, since any other column is the author's own.
_NEAR_HEADINGS = {
    heading: column
    for column, headings in {
        "game": ("game name", "название игры"),
        "first": ("first player", "player 1", "первый игрок", "игрок 1"),
        "second": ("second player", "player 2", "второй игрок", "игрок 2"),
        "positions": ("position", "позиция"),
        "winner": ("who won", "кто выиграл", "кто победил"),
        "hints": ("hint", "подсказка"),
        "dice": ("die", "кубики"),
        "challenge": ("испытание",),
        "level": ("computer level", "уровень компьютера"),
        "lesson": ("урок",),
        "excluded": ("исключена", "исключено"),
        "simulated": ("симуляция",),
    }.items()
    for heading in headings
}

_SEATS = {"first": Seat.FIRST, "первый": Seat.FIRST, "second": Seat.SECOND, "второй": Seat.SECOND}
# These yield to a player's name: a class may go by numbers.
_NEAR_SEATS = {
    **_SEATS,
    **dict.fromkeys(("1", "1st", "1-й", "первая", "first player", "первый игрок"), Seat.FIRST),
    **dict.fromkeys(("2", "2nd", "2-й", "вторая", "second player", "второй игрок"), Seat.SECOND),
}
_STAGES = {"before": Stage.BEFORE, "до": Stage.BEFORE, "after": Stage.AFTER, "после": Stage.AFTER}
_YES = {"yes", "да", "y", "д", "true", "истина", "1", "1.0", "+", "✓", "✔"}
_NOTHING = {"", "-", "no", "нет", "n", "н", "false", "ложь", "0", "0.0", "none", "n/a", "na"}


@TEXTS.remembers
def heading_key(cell: str) -> str:
    return name_key(cell[:100]).replace("_", " ").strip(":*?\"'")


def column_headed(cell: str) -> str | None:
    heading = re.sub(r"\(.*", "", heading_key(cell))  # “Stage (before/after)”
    return _HEADINGS.get(heading) or _NEAR_HEADINGS.get(heading)


def find_columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each known column stands, if these cells are the header."""
    cells = cells[:MAX_COLUMNS]
    near = {column_headed(cell): index for index, cell in reversed(list(enumerate(cells)))}
    proper = {_HEADINGS.get(heading_key(cell)): index for index, cell in enumerate(cells)}
    return {column: index for column, index in (near | proper).items() if column}


def is_header(cells: Sequence[str]) -> bool:
    """Whether the cells are a header, even one that lacks a column: a message will name that."""
    found = find_columns(cells)
    return len(found) >= 3 and bool({"game", "positions"} & set(found))


def missing_columns(cells: Sequence[str]) -> list[str]:
    found = find_columns(cells)
    needed = ("rules" if "rules" in found else "game", "first", "second", "positions")
    return [column for column in needed if column not in found]


def check_header(row: Row) -> None:
    if missing := missing_columns(row.cells):
        names = ", ".join(f"{name} ({_RUSSIAN[COLUMNS.index(name)]})" for name in missing)
        raise FileError(
            _("The header in row %(row)d lacks a column: %(names)s.")
            % {"row": row.number, "names": names}
        )
    proper = [_HEADINGS.get(heading_key(cell)) for cell in row.cells]
    for column in COLUMNS:
        if proper.count(column) > 1:
            raise FileError(
                _("The header in row %(row)d has the column “%(name)s” twice. Rename one of them.")
                % {"row": row.number, "name": column}
            )


def _value(text: str) -> str:
    return name_key(text).rstrip(".!")


@TEXTS.remembers
def read_flag(column: str, text: str) -> bool:
    value = _value(text)
    if value not in _YES and value not in _NOTHING:
        raise CellError(
            column, _("The column “%(name)s” takes “yes”, “no” or nothing.") % {"name": column}
        )
    return value in _YES


def read_stage(text: str) -> Stage | None:
    value = _value(text)
    if value not in _STAGES and value not in _NOTHING:
        raise CellError("stage", _("The stage is “before”, “after” or nothing."))
    return _STAGES.get(value)


def read_seat(column: str, text: str, first: str, second: str) -> Seat | None:
    """A seat, given by its word or by the name of whoever sat in it."""
    key = name_key(unguarded(text.strip()))
    if not key or key in _SEATS:
        return _SEATS.get(key)
    named = [
        seat for seat, name in zip(Seat, (first, second), strict=True) if name_key(name) == key
    ]
    if len(named) == 1:
        return named[0]
    value = _value(text)
    if not named and (value in _NEAR_SEATS or value in _NOTHING):
        return _NEAR_SEATS.get(value)
    if column == "computer":
        raise CellError(column, _("The computer's seat is “first”, “second” or nothing."))
    raise CellError(
        column, _("The winner is “first”, “second”, or the name of one of this game's players.")
    )
