"""Who plays how? The class as a dot for each pupil, grouped by way. It names nobody."""

from collections import Counter
from collections.abc import Mapping
from math import ceil, sqrt

from nimclass.i18n import gettext as _
from nimclass.records import Stage
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.figures import Figure
from nimclass.report.stages import at_stage, names_among, stage_names, taught_note
from nimclass.solver import WAYS
from nimclass.stats import Analysis, Verdict
from nimclass.stats.ways import UNCLEAR, Ways, pupils_by_way

# From the top of the chart down. The nearer a way is to perfect play, the nearer its colour.
COLOURS = {
    "winning": figures.PERFECT,
    "two_moves": "var(--two-moves)",
    "last_move": "var(--last-move)",
    **dict.fromkeys(("copy", "take_one", "take_most"), "var(--habit)"),
    "random": figures.RANDOM,
    UNCLEAR: figures.SURFACE,
}
DOTS_IN_LINE, DOT_SIZE = 10, 13
# In pixels: a line of dots, and the room for a label above its row.
LINE_HEIGHT, LABEL_HEIGHT = 15, 22
# The stages' dots lie from here to 1 on each side of the middle, and the moves between them.
GAP = 0.22

Counts = Mapping[Stage, Mapping[str, int]]


def way_name(way: str) -> str:
    return _("not clear yet") if way == UNCLEAR else WAYS[way].title


def stages_with_choices(analysis: Analysis) -> list[Stage]:
    return [stage for stage in Stage if any(stage in own for own in analysis.ways.values())]


def has_a_way(own: Ways) -> bool:
    return any(way != UNCLEAR for way in own.values())


def blocks(analysis: Analysis) -> list[Block]:
    """One block, or none until some pupil's way is clear."""
    ways = analysis.ways.values()
    if not any(map(has_a_way, ways)):
        return []
    counts = {s: pupils_by_way(ways, s) for s in stages_with_choices(analysis)}
    shown = [way for way in COLOURS if any(each[way] for each in counts.values())]
    moved = Counter((own[Stage.BEFORE], own[Stage.AFTER]) for own in ways if len(own) == len(Stage))
    names = names_among(counts, _("Pupils"))
    rows = [[way_name(way), *(str(each[way]) for each in counts.values())] for way in shown]
    header = [_("Way of playing"), *(names[stage] for stage in counts)]
    notes = [_("Only the moves are judged here, not the thoughts behind them.")]
    if moved:
        notes.insert(0, _("The lines show how pupils moved: the thicker, the more of them."))
        header.append(_("Came from"))
        for way, row in zip(shown, rows, strict=True):
            sources = (f"{way_name(old)}: {moved[old, way]}" for old in shown if moved[old, way])
            row.append("; ".join(sources) or numbers.NOTHING)
    if analysis.habits["normal_play"].verdict is Verdict.NOT_CHANCE:
        notes.append(_("Many missed wins look like forgetting that the last move loses."))
    block = Block(
        "strategies",
        _("Who plays how?"),
        "\n".join(_sentence(stage, own, Stage.AFTER in counts) for stage, own in counts.items()),
        _figure(shown, counts, moved),
        ReportTable(header, rows),
        notes + taught_note(analysis.frames.records),
        explanations.ways(),
    )
    return [block]


def _sentence(stage: Stage, counts: Mapping[str, int], names_stage: bool) -> str:
    most = max(counts[way] for way in WAYS)
    leading = [way for way in WAYS if counts[way] == most]
    words = {
        "way": numbers.listing(_("“%(way)s”") % {"way": way_name(way)} for way in leading),
        "count": numbers.out_of(most, sum(counts.values())),
    }
    if 2 * counts[UNCLEAR] > sum(counts.values()):
        unclear = numbers.out_of(counts[UNCLEAR], sum(counts.values()))
        text = _("the way is not clear yet for %(count)s") % {"count": unclear}
    elif leading[1:]:
        text = _("the commonest ways are %(way)s (%(count)s each)") % words
    else:
        text = _("the commonest way is %(way)s (%(count)s)") % words
    return at_stage(stage if names_stage else None, f"{text}.")


def _figure(ways: list[str], counts: Counts, moved: Mapping[tuple[str, str], int]) -> Figure:
    largest = max(max(each.values()) for each in counts.values())
    # A pooled school has smaller dots, so that its chart is no taller than a class's.
    shrink = max(1, sqrt(largest / (3 * DOTS_IN_LINE)))
    across, step = round(DOTS_IN_LINE * shrink), LINE_HEIGHT / shrink
    middles, tops, height = {}, {}, 0.0
    for way in ways:
        lines = ceil(max(each[way] for each in counts.values()) / across)
        tops[way], middles[way] = height, height + LABEL_HEIGHT + lines * step / 2
        height += LABEL_HEIGHT + lines * step
    side = {stage: -1 if stage is Stage.BEFORE and len(counts) > 1 else 1 for stage in counts}
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [-GAP * 0.9, -GAP / 2, GAP / 2, GAP * 0.9],
            "y": [middles[old]] * 2 + [middles[new]] * 2,
            "line": {"shape": "spline", "color": figures.MUTED, "width": 1.3 * count / shrink**2},
            "opacity": 0.45,
            "hoverinfo": "skip",
        }
        for (old, new), count in moved.items()
    ]
    for way in ways:
        spots = [
            (
                side[stage] * (GAP + (1 - GAP) * (dot % across + 0.5) / across),
                middles[way] + step * (dot // across - (ceil(each[way] / across) - 1) / 2),
            )
            for stage, each in counts.items()
            for dot in range(each[way])
        ]
        dots = figures.marks(way_name(way), [x for x, _y in spots], "circle", COLOURS[way])
        dots["marker"] |= {"size": DOT_SIZE / shrink, "line": {"width": 1, "color": figures.MUTED}}
        traces.append(dots | {"y": [y for _x, y in spots], "hoverinfo": "name"})
    tallies = {way: " → ".join(str(each[way]) for each in counts.values()) for way in ways}
    labels = {way: f"{way_name(way)}: <b>{tallies[way]}</b>" for way in ways}
    stages = stage_names(short=True) if Stage.AFTER in counts else {}
    above = [figures.caption("", tops[way] + LABEL_HEIGHT * 0.6) for way in ways]
    for caption, label in zip(above, labels.values(), strict=True):
        caption |= {"text": label, "xref": "paper", "bgcolor": figures.SURFACE}
    return figures.figure(
        traces,
        height=round(height) + 50,
        x={
            "range": [-1 if len(counts) > 1 else GAP, 1 if len(counts) > 1 else 1.3],
            "tickvals": [side[stage] * (GAP + 0.2) for stage in counts],
            "ticktext": [f"<b>{stages.get(stage, '')}</b>" for stage in counts],
            "side": "top",
            "showgrid": False,
        },
        y={
            "range": [height + 6, 0],
            "tickvals": list(middles.values()),
            "ticktext": [f"{label}  " for label in labels.values()],
            "showgrid": False,
        },
        showlegend=False,
        # On a phone each label stands above its row.
        meta={"narrow": {"yaxis.showticklabels": False, "annotations": above, "margin.r": 0}},
    )
