"""The analysis as plain text, for the command line."""

from nimclass.report import chance, contents, first_player, own_comparison, rolls
from nimclass.report.blocks import ReportTable
from nimclass.report.verdict import sentences, simulated_notice, totals_sentence
from nimclass.stats import Analysis


def plain_text(analysis: Analysis) -> str:
    paragraphs = [simulated_notice()] if analysis.simulated else []
    paragraphs += [" ".join(sentences(analysis)).strip(), totals_sentence(analysis)]
    paragraphs += [_aligned(block.table) for block in chance.scores(analysis) if block.table]
    for block in [*first_player.blocks(analysis), *rolls.luck_to_skill(analysis)]:
        paragraphs += [f"{block.title}\n{block.sentence}", _aligned(block.table)]
    later = [*contents.about_moves(analysis), *contents.about_learning(analysis)]
    paragraphs += [f"{block.title}\n{block.sentence}" for block in later]
    for block in own_comparison.blocks(analysis):
        paragraphs += [f"{block.title}\n{block.sentence}", _aligned(block.table)]
    return "\n\n".join(paragraphs)


def _aligned(table: ReportTable | None) -> str:
    rows = table.texts if table else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
