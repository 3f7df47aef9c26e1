"""Did we learn? The wins, and the skill in hard positions, before the explanation and after it."""

from collections.abc import Mapping, Sequence

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.records import Stage
from nimclass.report import explanations, numbers, three_rows
from nimclass.report.blocks import Block
from nimclass.report.stages import stage_names, taught_note
from nimclass.report.three_rows import Panel
from nimclass.stats import Analysis
from nimclass.stats.learning import Learning, fewest_stones, like_for_like, paired_trials
from nimclass.stats.luck import Score, games_from, score_of
from nimclass.stats.outcomes import Start


def blocks(analysis: Analysis) -> list[Block]:
    """One block, or none until both stages have wins or hard positions to compare.

    Hard positions are drawn where there are any: they show a change long before the wins do.
    """
    learning, hard = analysis.learning, _hard_positions(analysis)
    # A rise to no better than luck is no improvement to tell of.
    improved = bool(learning and learning.improved and hard[Stage.AFTER].is_beyond_luck)
    sentences, wins = _wins(analysis, improved)
    notes = taught_note(analysis.frames.records)
    if learning:
        sentences.append(_moves(learning, hard, improved))
        notes.append(_("In a hard position the win is three or more moves away."))
        notes.append(_("Skill: 0 is random, 100 is no mistakes") + ".")
        if round(min(learning.before, learning.after), 2) < 0:  # as it is shown
            notes.append(_("A minus means worse than random play."))
        if improved:
            notes.append(_("This shows that they improved, not why: practice helps too."))
    scores = hard if learning else wins
    if not sentences:
        return []
    block = Block(
        "learning",
        _("What changed?"),
        "\n".join(sentences),
        **three_rows.drawn([Panel(stage_names()[stage], own) for stage, own in scores.items()]),
        notes=notes,
        explanation=explanations.learning(learning.p_value) if learning else explanations.luck(),
    )
    return [block]


def pupil_count(pupils: int) -> str:
    text = ngettext("%(count)s pupil", "%(count)s pupils", pupils)
    return text % {"count": numbers.decimal(pupils)}


def _hard_positions(analysis: Analysis) -> dict[Stage, Score]:
    trials = paired_trials(analysis.frames)
    return {stage: score_of(trials[trials["after"] == (stage is Stage.AFTER)]) for stage in Stage}


def _wins(analysis: Analysis, moves_improved: bool) -> tuple[list[str], dict[Stage, Score]]:
    starts: dict[Stage, Sequence[Start]] = {
        stage: tested
        for stage, own in analysis.stages.items()
        if (tested := [start for start in own.starts if start.odds.testable])
    }
    if len(starts) < len(Stage):
        return [], {}
    starts[Stage.BEFORE], fewest = like_for_like(starts[Stage.BEFORE], starts[Stage.AFTER])
    scores = {stage: score_of(games_from(own)) for stage, own in starts.items()}
    told = [
        _("Games won by whoever should win: %(before)s before, %(after)s after.") % _shares(scores)
    ]
    before, after = (own.hits / own.n for own in scores.values())
    if after <= before and moves_improved:
        told.append(_("Wins lag behind moves, since one slip can lose a game."))
    return [" ".join(told + _fairness(fewest, *starts.values()))], scores


def _moves(learning: Learning, scores: Mapping[Stage, Score], improved: bool) -> str:
    found = _("Winning moves found in hard positions: %(before)s before, %(after)s after.")
    if improved:
        skill = _("Skill rose from %(before)s to %(after)s (%(who)s).")
    else:
        skill = _(
            "Skill shows no clear rise so far: %(before)s before and %(after)s after (%(who)s)."
        )
    before, after = numbers.skill(learning.before), numbers.skill(learning.after)
    skill %= {"before": before, "after": after, "who": pupil_count(learning.pupils)}
    return f"{found % _shares(scores)} {skill}"


def _shares(scores: Mapping[Stage, Score]) -> dict[str, str]:
    return {
        stage.value: f"{numbers.out_of(own.hits, own.n)} ({numbers.percent(own.hits / own.n)})"
        for stage, own in scores.items()
    }


def _fairness(fewest: int, before: Sequence[Start], after: Sequence[Start]) -> list[str]:
    if fewest:
        text = ngettext(
            "To be fair, we compare only games from %(stones)s stone or more.",
            "To be fair, we compare only games from %(stones)s stones or more.",
            fewest,
        )
        return [text % {"stones": fewest}]
    if 0 < fewest_stones(before) < fewest_stones(after):
        return [_("The heaps are larger now, so the win is harder to find.")]
    return []
