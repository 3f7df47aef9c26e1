"""The report as a pupil's own paper: the method and results are given, the thinking is left."""

from collections.abc import Mapping
from dataclasses import replace

from nimclass.i18n import gettext as _
from nimclass.i18n import pgettext
from nimclass.report import chance, contents, explanations, learning, own_comparison, pupils, rolls
from nimclass.report.blocks import Block
from nimclass.report.figures import Figure
from nimclass.report.pictures import fingerprint, read_picture
from nimclass.report.verdict import simulated_notice
from nimclass.report.word import WordFile
from nimclass.stats import Analysis


def charts(analysis: Analysis) -> dict[str, Figure]:
    """The paper's figures, each by the name that its picture must have."""
    blocks = [contents.answer(analysis), *_findings(analysis)]
    return {fingerprint(block.figure): block.figure for block in blocks if block.figure}


def research_paper(
    analysis: Analysis,
    subtitle: str,
    pictures: Mapping[str, str],
    *,
    names: bool = False,
    title: str = "",
    question: str = "",
) -> bytes:
    """A Word file. `pictures` has PNG data URLs for `charts`; a table stands in for any it lacks.

    It names no pupil, unless `names` asks for a table that lists them. `title` and `question`
    are the author's own, if she has any.
    """
    file = WordFile(title or contents.title(), simulated_notice() if analysis.simulated else "")
    file.paragraph(subtitle, "Subtitle")
    file.paragraph(_("Author, class and school:") + " " + "_" * 36, "Subtitle")
    findings = _findings(analysis)
    for number, block in enumerate(contents.first_page(analysis, question)):
        # The answer's picture fills the page, so the others wait for the results.
        brief = block if number == 1 else replace(block, figure=None, table=None, notes=())
        _finding(file, brief, pictures, with_table=False)
    file.section(pgettext("report", "Question")).paragraph_format.page_break_before = True
    file.paragraph(question or contents.question(analysis))
    file.section(pgettext("report", "Hypothesis"))
    file.blank(
        _(
            "Write this yourself. What did you expect before you saw the results, and why? "
            "What result would have shown you to be wrong?"
        )
    )
    file.section(pgettext("report", "Method"))
    _method(file, analysis)
    file.section(pgettext("report", "Results"))
    listed = [pupils.listed(analysis)] if names else []
    scores = chance.scores(analysis)
    for block in ([*findings, *scores] if analysis.comparison else [*scores, *findings]) + listed:
        _finding(file, block, pictures)
    file.section(pgettext("report", "Conclusion"))
    file.blank(
        _(
            "Write this yourself. Answer what you asked, and name the table or figure "
            "behind each answer. Did your hypothesis hold? What would you study next?"
        )
    )
    file.section(pgettext("report", "Limits"))
    for limit in contents.limits(analysis):
        file.paragraph(limit, "List Bullet")
    file.section(_("How the numbers are computed"))
    _explanations(file, findings)
    return file.content()


def _findings(analysis: Analysis) -> list[Block]:
    found = analysis.comparison
    answer = [replace(own_comparison.answer(found), figure=None, notes=())] if found else []
    later = [*contents.later_pages(analysis), *rolls.luck_to_skill(analysis)]
    return [*answer, *later, *learning.blocks(analysis)]


def _method(file: WordFile, analysis: Analysis) -> None:
    for paragraph in contents.method(analysis):
        file.paragraph(paragraph)
    sure = (
        _(
            "Perfect play is play without a mistake. The computer finds who should win from each "
            "starting position with perfect play, and which moves keep the win: the winning "
            "moves. A position is hard if the win is three or more moves away."
        ),
        _(
            "We counted how often whoever should win did win, and how often a winning move was "
            "found. Then we compared each count with random play, where every allowed move is "
            "equally likely. The farther a count is above random play, the greater the evidence "
            "against chance. From 20 upwards we say “This is not chance”."
        ),
    )
    with_roll = explanations.rolls().words if analysis.has_roll else ()
    for paragraph in (*(() if analysis.only_rolls else sure), *with_roll):
        file.paragraph(paragraph)
    if analysis.comparison:
        file.paragraph(explanations.shuffling())
    if analysis.frames.records:
        file.table(contents.games_table(analysis), _("Games played"))


def _explanations(file: WordFile, findings: list[Block]) -> None:
    """In words, for the questions at a defence. Only the verdict's formula is given."""
    evidence = explanations.evidence()
    for paragraph in (*evidence.words, *evidence.formula):
        file.paragraph(paragraph)
    told = {*evidence.words, explanations.shuffling(), *explanations.rolls().words}  # in the method
    for block in findings:
        if block.explanation and (new := [w for w in block.explanation.words if w not in told]):
            told.update(new)
            file.led_paragraph(block.title, " ".join(new))


def _finding(
    file: WordFile,
    block: Block,
    pictures: Mapping[str, str],
    with_table: bool = True,
) -> None:
    file.paragraph(block.title, "Heading 2")
    file.paragraph(block.sentence).paragraph_format.keep_with_next = bool(block.table)
    png = read_picture(pictures.get(fingerprint(block.figure), "")) if block.figure else None
    if png:
        file.picture(png, block.title, block.sentence)
    elif block.figure:
        missing = _(
            "This chart is missing: the browser did not draw it. The table has its numbers. "
            "To get the picture, download the file again, or use a newer browser."
        )
        file.paragraph(f"[{missing}]", "Prompt")
    if block.table and (with_table or not png):
        file.table(block.table, block.title)
    if block.notes:
        file.paragraph(" ".join(block.notes), "Note")
