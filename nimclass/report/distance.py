"""The class between random and perfect play, at each distance from the end and in each stage."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from nimclass.i18n import gettext as _
from nimclass.records import Stage
from nimclass.report import figures
from nimclass.report.figures import Figure
from nimclass.report.stages import stage_names
from nimclass.stats.luck import Score, by_distance, score_of

MOST_LEVEL_LABELS = 14


class Column(NamedTuple):
    label: str
    score: Score
    perfect: int = 1
    is_marked: bool = False  # as a losing position


def sentence(
    stage: Stage | None, trials: pd.DataFrame, where: Callable[[pd.DataFrame], str]
) -> str:
    """Where these trials follow theory and where the die. `where` names some of them."""
    who = {
        None: _("The class"),
        Stage.BEFORE: _("Before the explanation, the class"),
        Stage.AFTER: _("After the explanation, the class"),
    }[stage]
    alike = groupby(by_distance(trials), key=_likeness)
    told = [{"does": does, "at": where(pd.concat(own))} for does, own in alike]
    if len(told) == 1:
        depths = [score_of(own) for _depth, own in trials.groupby("depth")]
        is_whole = depths[1:] and all(each.is_nearer_theory for each in depths)
        if is_whole and score_of(trials).is_beyond_luck:
            told[0]["does"] = _("follows theory all the way")
        return f"{who} {told[0]['does']}."
    near, *between, far = told
    clauses = [
        _("%(does)s near the end (%(at)s)") % near,
        *(_("%(does)s a little farther (%(at)s)") % each for each in between),
        _("and %(does)s farther out (%(at)s)") % far,
    ]
    return f"{who} {', '.join(clauses)}."


def _likeness(trials: pd.DataFrame) -> str:
    score = score_of(trials)
    if score.is_beyond_luck:
        return _("follows theory") if score.is_nearer_theory else _("does better than the die")
    if score.hits < score.least:
        return _("does worse than the die")
    if score.is_nearer_theory or score.hits == score.most:
        return _("may be following theory, or just lucky")
    return _("still looks like the die")


def figure(stages: Mapping[Stage | None, Sequence[Column]], x_title: str, y_title: str) -> Figure:
    """A column for each start or depth. The stages stand side by side."""
    columns: dict[float, Column] = {}
    headings, dividers = [], []
    for stage, own in stages.items():
        first = max(columns, default=-1.5) + 1.5
        if columns:
            dividers.append(figures.line((first - 0.75,) * 2, (-0.08, 1.26), figures.MUTED))
        columns |= {first + at: column for at, column in enumerate(own)}
        if stage:
            name, middle = stage_names(short=True)[stage], first + (len(own) - 1) / 2
            above = {"xanchor": "center", "yanchor": "bottom", "yshift": 8}
            headings.append(figures.caption(name, 1, middle, bold=True) | above)
    places, shown = list(columns), list(columns.values())
    traces = figures.between_theories(places, [c.score for c in shown], [c.perfect for c in shown])
    if losing := [place for place, column in columns.items() if column.is_marked]:
        marked = figures.columns(_("Losing position"), losing, [1.16] * len(losing), figures.LOSING)
        traces.insert(0, marked | {"base": -0.08, "legendrank": 2000, "hoverinfo": "skip"})
    return figures.figure(
        traces,
        height=330,
        x=figures.titled(
            x_title,
            tickvals=places,
            ticktext=[f"<b>{c.label}</b>" if c.is_marked else c.label for c in shown],
            tickangle=0 if len(places) <= MOST_LEVEL_LABELS else "auto",
            range=[-0.6, max(places) + 0.6],
            showgrid=False,
        ),
        y=figures.titled(
            y_title, tickformat=".0%", dtick=0.5, range=[-0.08, 1.26 if headings else 1.08]
        ),
        barmode="overlay",
        annotations=headings,
        shapes=dividers,
        meta={"narrow": {"xaxis.tickfont": {"size": 10}, "margin.l": 0, "margin.r": 0}},
    )
