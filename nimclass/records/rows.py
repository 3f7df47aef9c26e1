"""From the cells of one row to a record, with every fault of the row."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records.cards import Games, card_in_cell
from nimclass.records.columns import read_flag, read_seat, read_stage, word
from nimclass.records.errors import CellError, NotationError
from nimclass.records.limits import MAX_LABEL_LENGTH
from nimclass.records.names import MAX_NAME_LENGTH, tidy_name
from nimclass.records.notation import converted_reason
from nimclass.records.record import Record
from nimclass.records.replaying import Replayer
from nimclass.records.tables import Converted, unguarded
from nimclass.rules import Card, Position, Seat

T = TypeVar("T")
_FORMULA_ERROR = re.compile(r"#(NAME\?|ИМЯ\?|REF!|ССЫЛКА!|VALUE!|ЗНАЧ!|N/A|Н/Д|ERROR!)")


class RowReader:
    """Reads rows that are given as {column: text}. It remembers what it has already checked."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.games = Games(cards)
        self._faults: list[CellError] = []
        self._replayer = cache(self._new_replayer)
        self._name = cache(_name)
        self._label = cache(_label)

    def read(self, cells: Mapping[str, str]) -> Record | list[CellError]:
        self._faults = []
        cell, attempt = cells.get, self._attempt
        game, rules = cell("game", ""), cell("rules", "").strip()
        replayer = attempt("rules" if rules else "game", self._replayer, game, rules)
        first = attempt("first", self._name, cell("first", ""))
        second = attempt("second", self._name, cell("second", ""))
        players = (first or "", second or "")
        positions = replayer and attempt("positions", _positions, replayer, cell("positions", ""))

        # Most optional cells are empty, and cost nothing here.
        stage = computer = winner = None
        if text := cell("stage"):
            stage = attempt("stage", read_stage, text)
        if text := cell("computer"):
            computer = attempt("computer", read_seat, "computer", unguarded(text), *players)
        if first is not None and second is not None:
            players = self._players(first, second, computer)
        if text := cell("winner"):
            winner = attempt("winner", read_seat, "winner", unguarded(text), *players)
        if replayer and positions:
            winner = attempt("winner", _winner, winner, replayer.winner(positions), players)
        hints, excluded, simulated = [
            bool((text := cell(column)) and attempt(column, read_flag, column, text))
            for column in ("hints", "excluded", "simulated")
        ]
        round_, id_, lesson = [
            ((text := cell(column)) and attempt(column, self._label, text)) or ""
            for column in ("round", "id", "lesson")
        ]
        if self._faults or not replayer or not positions:
            return self._faults
        return Record(
            replayer.card,
            *players,
            positions,
            winner,
            round=round_,
            stage=stage,
            computer=computer,
            hints=hints,
            id=id_,
            lesson=lesson,
            excluded=excluded,
            simulated=simulated,
        )

    def _attempt(self, column: str, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except NimclassError as error:
            self._faults.append(CellError(column, str(error)))
            return None

    def _new_replayer(self, game: str, rules: str) -> Replayer:
        label = _label(game)
        return Replayer(card_in_cell(rules, label) if rules else self.games.find(label))

    def _players(self, first: str, second: str, computer: Seat | None) -> tuple[str, str]:
        if computer is Seat.FIRST:
            first = first or _("Computer")
        if computer is Seat.SECOND:
            second = second or _("Computer")
        if not first:
            self._faults.append(CellError("first", _("The first player's name is missing.")))
        if not second:
            self._faults.append(CellError("second", _("The second player's name is missing.")))
        elif "??" in first and "??" in second and not (first + second).strip("? -."):
            reason = _("The letters of the names were lost in saving. Save as “CSV UTF-8” or XLSX.")
            self._faults.append(CellError("first", reason))
        elif not computer and word(first) == word(second):
            reason = _("Both players have the same name. Tell namesakes apart: Sasha, Sasha (2).")
            self._faults.append(CellError("second", reason))
        return first, second


def _name(text: str) -> str:
    name = unguarded(tidy_name(text))
    if len(name) > MAX_NAME_LENGTH:
        raise NimclassError(
            _("A name may have up to %(most)d characters.") % {"most": MAX_NAME_LENGTH}
        )
    if _FORMULA_ERROR.fullmatch(name):
        raise NimclassError(_("The spreadsheet took this name for a formula. Type it again."))
    return name


def _label(text: str) -> str:
    label = unguarded(tidy_name(text))
    if len(label) > MAX_LABEL_LENGTH:
        raise NimclassError(
            _("A label may have up to %(most)d characters.") % {"most": MAX_LABEL_LENGTH}
        )
    return label


def _positions(replayer: Replayer, text: str) -> tuple[Position, ...]:
    if isinstance(text, Converted):
        raise NotationError(converted_reason(text))
    return replayer.positions(text)


def _winner(stated: Seat | None, by_moves: Seat | None, players: tuple[str, str]) -> Seat | None:
    if stated and by_moves and stated is not by_moves:
        raise NimclassError(
            _("This contradicts the moves: by them the winner is %(name)s.")
            % {"name": players[by_moves is Seat.SECOND] or by_moves}
        )
    return by_moves or stated
