"""From the cells of one row to a record, or to every fault of the row."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records.cards import Games, card_in_cell
from nimclass.records.columns import COLUMNS, Cells, read_flag, read_seat, read_stage
from nimclass.records.errors import CellError
from nimclass.records.limits import MAX_LABEL_LENGTH
from nimclass.records.names import MAX_NAME_LENGTH, name_key, tidy_name
from nimclass.records.record import Record
from nimclass.records.replaying import Replayer
from nimclass.records.tables import FORMULA_ERROR, unguarded
from nimclass.rules import Card, Seat

T = TypeVar("T")


class RowReader:
    """Turns rows into records, and caches its checks, since the rows of a file repeat much."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.games = Games(cards)
        self._replayer = cache(self._new_replayer)
        self._name = cache(checked_name)
        self._label = cache(_label)

    def read(
        self, cells: Cells, own_cells: tuple[tuple[str, str], ...] = ()
    ) -> Record | list[CellError]:
        """The record, or the row's faults. A row with no players and no play gives neither."""
        if not (cells.first + cells.second + cells.positions + cells.winner).strip():
            return []
        if FORMULA_ERROR.search(" ".join(cells)) and (failed := failed_columns(cells)):
            reason = _("The spreadsheet shows a formula's error here. Type the value itself.")
            return [CellError(column, reason) for column in failed]
        faults = []

        def attempt(column: str, step: Callable[..., T], *arguments: object) -> T | None:
            try:
                return step(*arguments)
            except NimclassError as error:
                faults.append(CellError(getattr(error, "column", column), str(error)))
                return None

        game_column = "rules" if cells.rules.strip() else "game"
        replayer = attempt(game_column, self._replayer, cells.game, cells.rules)
        first = attempt("first", self._name, cells.first)
        second = attempt("second", self._name, cells.second)
        names = (first or "", second or "")
        computer = attempt("computer", read_seat, "computer", cells.computer, *names)
        if first is not None and second is not None:
            names = attempt("first", _players, *names, computer) or names
        replayed = replayer and attempt("positions", replayer.replay, cells.positions, cells.rolls)
        positions, by_moves = replayed or ((), None)
        fields: dict[str, Any] = {
            "winner": attempt("winner", _winner, cells.winner, by_moves, *names),
            "stage": attempt("stage", read_stage, cells.stage),
            "challenge": attempt("challenge", _challenge, cells.challenge, computer),
        }
        for column in ("hints", "excluded", "simulated", "dice", "from_home"):
            if text := getattr(cells, column):
                fields[column] = attempt(column, read_flag, column, text)
        for column in ("round", "id", "lesson", "level", "first_group", "second_group"):
            if text := getattr(cells, column):
                fields[column] = attempt(column, self._label, text)
        if faults or not replayer:
            return faults
        if cells.rolls.strip() and not replayer.card.rules.faces:  # then they are the author's note
            own_cells += (("rolls", own_text(cells.rolls)),)
        return Record(
            replayer.card, *names, positions, computer=computer, own_cells=own_cells, **fields
        )

    def _new_replayer(self, game: str, rules: str) -> Replayer:
        label = _label(game)
        return Replayer(card_in_cell(rules, label) if rules.strip() else self.games.find(label))


def failed_columns(cells: Cells) -> list[str]:
    return [column for column in COLUMNS if FORMULA_ERROR.fullmatch(getattr(cells, column).strip())]


def _players(first: str, second: str, computer: Seat | None) -> tuple[str, str]:
    """Both names. Only the computer's may be missing, unless no pupil is named at all."""
    if computer is Seat.FIRST:
        first = first or _("Computer")
    elif computer:
        second = second or _("Computer")
    if (computer is Seat.FIRST or not first) and (computer is Seat.SECOND or not second):
        return first, second
    if not first:
        raise CellError("first", _("The first player's name is missing."))
    if not second:
        raise CellError("second", _("The second player's name is missing."))
    if "??" in first and "??" in second and not (first + second).strip("? -."):
        reason = _("The letters of the names were lost in saving. Save as “CSV UTF-8” or XLSX.")
        raise CellError("first", reason)
    if not computer and name_key(first) == name_key(second):
        reason = _("Both players have the same name. Tell namesakes apart: Sasha, Sasha (2).")
        raise CellError("second", reason)
    return first, second


def checked_name(text: str) -> str:
    name = unguarded(tidy_name(text))
    # The limit leaves room for the number that tells namesakes apart.
    if len(re.sub(r" \(\d{1,3}\)$", "", name)) > MAX_NAME_LENGTH:
        raise NimclassError(
            _("A name may have up to %(most)d characters.") % {"most": MAX_NAME_LENGTH}
        )
    return name


def _label(text: str) -> str:
    label = unguarded(tidy_name(text))
    if len(label) > MAX_LABEL_LENGTH:
        raise NimclassError(
            _("A label may have up to %(most)d characters.") % {"most": MAX_LABEL_LENGTH}
        )
    return label


def own_text(text: str) -> str:
    """A heading or a cell of the author's own column. It may hold anything, so it is only cut."""
    return unguarded(tidy_name(text[: 2 * MAX_LABEL_LENGTH]))[:MAX_LABEL_LENGTH].strip()


def _challenge(text: str, computer: Seat | None) -> bool:
    is_challenge = read_flag("challenge", text)
    if is_challenge and not computer:
        raise NimclassError(
            _("A challenge is played against the computer. Give its seat in the column “computer”.")
        )
    return is_challenge


def _winner(text: str, by_moves: Seat | None, first: str, second: str) -> Seat | None:
    stated = read_seat("winner", text, first, second)
    if stated and by_moves and stated is not by_moves:
        raise NimclassError(
            _("This contradicts the moves: by them the winner is %(name)s.")
            % {"name": (first if by_moves is Seat.FIRST else second) or by_moves}
        )
    return by_moves or stated
