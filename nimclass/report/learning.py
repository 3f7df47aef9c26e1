"""Did we learn? The wins, and the skill in hard positions, before the explanation and after it."""

from collections.abc import Sequence

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.records import Stage
from nimclass.report import explanations, numbers, three_rows
from nimclass.report.blocks import Block
from nimclass.report.stages import stage_names, taught_note
from nimclass.report.three_rows import Panel
from nimclass.stats import Analysis
from nimclass.stats.learning import Learning, fewest_stones, like_for_like
from nimclass.stats.luck import games_from, score_of
from nimclass.stats.outcomes import Start


def blocks(analysis: Analysis) -> list[Block]:
    """One block, or none until both stages have wins or hard positions to compare."""
    starts: dict[Stage, Sequence[Start]] = {
        stage: tested
        for stage, own in analysis.stages.items()
        if (tested := [start for start in own.starts if start.odds.testable])
    }
    sentences, notes, drawn = [], [], {}
    if len(starts) == len(Stage):
        starts[Stage.BEFORE], fewest = like_for_like(starts[Stage.BEFORE], starts[Stage.AFTER])
        notes += _fairness(fewest, *starts.values())
        scores = {stage: score_of(games_from(own)) for stage, own in starts.items()}
        drawn = three_rows.drawn([Panel(stage_names()[s], own) for s, own in scores.items()])
        sentence = _(
            "Games won by whoever should win: %(before)s before the explanation, and %(after)s "
            "after it."
        )
        shares = {
            stage.value: f"{numbers.percent(own.hits / own.n)} ({numbers.out_of(own.hits, own.n)})"
            for stage, own in scores.items()
        }
        sentences.append(sentence % shares)
    if learning := analysis.learning:
        sentences.append(skill_sentence(learning))
        notes.append(
            _(
                "Skill runs from 0 (random) to 100 (no mistakes). In a hard position the win is "
                "three or more moves away."
            )
        )
        if learning.improved:
            notes.append(_("This shows that they improved, not why: practice helps too."))
    block = Block(
        "learning",
        _("What changed?"),
        " ".join(sentences),
        **drawn,
        notes=notes + taught_note(analysis.frames.records),
        explanation=explanations.learning(learning.p_value) if learning else explanations.luck(),
    )
    return [block] if sentences else []


def skill_sentence(learning: Learning) -> str:
    if learning.improved:
        sentence = _("Skill in hard positions rose from %(before)s to %(after)s, %(who)s.")
    else:
        sentence = _(
            "No clear rise so far in skill in hard positions: %(before)s before and %(after)s "
            "after, %(who)s."
        )
    if min(learning.before, learning.after) < 0:
        sentence += " " + _("A minus means worse than random play.")
    before, after = numbers.skill(learning.before), numbers.skill(learning.after)
    return sentence % {"before": before, "after": after, "who": resting_on(learning.pupils)}


def resting_on(pupils: int) -> str:
    text = ngettext("going by %(count)s pupil", "going by %(count)s pupils", pupils)
    return text % {"count": numbers.decimal(pupils)}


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
