"""Whoever had this position, did they go on to win? A strip, a grid or a list for each game."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.figures import Figure
from nimclass.rules import Heaps, Position, Rules
from nimclass.stats import Analysis
from nimclass.stats.faced import FEWEST_LISTED, Faced

MOST_GAMES = 6
FEWEST_POSITIONS = 2
MOST_IN_TABLE = 100
MOST_IN_LIST = 6
LARGEST_IN_GRID = 9
MOST_TICKS = 24

Positions = Mapping[Heaps, Faced]


def blocks(analysis: Analysis) -> list[Block]:
    """A block for each of the games that were played most."""
    dice = _by_game(analysis.control) if analysis.control else {}
    games = [pair for pair in _by_game(analysis).items() if len(pair[1]) >= FEWEST_POSITIONS]
    games.sort(key=lambda pair: -sum(each.n for each in pair[1].values()))
    return [
        _block(f"faced-{number}", own, dice.get(game, {}))
        for number, (game, own) in enumerate(games[:MOST_GAMES], 1)
    ]


def _by_game(analysis: Analysis) -> dict[tuple[str, Rules], dict[Heaps, Faced]]:
    games: dict[tuple[str, Rules], dict[Heaps, Faced]] = defaultdict(dict)
    for each in analysis.faced:
        if each.n >= FEWEST_LISTED:
            games[each.game, each.card.rules][each.heaps] = each
    return games


def _block(key: str, own: Positions, die: Positions) -> Block:
    # One win and one loss are added, so that 0 of 3 does not outrank 1 of 29.
    worst = min(own.values(), key=lambda each: (each.won + 1) / (each.n + 2))
    sentence = _("The worst position to have on your turn was %(position)s: %(count)s won from it.")
    sentence %= {"position": _name(worst), "count": _count(worst)}
    if worst.heaps in die:
        sentence += " " + _("The die won %(count)s.") % {"count": _count(die[worst.heaps])}
    notes, most_heaps = [], max(map(len, own))
    if most_heaps == 1:
        figure = _strip(own, die)
    elif most_heaps == 2 and _fits_a_grid(own):
        figure = _grids(own, die)
    else:
        figure = _list(_most_met(own, MOST_IN_LIST, worst), die)
        if len(own) > MOST_IN_LIST:
            notes.append(_("Only the positions that were met most are shown."))
    table = ReportTable(
        [_("Position"), _("Pupils"), *([_("The die")] if die else [])],
        [
            [_name(each), _count(each), *([_count(die.get(each.heaps))] if die else [])]
            for each in _most_met(own, MOST_IN_TABLE, worst)
        ],
    )
    title = _("%(game)s: who won from each position") % {"game": worst.card.title}
    return Block(key, title, sentence, figure, table, notes, explanations.faced())


def _most_met(positions: Positions, most: int, kept: Faced) -> list[Faced]:
    often = sorted(positions.values(), key=lambda each: (each is not kept, -each.n))[:most]
    return sorted(often, key=lambda each: (len(each.heaps), each.heaps))


def _name(faced: Faced) -> str:
    return numbers.position(Position(faced.heaps))


def _count(faced: Faced | None) -> str:
    return numbers.out_of(faced.won, faced.n) if faced else numbers.NOTHING


def _share(faced: Faced | None) -> float | None:
    return faced.won / faced.n if faced else None


def _strip(own: Positions, die: Positions) -> Figure:
    stones, shares = [heaps[0] for heaps in own], [each.won / each.n for each in own.values()]
    counts = {"hovertext": list(map(_count, own.values())), "hoverinfo": "x+text"}
    traces = [
        figures.columns(_("Went on to win"), stones, shares, figures.CLASS) | counts,
        figures.columns(_("Went on to lose"), stones, [1 - s for s in shares], figures.LINE)
        | {"hoverinfo": "skip"},
    ]
    if die:
        marks = figures.outlined_marks(_("The die's wins"), stones, "diamond", figures.RANDOM)
        traces.append(marks | {"y": [_share(die.get(heaps)) for heaps in own], "hoverinfo": "y"})
    span = max(stones) - min(stones)
    each_heap = {"dtick": 1, "tickangle": 0} if span <= MOST_TICKS else {}
    figure = figures.figure(
        traces,
        height=250,
        x=figures.titled(
            _("Stones on the player's turn"),
            range=[min(stones) - 0.6, max(stones) + 0.6],
            showgrid=False,
            **each_heap,
        ),
        y=figures.PERCENT_AXIS | {"dtick": 0.5},
        barmode="stack",
        meta={"narrow": {"xaxis.dtick": 2} if MOST_TICKS / 2 < span <= MOST_TICKS else {}},
    )
    figure["layout"]["legend"]["traceorder"] = "normal"
    return figure


def _fits_a_grid(positions: Positions) -> bool:
    """A grid has no square for a zero, or for heaps that keep their order, as in a number game."""
    return all(0 < heaps[0] <= heaps[-1] <= LARGEST_IN_GRID for heaps in positions)


def _grids(own: Positions, die: Positions) -> Figure:
    """The larger heap across and the smaller one up; the die's grid stands under the pupils'."""
    larger = range(1, max(map(max, own)) + 1)
    smaller = range(max(heaps[0] for heaps in own if len(heaps) == 2) + 1)
    grids = {_("Pupils"): own, _("The die"): die} if die else {"": own}
    traces: list[figures.Trace] = []
    axes: dict[str, Any] = {}
    for number, (name, positions) in enumerate(grids.items(), 1):
        cells = [[positions.get((y, x) if y else (x,)) for x in larger] for y in smaller]
        axis, top = str(number) if number > 1 else "", 1 - (number - 1) / len(grids)
        traces.append(
            {
                "type": "heatmap",
                "x": list(larger),
                "y": list(smaller),
                "z": [list(map(_share, row)) for row in cells],
                "text": [[f"{c.won}/{c.n}" if c else "" for c in row] for row in cells],
                "texttemplate": "%{text}",
                "colorscale": [[0, figures.SUNKEN], [1, figures.CLASS]],
                **{"zmin": 0, "zmax": 1, "xgap": 3, "ygap": 3, "showscale": False},
                "hoverinfo": "skip",
                "yaxis": f"y{axis}",
            }
        )
        axes[f"yaxis{axis}"] = figures.titled(
            (f"<b>{name}</b><br>" if name else "") + _("Smaller heap"),
            **figures.AXIS | {"dtick": 1, "showgrid": False},
            domain=[top - 0.94 / len(grids), top],
        )
    return figures.figure(
        traces,
        height=60 + len(grids) * max(130, 30 * len(smaller)),
        x=figures.titled(
            _("Larger heap. In each square: won / had it"),
            dtick=1,
            showgrid=False,
            anchor=traces[-1]["yaxis"],
        ),
        y={},
        showlegend=False,
        **axes,
    )


def _list(shown: list[Faced], die: Positions) -> Figure:
    traces = [figures.bars(_("Pupils"), list(map(_share, shown)))]
    if die:
        shares = [_share(die.get(each.heaps)) for each in shown]
        traces.append(figures.outlined_marks(_("The die"), shares, "diamond", figures.RANDOM))
    labels = [figures.row_label(_name(each), _count(each)) for each in shown]
    return figures.rows(labels, traces, _("Went on to win"))
