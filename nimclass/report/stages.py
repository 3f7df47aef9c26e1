"""Before the explanation and after it."""

from collections.abc import Collection, Iterable

from nimclass.i18n import gettext as _
from nimclass.i18n import pgettext
from nimclass.records import Record, Stage
from nimclass.report import numbers
from nimclass.stats import Analysis


def stage_names(*, short: bool = False) -> dict[Stage, str]:
    if short:
        return {Stage.BEFORE: pgettext("stage", "Before"), Stage.AFTER: pgettext("stage", "After")}
    return {Stage.BEFORE: _("Before the explanation"), Stage.AFTER: _("After the explanation")}


def names_among(stages: Collection[Stage], alone: str) -> dict[Stage, str]:
    """Until there is an “after”, nothing speaks of an explanation."""
    return stage_names() if Stage.AFTER in stages else {Stage.BEFORE: alone}


def by_stage(analysis: Analysis) -> dict[Stage | None, Analysis]:
    """Until there is an “after”, the games need no stage's name."""
    is_named = Stage.AFTER in analysis.stages
    return {stage if is_named else None: own for stage, own in analysis.stages.items()}


def in_stage(stage: Stage | None, label: str) -> str:
    return f"{stage_names(short=True)[stage]} · {label}" if stage else label


def at_stage(stage: Stage | None, sentence: str) -> str:
    if stage is None:
        return numbers.capitalised(sentence)
    return _("%(stage)s, %(text)s") % {"stage": stage_names()[stage], "text": sentence}


def taught_note(records: Iterable[Record]) -> list[str]:
    taught = sum(record.taught for record in records)
    note = _(
        "Games left out of “before”, because an earlier lesson had explained their rules to that "
        "class: %(count)s."
    )
    return [note % {"count": numbers.decimal(taught)}] if taught else []
