"""The class between random and perfect play, at each distance from the end and in each stage."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from nimclass.i18n import gettext as _
from nimclass.records import Stage
from nimclass.report import figures
from nimclass.report.figures import Figure
from nimclass.report.stages import at_stage, stage_names
from nimclass.stats import Verdict, finding
from nimclass.stats.luck import Score, by_distance, score_of

MOST_LARGE_LABELS = 14


class Column(NamedTuple):
    label: str
    score: Score
    perfect: int = 1
    is_marked: bool = False  # as a losing position


def sentence(
    stage: Stage | None, subject: str, trials: pd.DataFrame, where: Callable[[pd.DataFrame], str]
) -> str:
    """Where these trials follow theory, and where they look random. `where` names some of them."""
    alike = groupby(by_distance(trials), key=_likeness)
    told = [{"do": do, "at": where(pd.concat(own))} for do, own in alike]
    if told[1:]:
        near, *between, far = told
        clauses = [
            _("%(do)s near the end (%(at)s)") % near,
            *(_("%(do)s a little farther (%(at)s)") % each for each in between),
            _("and %(do)s farther out (%(at)s)") % far,
        ]
    else:
        dots = [score_of(own) for _at, own in trials.groupby(trials.get("start", "depth"))]
        is_long = trials["depth"].nunique() > 1
        if is_long and _is_clear(trials) and all(each.is_nearer_theory for each in dots):
            clauses = [_("follow theory all the way")]
        else:
            clauses = [_("taken together %(do)s") % told[0]]
    return at_stage(stage, f"{subject} {', '.join(clauses)}.")


def _is_clear(trials: pd.DataFrame) -> bool:
    """Some stretch or other is often beyond luck's range, so it takes some evidence too."""
    verdict = finding(trials["hit"], trials["chance"]).verdict
    return score_of(trials).is_beyond_luck and verdict is not Verdict.UNDECIDED


def _likeness(trials: pd.DataFrame) -> str:
    score = score_of(trials)
    if _is_clear(trials):
        return _("follow theory") if score.is_nearer_theory else _("beat random play")
    if score.hits < score.least:
        return _("fall short of random play")
    if score.is_nearer_theory or score.hits >= score.most:
        return _("may be more than luck")
    return _("still look like random play")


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
        marked = figures.marks(_("Losing position"), losing, "square", figures.PERFECT, 19)
        traces.insert(0, marked | {"y": [0] * len(losing), "legendrank": 2000, "hoverinfo": "skip"})
    labels = [f"<b>{column.label}</b>" if column.is_marked else column.label for column in shown]
    # A phone has room only for heaps that stand one above another.
    narrow = {
        "xaxis.ticktext": [label.replace(", ", "<br>") for label in labels],
        "xaxis.tickfont": {"size": 10 if len(places) <= MOST_LARGE_LABELS else 7},
        **{"xaxis.tickangle": 0, "margin.l": 0, "margin.r": 0},
    }
    return figures.figure(
        traces,
        height=330,
        x=figures.titled(
            x_title,
            tickvals=places,
            ticktext=labels,
            range=[-0.6, max(places) + 0.6],
            showgrid=False,
        ),
        y=figures.titled(
            y_title, tickformat=".0%", dtick=0.5, range=[-0.12, 1.26 if headings else 1.08]
        ),
        barmode="overlay",
        annotations=headings,
        shapes=dividers,
        meta={"narrow": narrow},
    )
