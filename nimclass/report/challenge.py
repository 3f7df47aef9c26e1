"""The challenge: who beat the perfect computer, before the explanation and after it."""

from collections.abc import Mapping

from nimclass.i18n import gettext as _
from nimclass.records import Stage
from nimclass.report import explanations, figures, numbers
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.stages import names_among, taught_note
from nimclass.report.verdict import verdict_words
from nimclass.stats import Analysis
from nimclass.stats.challenge import beat_computer


def blocks(analysis: Analysis) -> list[Block]:
    """One block, or none if nobody took the challenge."""
    played = {stage: games for stage, games in analysis.challenge_games.items() if games}
    if not played:
        return []
    names, findings = names_among(analysis.stages, _("All games")), analysis.challenge
    won = {stage: (sum(map(beat_computer, games)), len(games)) for stage, games in played.items()}
    pupils = {stage: (each.beat, each.tried) for stage, each in analysis.challengers.items()}
    if all(analysis.challengers[stage].tried for stage in played):
        counted, counts = _("Pupils who beat the perfect computer"), pupils
    else:
        counted, counts = _("Games won against the perfect computer"), won
    when = {
        Stage.BEFORE: _("%(count)s before the explanation") if len(names) > 1 else "%(count)s",
        Stage.AFTER: _("%(count)s after the explanation"),
    }
    scores = {stage: numbers.out_of(*counts[stage]) for stage in played}

    def listed(scores: Mapping[Stage, str]) -> str:
        return ", ".join(when[stage] % {"count": score} for stage, score in scores.items())

    notes = taught_note(record for record in analysis.frames.records if record.challenge)
    if any(findings[stage].n < len(games) for stage, games in played.items()):
        notes.append(_("Games too large for an exact probability are left out of the verdict."))
    if any(record.challenge and record.card.rules.faces for record in analysis.frames.records):
        notes.append(_("Games with a roll of the die are counted apart, since luck may win them."))
    title, how = _("The challenge"), explanations.challenge()
    sentence = f"{counted}: {listed(scores)}."
    if not any(wins for wins, _games in won.values()):
        return [Block("challenge", title, sentence, notes=notes, explanation=how)]
    if counts is pupils and any(pupils[stage][1] < len(games) for stage, games in played.items()):
        tries = {stage: analysis.challengers[stage] for stage in played}
        at_once = {stage: numbers.out_of(c.first_try, c.tried) for stage, c in tries.items()}
        sentence += " " + _("At the first try: %(counts)s.") % {"counts": listed(at_once)}
    figure = figures.rows(
        [figures.row_label(names[stage], score) for stage, score in scores.items()],
        [figures.bars(counted, [counts[stage][0] / counts[stage][1] for stage in played])],
        _("Beat the perfect computer"),
    )
    figure["layout"]["showlegend"] = False
    table = ReportTable(
        [_("Stage"), _("Pupils"), _("Games won"), _("Random play"), _("Verdict")],
        [
            [
                names[stage],
                numbers.out_of(*pupils[stage]),
                numbers.out_of(*won[stage]),
                numbers.decimal(findings[stage].expected, 1),
                verdict_words(findings[stage].verdict) if findings[stage].n else numbers.NOTHING,
            ]
            for stage in played
        ],
    )
    return [Block("challenge", title, sentence, figure, table, notes, how)]
