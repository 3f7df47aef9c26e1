"""Lessons or classes side by side. Each function takes their analyses by label."""

from collections.abc import Mapping

from nimclass.i18n import gettext as _
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.learning import pupil_count
from nimclass.report.stages import taught_note
from nimclass.report.three_rows import scores_table
from nimclass.report.verdict import sentences
from nimclass.stats import Analysis
from nimclass.stats.luck import score_of


def blocks(groups: Mapping[str, Analysis]) -> list[Block]:
    return [verdicts(groups), *wins(groups), *skills(groups)]


def verdicts(groups: Mapping[str, Analysis]) -> Block:
    rows = [
        [
            label,
            sentences(analysis)[0].removesuffix("."),
            numbers.out_of(len(analysis.frames.records), sum(analysis.games.values())),
        ]
        for label, analysis in groups.items()
    ]
    sentence = _("The verdict weighs wins and moves together, as on each lesson's own page.")
    table = ReportTable([_("Group"), _("Verdict"), _("Games that count")], rows)
    return Block("verdicts", _("Is it chance?"), sentence, table=table)


def wins(groups: Mapping[str, Analysis]) -> list[Block]:
    """One block, or none if no group has a game that can tell."""
    scores = [(label, score_of(a.outcome_trials)) for label, a in groups.items() if a.outcomes.n]
    labels = [figures.row_label(label, numbers.out_of(own.hits, own.n)) for label, own in scores]
    places = range(len(scores))
    traces = figures.between_theories(places, [own for _label, own in scores], [1] * len(scores))
    title = _("Games won by whoever should win")
    block = Block(
        "win-rates",
        title,
        _("The farther a group's dot lies from the grey range, the less its wins look like luck."),
        figures.rows(labels, list(map(figures.sideways, traces)), title),
        scores_table(_("Group"), scores),
        [_("Only finished games between two pupils count.")],
        explanations.luck(),
    )
    return [block] if scores else []


def skills(groups: Mapping[str, Analysis]) -> list[Block]:
    """One block, or none if no group met a hard position."""
    rows = []
    for label, analysis in groups.items():
        if not (deep := analysis.deep_decisions).n:
            continue
        skill, change = numbers.skill(deep.skill), numbers.NOTHING
        if pupils := sum(bool(each.n) for each in analysis.pupils.values()):
            skill += f" ({pupil_count(pupils)})"
        if learning := analysis.learning:
            change = "\xa0→\xa0".join(map(numbers.skill, (learning.before, learning.after)))
            change += f" ({pupil_count(learning.pupils)})"
        rows.append([label, skill, change])
    notes = [
        _("Some games are harder than others, so compare groups that played the same ones."),
        *taught_note(record for each in groups.values() for record in each.frames.records),
    ]
    sentence = _("A difference may be luck. To test one, pool the games and ask your own question.")
    table = ReportTable([_("Group"), _("Skill"), _("Before → after")], rows)
    block = Block("comparison", _("Skill in hard positions"), sentence, None, table, notes)
    return [block] if rows else []
