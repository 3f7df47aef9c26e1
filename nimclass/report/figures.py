"""Plotly figures as plain data, which is far quicker to build than plotly's checked objects.

Colours are the stylesheet's tokens; charts.js looks them up, so a chart follows light and dark.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

from nimclass.i18n import gettext as _
from nimclass.i18n import separators
from nimclass.report import numbers
from nimclass.stats.luck import Score

Figure = dict[str, Any]
Trace = dict[str, Any]
Shares = Sequence[float | None]

INK, MUTED, LINE = "var(--ink)", "var(--muted)", "var(--line)"
SURFACE, SUNKEN = "var(--surface)", "var(--sunken)"
# Each of these colours has one meaning, on every page and on the wall.
RANDOM, CLASS, PERFECT = "var(--random)", "var(--accent)", "var(--perfect)"
LUCK, FIRST, SECOND = "var(--luck)", "var(--first)", "var(--second)"
ROW_HEIGHT = 52
LONGEST_LABEL = 42
AXIS = {"fixedrange": True, "automargin": True, "gridcolor": LINE, "zeroline": False}
PERCENT_AXIS = {"range": [-0.03, 1.04], "tickformat": ".0%", "dtick": 0.25}


def plain(text: str) -> str:
    """The text escaped for a label, which plotly would otherwise read as HTML."""
    return escape(text, quote=False)


def figure(
    traces: Sequence[Trace], height: int, x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> Figure:
    return {
        "data": list(traces),
        "layout": {
            "height": height,
            "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
            "font": {"family": "var(--font)", "size": 13, "color": INK},
            "paper_bgcolor": SURFACE,
            "plot_bgcolor": SURFACE,
            "separators": separators(),
            "dragmode": False,
            "showlegend": True,
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1.02,
                "yanchor": "bottom",
                "itemclick": False,
                "itemdoubleclick": False,
            },
            "xaxis": AXIS | x,
            "yaxis": AXIS | y,
            **layout,
        },
    }


def titled(text: str, **axis: Any) -> dict[str, Any]:
    return {"title": {"text": text, "font": {"size": 13, "color": MUTED}, "standoff": 8}, **axis}


def rows(labels: Sequence[str], traces: Sequence[Trace], axis_title: str) -> Figure:
    """A chart of shares from 0 to 100%, with each label above its row so that a phone has room."""
    above = {"xref": "paper", "yanchor": "bottom", "yshift": 10, "bgcolor": SURFACE}
    captions = [caption(label, row) | above for row, label in enumerate(labels)]
    return figure(
        [{"y": list(range(len(labels))), **trace} for trace in traces],
        height=90 + ROW_HEIGHT * len(labels),
        x=titled(axis_title, **PERCENT_AXIS),
        y={"showticklabels": False, "dtick": 1, "range": [len(labels) - 0.55, -0.7]},
        annotations=captions,
        barmode="overlay",
        meta={"narrow": {"annotations": [each | {"font": {"size": 10}} for each in captions]}},
    )


def caption(text: str, y: float, x: float = 0, *, bold: bool = False) -> dict[str, Any]:
    written = f"<b>{plain(text)}</b>" if bold else plain(text)
    return {"text": written, "x": x, "xanchor": "left", "y": y, "showarrow": False}


def line(x: Sequence[float], y: Sequence[float], colour: str = INK, **style: Any) -> dict[str, Any]:
    ends = {"x0": x[0], "x1": x[1], "y0": y[0], "y1": y[1]}
    return {"type": "line", **ends, "line": {"color": colour, "width": 1, **style}}


def between_theories(
    places: Sequence[float], scores: Sequence[Score], perfect: Sequence[int]
) -> list[Trace]:
    """Upright: luck's range and its middle, the class's dot, and the ring that theory aims at."""
    shares, random = [s.hits / s.n for s in scores], [s.expected / s.n for s in scores]
    luck = columns(_("Luck allows"), places, [(s.most - s.least) / s.n for s in scores], LUCK)
    luck |= {"base": [s.least / s.n for s in scores], "width": 0.4, "hoverinfo": "skip"}
    # The stem from random play to the dot shows which way the class has gone.
    stems = {
        "arrayminus": [max(0, share - at) for share, at in zip(shares, random, strict=True)],
        "array": [max(0, at - share) for share, at in zip(shares, random, strict=True)],
    }
    own = outlined_marks(_("This class"), shares, "circle", CLASS, 14)
    own["error_y"] = stems | {"color": CLASS, "thickness": 2.5, "width": 0}
    own |= {"text": [numbers.out_of(s.hits, s.n) for s in scores]}
    upright = {"x": list(places), "hoverinfo": "y+text+name"}
    return [
        marks(_("Random play"), [], "line-ew", RANDOM, 18) | upright | {"y": random},
        luck,
        own | upright | {"y": shares},
        marks(_("Perfect play"), [], "circle-open", PERFECT, 19) | upright | {"y": list(perfect)},
    ]


def sideways(trace: Trace) -> Trace:
    """One of those traces, for a chart of `rows`."""
    turned = {**trace, "x": trace["y"], "y": trace["x"], "orientation": "h", "hoverinfo": "skip"}
    if "error_y" in turned:
        turned["error_x"] = turned.pop("error_y")
    if turned["marker"].get("symbol") == "line-ew":
        turned["marker"]["symbol"] = "line-ns"
    return turned


def row_label(name: str, detail: str = "", longest: int = LONGEST_LABEL) -> str:
    """“name · detail”, with a long name shortened so that the detail fits."""
    room = max(12, longest - len(detail))
    short = name if len(name) <= room else name[: room - 1] + "…"
    return f"{short} · {detail}" if detail else short


def bars(name: str, shares: Shares, colour: str | Sequence[str] = CLASS) -> Trace:
    return {
        "type": "bar",
        "orientation": "h",
        "name": name,
        "x": list(shares),
        "width": 0.28,
        "marker": {"color": colour, "cornerradius": 3},
        "hoverinfo": "x+name",
    }


def columns(name: str, places: Sequence[float], shares: Shares, colour: str) -> Trace:
    return {
        "type": "bar",
        "name": name,
        "x": list(places),
        "y": list(shares),
        "width": 0.8,
        "marker": {"color": colour},
        "hoverinfo": "y+name",
    }


def pattern(shape: str) -> dict[str, Any]:
    """A bar's hatching, so that colour is not its only mark."""
    return {"shape": shape, "fillmode": "overlay", "size": 6}


def marks(name: str, shares: Shares, symbol: str, colour: str, size: int = 13) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": list(shares),
        "marker": {
            "symbol": symbol,
            "size": size,
            "color": colour,
            "line": {"width": 2, "color": colour},
        },
        "hoverinfo": "x+name",
    }


def outlined_marks(name: str, shares: Shares, symbol: str, colour: str, size: int = 13) -> Trace:
    """A trace of marks that stand out on a bar of any colour."""
    trace = marks(name, shares, symbol, colour, size)
    trace["marker"]["line"]["color"] = SURFACE
    return trace
