"""Every question, asked of one set of records."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from nimclass.records import Record
from nimclass.stats import learning, outcomes
from nimclass.stats.evidence import Finding, Verdict, finding, findings_by_group, mean_evidence
from nimclass.stats.judging import DEPTHS, METHODS, Habit, Method
from nimclass.stats.learning import Learning
from nimclass.stats.outcomes import Start
from nimclass.stats.tables import Kind, Tables, tabulate


@dataclass(frozen=True)
class Overall:
    log10_evidence: float

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.log10_evidence)


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each answer is worked out when first read, so a page pays only for what it shows."""

    tables: Tables

    @property
    def games(self) -> Mapping[Kind, int]:
        return {kind: self.tables.kinds[kind] for kind in Kind}

    @cached_property
    def simulated(self) -> bool:
        return any(record.simulated for record in self.tables.records)

    @property
    def overall(self) -> Overall:
        mean = mean_evidence(self.outcomes.log10_evidence, self.decisions.log10_evidence)
        return Overall(float(mean))

    @cached_property
    def outcome_trials(self) -> pd.DataFrame:
        return outcomes.outcome_trials(self.tables)

    @cached_property
    def starts(self) -> tuple[Start, ...]:
        return outcomes.starts(self.tables)

    @cached_property
    def outcomes(self) -> Finding:
        return outcomes.outcomes(self.outcome_trials)

    @cached_property
    def decisions(self) -> Finding:
        return finding(self.tables.decisions["hit"], self.tables.decisions["chance"])

    @cached_property
    def deep_decisions(self) -> Finding:
        return finding(self.tables.deep_decisions["hit"], self.tables.deep_decisions["chance"])

    @cached_property
    def pupils(self) -> Mapping[str, Finding]:
        """Each pupil's deep decisions, by name."""
        deep, names = self.tables.deep_decisions, self.tables.pupils
        found = findings_by_group(deep["hit"], deep["chance"], deep["pupil"], len(names))
        return dict(sorted(zip(names, found, strict=True), key=lambda pair: pair[0]))

    @cached_property
    def horizon(self) -> Mapping[str, Finding]:
        moves = self.tables.decisions
        found = findings_by_group(moves["hit"], moves["chance"], moves["depth"] - 1, len(DEPTHS))
        return dict(zip(DEPTHS, found, strict=True))

    @cached_property
    def methods(self) -> Mapping[Method, Finding]:
        deep = self.tables.deep_decisions
        found = findings_by_group(
            deep["method_hit"], deep["method_chance"], deep["method"], len(METHODS)
        )
        return dict(zip(METHODS, found, strict=True))

    @cached_property
    def habits(self) -> Mapping[Habit, Finding]:
        found = {}
        for habit in Habit:
            hit, chance = f"{habit}_hit", f"{habit}_chance"
            trials = self.tables.pupils_moves(self.tables.moves[chance].notna(), [hit, chance])
            found[habit] = finding(trials[hit], trials[chance])
        return found

    @cached_property
    def learning(self) -> Learning | None:
        return learning.learning(self.tables)

    def to_json(self) -> dict[str, Any]:
        return {
            "overall": {**asdict(self.overall), "verdict": self.overall.verdict.value},
            "outcomes": self.outcomes.to_json(),
            "decisions": self.decisions.to_json(),
            "deep_decisions": self.deep_decisions.to_json(),
            "starts": [start.to_json() for start in self.starts],
            "pupils": [
                {"name": name, "deep_decisions": found.to_json()}
                for name, found in self.pupils.items()
            ],
            "horizon": _findings_json(self.horizon),
            "methods": _findings_json(self.methods),
            "habits": _findings_json(self.habits),
            "learning": asdict(self.learning) if self.learning else None,
            "games": {kind.value: number for kind, number in self.games.items()},
            "simulated": self.simulated,
        }


def analyse(records: Iterable[Record]) -> Analysis:
    """Judge every move of the games that count. Raises TooLargeError past the solver's budget."""
    return Analysis(tabulate(records))


def _findings_json(findings: Mapping[Any, Finding]) -> dict[str, Any]:
    return {str(key): found.to_json() for key, found in findings.items()}
