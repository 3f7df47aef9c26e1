"""The analysis as plain text, for the command line."""

from nimclass.i18n import gettext as _
from nimclass.report import challenge, first_player, learning, strategies
from nimclass.report.blocks import ReportTable
from nimclass.report.pupils import pupils_sentence
from nimclass.report.scores import findings_table
from nimclass.report.seats import two_bars
from nimclass.report.verdict import simulated_notice, totals_sentence, verdict_summary
from nimclass.stats import Analysis


def plain_text(analysis: Analysis) -> str:
    summary = verdict_summary(analysis)
    paragraphs = [simulated_notice()] if analysis.simulated else []
    paragraphs += [summary.sentence, totals_sentence(analysis)]
    if analysis.frames.records:
        parts = {part.title: part.finding for part in summary.parts}
        paragraphs.append(_aligned(findings_table(_("Question"), _("Result"), parts)))
    shown = [two_bars(analysis), *first_player.every_start(analysis)]
    paragraphs += [_aligned(block.table) for block in shown if block.table]
    sentences = [block.sentence for block in strategies.blocks(analysis) if block.table]
    if analysis.deep_decisions.n:
        sentences.append(pupils_sentence(analysis))
    sentences += [block.sentence for block in challenge.blocks(analysis)]
    if analysis.learning:
        sentences.append(learning.learning_sentence(analysis))
    return "\n\n".join([*paragraphs, "\n".join(sentences)]).rstrip()


def _aligned(table: ReportTable) -> str:
    rows = table.texts
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
