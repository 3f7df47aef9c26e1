"""The public Python API. All else in the package is internal. See docs/developers/api.md."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import pandas as pd

from nimclass import plans, records, solver, stats
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.report.document import standalone_page
from nimclass.report.moves import move_rows
from nimclass.rules import Card, find_builtin
from nimclass.rules.ranges import spread

__all__ = ["NimclassError", "analyse", "moves", "report", "simulate", "simulate_plan", "solve"]

Game = str | Mapping[str, Any]  # a built-in game's slug, or a game card
Source = str | Path | bytes  # a records file: its path or its content
Cards = Sequence[Mapping[str, Any]]
Between = Sequence[str | int] | None  # the two values to compare


def solve(
    game: Game,
    *,
    heaps: Sequence[int | range] | str | None = None,
    up_to: int | None = None,
    leave: str | None = None,
) -> dict[str, Any]:
    """What `nimclass solve --json` prints. With `[7, range(1, 70)]` or "7,1..69", its table."""
    if isinstance(heaps, str):
        starts = records.parse_range(heaps)
        heaps = None if starts else records.parse_heaps(heaps)
    else:
        starts = None if heaps is None else spread(heaps)
    if not starts:
        card = _card(game, cast(Sequence[int] | None, heaps))
        return solver.solve(card, up_to, leave).to_json()
    if (up_to, leave) != (None, None):
        raise NimclassError(_("A range of heaps goes with neither --up-to nor --leave."))
    return {"table": [row.to_json() for row in solver.solve_table(_card(game), starts)]}


def simulate(
    game: Game,
    *,
    pupils: int,
    games: int,
    skill: float,
    seed: int,
    heaps: Sequence[int] | None = None,
) -> bytes:
    """The records file of a simulated class, as `nimclass simulate` prints it."""
    played = plans.simulate_class(_card(game, heaps), pupils, games, skill, seed)
    return records.records_csv(played, for_excel=False)


def simulate_plan(
    plan: str, *, pupils: int, seed: int, model_class: str = "typical", matches: bool = False
) -> bytes:
    """The records file of a ready plan's lesson, as `nimclass simulate --plan` prints it."""
    played = plans.simulate_plan(plan, pupils, model_class, seed, matches)
    return records.records_csv(played, for_excel=False)


def analyse(
    source: Source, *, cards: Cards = (), by: str | None = None, between: Between = None
) -> dict[str, Any]:
    """What `nimclass analyse --json` prints. `cards` are the games that are not built in."""
    return _analysis(source, cards, by, between).to_json()


def moves(source: Source, *, cards: Cards = ()) -> pd.DataFrame:
    """A row for each move, with its judgement: the table that the app exports as “moves”."""
    header, *rows = move_rows(_analysis(source, cards))
    return pd.DataFrame(rows, columns=list(header))


def report(
    source: Source, *, cards: Cards = (), by: str | None = None, between: Between = None
) -> str:
    """The self-contained page that `nimclass analyse --html` writes."""
    return standalone_page(_analysis(source, cards, by, between))


def _card(game: Game, heaps: Sequence[int] | None = None) -> Card:
    card = find_builtin(game) if isinstance(game, str) else Card.from_json(dict(game))
    if card is None:
        raise NimclassError(_("“%(game)s” is not a built-in game.") % {"game": game})
    for warning in card.warnings:
        warnings.warn(warning, stacklevel=3)
    return card if heaps is None else card.starting_from(list(heaps))


def _analysis(
    source: Source, cards: Cards, by: str | None = None, between: Between = None
) -> stats.Analysis:
    data = source if isinstance(source, bytes) else records.read_file(source)
    return stats.analyse(records.read_records(data, [_card(card) for card in cards]), by, between)
