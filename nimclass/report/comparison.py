"""Lessons or classes side by side. Each function takes their analyses by label."""

from collections.abc import Mapping

from nimclass.i18n import gettext as _
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.learning import resting_on
from nimclass.report.stages import taught_note
from nimclass.report.three_rows import luck_range
from nimclass.report.verdict import sentences
from nimclass.stats import Analysis
from nimclass.stats.breakdown import skill_interval
from nimclass.stats.luck import score_of


def blocks(groups: Mapping[str, Analysis]) -> list[Block]:
    return [wins(groups), *skills(groups)]


def wins(groups: Mapping[str, Analysis]) -> Block:
    labels, scores, rows = [], [], []
    for label, analysis in groups.items():
        score = score_of(analysis.outcome_trials)
        counts = [numbers.out_of(score.hits, score.n), luck_range(score)]
        if score.n:
            labels.append(figures.row_label(label, counts[0]))
            scores.append(score)
        games = numbers.out_of(len(analysis.frames.records), sum(analysis.games.values()))
        headline = sentences(analysis)[0].removesuffix(".")
        rows.append([label, headline, games, *(counts if score.n else [numbers.NOTHING] * 2)])
    title = _("Games won by whoever should win")
    traces = figures.between_theories(range(len(scores)), scores, [1] * len(scores))
    return Block(
        "win-rates",
        title,
        _("The farther a group's dot lies from the grey range, the less its wins look like luck."),
        figures.rows(labels, list(map(figures.sideways, traces)), title) if scores else None,
        ReportTable(
            [_("Group"), _("Verdict"), _("Games that count"), title, _("Luck allows")], rows
        ),
        [_("The verdict weighs wins and moves together, as on each lesson's own page.")],
        explanations.luck(),
    )


def skills(groups: Mapping[str, Analysis]) -> list[Block]:
    """One block, or none if no group met a hard position."""
    labels, shares, intervals, rows = [], [], [], []
    for label, analysis in groups.items():
        deep, interval = analysis.deep_decisions, skill_interval(analysis.frames.deep_decisions)
        if not deep.n:
            continue
        skill, change = numbers.skill(deep.skill), numbers.NOTHING
        if pupils := sum(bool(each.n) for each in analysis.pupils.values()):
            skill += f", {resting_on(pupils)}"
        if learning := analysis.learning:
            change = "\xa0→\xa0".join(map(numbers.skill, (learning.before, learning.after)))
            change += f", {resting_on(learning.pupils)}"
        labels.append(figures.row_label(label, numbers.skill(deep.skill) if interval else skill))
        shares.append(deep.skill)
        intervals.append(interval)
        rows.append([label, skill, numbers.skill_range(interval), change])
    notes = [
        _("Some games are harder than others, so compare groups that played the same ones."),
        *taught_note(record for each in groups.values() for record in each.frames.records),
    ]
    block = Block(
        "comparison",
        _("Skill in hard positions"),
        _("Where two lines overlap, the difference may be luck."),
        figures.skill_rows(labels, [figures.estimates(_("Skill"), shares, intervals)]),
        ReportTable([_("Group"), _("Skill"), _("Interval"), _("Before → after")], rows),
        notes,
        explanations.intervals(),
    )
    return [block] if rows else []
