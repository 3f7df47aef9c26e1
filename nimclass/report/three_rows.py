"""The main picture: random play, the class and perfect play, as three bars.

Pages get it as markup, which can be read long before plotly has loaded. Files get it as a figure.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

from nimclass.i18n import gettext as _
from nimclass.markup import Html, tag
from nimclass.report import figures, numbers
from nimclass.report.blocks import ReportTable
from nimclass.report.figures import Figure
from nimclass.stats.luck import Score


class Row(NamedTuple):
    label: str
    share: float
    written: str
    colour: str


class Panel(NamedTuple):
    title: str
    score: Score
    needed: int | None = None  # the hits at which the verdict is "not chance"
    goal: str = ""  # the same in words
    perfect: float = 1  # the share of hits in perfect play

    @property
    def rows(self) -> list[Row]:
        n, hits, expected, _least, _most = self.score
        return [
            Row(_("Random play"), expected / n, "≈ " + numbers.average(expected), figures.RANDOM),
            Row(_("This class"), hits / n, numbers.decimal(hits), figures.CLASS),
            Row(_("Perfect play"), self.perfect, _perfect(n, self.perfect), figures.PERFECT),
        ]

    @property
    def luck(self) -> tuple[float, float]:
        return self.score.least / self.score.n, self.score.most / self.score.n


def _perfect(n: int, share: float) -> str:
    return numbers.decimal(n) if share == 1 else "≈ " + numbers.average(n * share)


def luck_words(score: Score) -> str:
    return _("Luck allows %(range)s") % {"range": luck_range(score)}


def luck_range(score: Score) -> str:
    return numbers.span(numbers.decimal(score.least), numbers.decimal(score.most))


def scores_table(
    subject: str, scores: Sequence[tuple[str, Score]], perfect: Sequence[float] = ()
) -> ReportTable:
    return ReportTable(
        [subject, _("Random play"), _("Luck allows"), _("This class"), _("Perfect play")],
        [
            [
                name,
                numbers.average(each.expected),
                luck_range(each),
                numbers.decimal(each.hits),
                _perfect(each.n, share),
            ]
            for (name, each), share in zip(scores, perfect or repeat(1), strict=False)
        ],
    )


def drawn(panels: Sequence[Panel]) -> dict[str, Any]:
    """The `picture`, `figure` and `table` of a block."""
    return {
        "picture": tag("div", map(_markup, panels), class_="panels"),
        "figure": _figure(panels),
        "table": scores_table(
            "", [(p.title, p.score) for p in panels], [p.perfect for p in panels]
        ),
    }


def _markup(panel: Panel) -> Html:
    def line(x1: float, y1: float, x2: float, y2: float, kind: str) -> Html:
        ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        return tag("line", class_=kind, **{name: f"{at:.1%}" for name, at in ends.items()})

    def whisker(left: float, right: float) -> list[Html]:
        ends = [line(x, 0.2, x, 0.8, "luck") for x in (left, right)]
        return [line(left, 0.5, right, 0.5, "luck"), *ends]

    def goal(at: float) -> list[Html]:
        return [line(at, -0.15, at, 1.15, kind) for kind in ("halo", "needed")]

    marks = [
        whisker(*panel.luck),
        goal(panel.needed / panel.score.n) if panel.needed is not None else [],
        [],
    ]
    rows = []
    for (label, share, written, colour), mark in zip(panel.rows, marks, strict=True):
        bar = tag("rect", width=f"{share:.1%}", height="100%", rx="3", style=f"fill: {colour}")
        rows += [tag("span", label), tag("svg", bar, mark, aria_hidden="true"), tag("b", written)]
    keys = [(whisker(0.05, 0.95), luck_words(panel.score)), (marks[1] and goal(0.5), panel.goal)]
    return tag(
        "figure",
        tag("figcaption", panel.title),
        tag("div", rows, class_="three-rows"),
        (tag("p", tag("svg", sign, aria_hidden="true"), words) for sign, words in keys if words),
    )


def _figure(panels: Sequence[Panel]) -> Figure:
    # Each panel takes five lines: its title, three bars and its key.
    rows = {5 * at + n: row for at, p in enumerate(panels) for n, row in enumerate(p.rows, 1)}
    bars = figures.bars("", [row.share for row in rows.values()], [r.colour for r in rows.values()])
    shapes, labels = [], [figures.caption(row.written, y, x=1.02) for y, row in rows.items()]
    for top, panel in zip(range(0, 5 * len(panels), 5), panels, strict=True):
        shapes.append(figures.line(panel.luck, (top + 1, top + 1), width=3))
        if panel.needed is not None:
            at = panel.needed / panel.score.n
            shapes.append(figures.line((at, at), (top + 1.5, top + 2.5), width=3, dash="dot"))
        key = f"━ {luck_words(panel.score)}    {'┇' * (panel.needed is not None)} {panel.goal}"
        labels += [figures.caption(panel.title, top, bold=True), figures.caption(key, top + 3.9)]
    return figures.figure(
        [bars | {"y": list(rows), "width": 0.75}],
        height=20 + 130 * len(panels),
        x={"range": [0, 1.14], "visible": False},
        y={
            "tickvals": list(rows),
            "ticktext": [f"{row.label} " for row in rows.values()],
            "range": [5 * len(panels) - 0.5, -0.5],
            "showgrid": False,
        },
        showlegend=False,
        shapes=shapes,
        annotations=labels,
    )
