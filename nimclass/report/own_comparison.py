"""The reader's own comparison: a dot for each pupil, and the shuffles that test the difference."""

import numpy as np

from nimclass.i18n import gettext as _
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.figures import Figure
from nimclass.report.learning import pupil_count
from nimclass.stats import Analysis
from nimclass.stats.comparison import SHUFFLES, Comparison
from nimclass.stats.evidence import SIGNIFICANT

BARS = 25
MOST_LINES = 60


def blocks(analysis: Analysis) -> list[Block]:
    return [answer(found), *shuffles(found)] if (found := analysis.comparison) else []


def answer(found: Comparison) -> Block:
    labels = _labels(found)
    rows = [
        [label, numbers.decimal(pupils), numbers.skill(skill)]
        for label, pupils, skill in zip(labels, found.pupils, found.means, strict=True)
    ]
    title = _("Skill: “%(one)s” and “%(other)s”") % {"one": labels[0], "other": labels[1]}
    table = ReportTable([found.sides.column.title, _("Pupils"), _("Skill")], rows)
    if not found.has_enough_pupils:
        sentence = _(
            "Not enough yet. A comparison needs the recorded moves of 6 named pupils who are on "
            "both sides, or of 4 different pupils on each."
        )
        return Block("own-answer", title, sentence, table=table)
    notes = [_("Each dot is a pupil, and the thick line is their mean.")]
    if 0 < len(found.on_both) <= MOST_LINES:
        notes.append(_("A thin line joins the two dots of one pupil."))
    return Block(
        "own-answer",
        title,
        _sentence(found, labels),
        _dots(found, labels),
        table,
        notes,
        explanations.comparison(),
    )


def shuffles(found: Comparison) -> list[Block]:
    return [_shuffles(found, _labels(found))] if found.has_enough_pupils else []


def _labels(found: Comparison) -> list[str]:
    return [*map(found.sides.column.label, found.sides.values)]


def _sentence(found: Comparison, labels: list[str]) -> str:
    if found.is_clear:
        text = _(
            "Skill is higher for “%(higher)s” (%(high)s) than for “%(lower)s” (%(low)s), and luck "
            "seldom gives such a gap (%(p)s); %(limits)s."
        )
    elif found.p_value < SIGNIFICANT:
        text = _(
            "So far the gap between “%(higher)s” (skill %(high)s) and “%(lower)s” (%(low)s) could "
            "be luck although %(p)s, since the few pupils on one side differ widely; %(limits)s."
        )
    else:
        text = _(
            "So far the gap between “%(higher)s” (skill %(high)s) and “%(lower)s” (%(low)s) could "
            "be luck (%(p)s); %(limits)s."
        )
    high = int(found.difference > 0)
    return text % {
        "higher": labels[high],
        "lower": labels[1 - high],
        "high": numbers.skill(found.means[high]),
        "low": numbers.skill(found.means[1 - high]),
        "p": numbers.p_value(found.p_value),
        "limits": _(
            "the test holds for one question chosen before looking, and can show a difference "
            "but not its cause"
        ),
    }


def _dots(found: Comparison, labels: list[str]) -> Figure:
    skills = 100 * found.skills
    # Each pupil has a place of their own across the side, so that equal dots stay apart.
    across = np.random.default_rng(0).permutation(np.linspace(-0.2, 0.2, len(skills)))
    places, known = across[:, None] + [0, 1], ~np.isnan(skills)
    dots = figures.marks(_("Pupils"), places[known].tolist(), "circle", figures.CLASS, 9)
    dots |= {"y": skills[known].tolist(), "opacity": 0.75}
    pairs = np.flatnonzero(known.all(axis=1) & (len(found.on_both) <= MOST_LINES))
    lines = [figures.line(places[n].tolist(), skills[n].tolist(), figures.LUCK) for n in pairs]
    shapes = [each | {"layer": "below"} for each in lines]
    captions = []
    for side, mean in enumerate(100 * np.array(found.means, dtype=float)):
        shapes.append(figures.line((side - 0.27, side + 0.27), (float(mean),) * 2, width=4))
        captions.append(figures.caption(numbers.decimal(mean), float(mean), side + 0.28, bold=True))
    for level, colour in (0, figures.RANDOM), (100, figures.PERFECT):
        shapes.append(figures.line((-0.5, 1.5), (level, level), colour, width=2, dash="dot"))
    ticks = [
        f"{figures.plain(figures.row_label(label, longest=20))}<br>{pupil_count(pupils)}"
        for label, pupils in zip(labels, found.pupils, strict=True)
    ]
    return figures.figure(
        [dots],
        height=340,
        x={"tickvals": [0, 1], "ticktext": ticks, "range": [-0.5, 1.5], "showgrid": False},
        y=figures.titled(
            _("Skill: 0 is random, 100 is no mistakes"),
            range=[min(0, float(np.nanmin(skills))) - 8, 108],
        ),
        shapes=shapes,
        annotations=captions,
        showlegend=False,
        hovermode=False,
    )


def _shuffles(found: Comparison, labels: list[str]) -> Block:
    shuffled, real, as_far = 100 * found.shuffled, 100 * found.difference, found.as_far
    reach = 1.1 * max(abs(real), float(abs(shuffled).max()), 1)
    edges = np.linspace(-reach, reach, BARS + 1)
    piles: list[figures.Trace] = []
    for name, chosen, colour in (
        (_("Shuffles with a smaller gap"), ~as_far, figures.LUCK),
        (_("Shuffles with a gap as large"), as_far, figures.RANDOM),
    ):
        counts = np.histogram(shuffled[chosen], edges)[0].tolist()
        pile = figures.columns(name, ((edges[1:] + edges[:-1]) / 2).tolist(), counts, colour)
        piles.append(pile | {"width": 1.8 * reach / BARS})
    piles[1]["marker"]["pattern"] = figures.pattern("/")
    gap = numbers.skill(found.difference)
    own = figures.marks(_("The real gap"), [real], "triangle-up", figures.CLASS) | {"y": [0]}
    figure = figures.figure(
        [*piles, own],
        height=290,
        x=figures.titled(_("Difference in skill"), range=[-reach, reach], showgrid=False),
        y={"showticklabels": False, "showgrid": False, "rangemode": "nonnegative"},
        shapes=[figures.line((real, real), (0, 1), figures.CLASS, width=4) | {"yref": "paper"}],
        barmode="stack",
        hovermode=False,
    )
    count = numbers.out_of(int(as_far.sum()), SHUFFLES)
    sentence = _(
        "“%(other)s” differs from “%(one)s” by %(gap)s. We shuffled the pupils' results between "
        "the sides at random, and got a gap as large, either way, in %(count)s shuffles."
    )
    table = ReportTable(
        [_("Difference in skill"), _("Shuffles with a gap as large")], [[gap, count]]
    )
    return Block(
        "shuffles",
        _("Could luck give this gap?"),
        sentence % {"one": labels[0], "other": labels[1], "gap": gap, "count": count},
        figure,
        table,
    )
