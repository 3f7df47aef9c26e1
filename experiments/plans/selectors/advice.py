"""The planner's advice on a list of rounds, in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from experiments.models import Round
from experiments.models.lessons import STAGE_LABELS
from experiments.plans.selectors.plans import planned
from nimclass.plans import ModelClass, PlannedRound, RoundKind
from nimclass.records import Stage
from nimclass.solver import solver_for
from nimclass.stats import better_starts, planner
from nimclass.stats.better_starts import Proposal
from nimclass.stats.planner import LIKELY, Outlook


@dataclass(frozen=True)
class Advice:
    headline: str
    outlooks: list[tuple[str, Outlook]]
    warnings: list[str]


def advice_on(rounds: Sequence[Round | PlannedRound], pupils: int, model: ModelClass) -> Advice:
    everything = tuple(planned(rounds))
    early, whole = planner.first_look(everything), planner.outlook(everything, pupils, model)
    outlooks = [(_("Whole lesson"), whole)]
    if len(early) < len(everything):
        label = str(STAGE_LABELS[early[0].stage])
        outlooks.insert(0, (label, planner.outlook(early, pupils, model)))
    warnings = [*_left_out(rounds, model), *_warnings(everything, model)]
    return Advice(_headline(outlooks[0][1], whole), outlooks, warnings)


def improvement_of(
    rounds: Sequence[Round | PlannedRound], pupils: int, model: ModelClass
) -> Proposal | None:
    """Better starting positions for the rounds that nobody has played or voted on yet."""
    untouched = {index for index, round_ in enumerate(rounds) if _is_untouched(round_)}
    return better_starts.propose(planned(rounds), untouched, pupils, model)


def round_name(rounds: Sequence[Round | PlannedRound], index: int) -> str:
    """A lesson's round may have a label in place of its number."""
    round_ = rounds[index]
    return (
        str(round_) if isinstance(round_, Round) else _("Round %(number)s") % {"number": index + 1}
    )


def _is_untouched(round_: Round | PlannedRound) -> bool:
    if isinstance(round_, PlannedRound):
        return True
    if round_.state != Round.State.PLANNED or round_.hands:
        return False
    return not (round_.matches.exists() or round_.predictions.exists())


def _headline(first_look: Outlook, whole: Outlook) -> str:
    if first_look.wins >= LIKELY:
        return _("These games should be enough: the wins alone should show that it is not chance.")
    if whole.wins >= LIKELY:
        return _("The wins may not show that it is not chance until the end of the lesson.")
    if whole.moves >= LIKELY:
        return _("The moves should show that it is not chance, but the wins alone may not.")
    return _("These games may be too few, or too long, for a verdict.")


def _left_out(rounds: Sequence[Round | PlannedRound], model: ModelClass) -> Iterator[str]:
    """A sentence for each round between pupils that adds nothing to the estimate."""
    for index, round_ in enumerate(everything := planned(rounds)):
        rules, name = round_.rules, {"round": round_name(rounds, index)}
        starts = {*map(rules.position, round_.starts)}
        if round_.kind is not RoundKind.PAIRS:
            continue
        if planner.is_too_large(round_):
            yield _("%(round)s has too many possible moves, so the estimate leaves it out.") % name
        elif all(map(solver_for(rules).is_joke, starts)):
            yield _("%(round)s is a joke game: no move matters, so it adds no evidence.") % name
        elif starts - planner.known_wins(round_, everything, model).keys():
            yield _("%(round)s has games too long to foresee, so their wins are left out.") % name


def _warnings(rounds: Sequence[PlannedRound], model: ModelClass) -> Iterator[str]:
    stages = {round_.stage for round_ in rounds}
    before = planner.rules_with_deep_decisions(rounds, Stage.BEFORE, model)
    after = planner.rules_with_deep_decisions(rounds, Stage.AFTER, model)
    if Stage.BEFORE in stages and not before:
        yield _(
            "The rounds before the explanation have no hard positions, so they cannot show a "
            "strategy. Add a longer game in which moves matter."
        )
    if Stage.AFTER in stages and not after:
        yield _(
            "The rounds after the explanation have no hard positions, so they cannot show a "
            "strategy. Add a longer game in which moves matter."
        )
    if len(stages) == 1 or (before and after and not before & after):
        yield _(
            "To see whether the explanation helped, play a long enough game by the same "
            "rules both before and after it."
        )
