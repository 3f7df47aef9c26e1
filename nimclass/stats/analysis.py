"""Every question, asked of one set of records."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import pandas as pd

from nimclass.caching import cached_property
from nimclass.records import Record, Stage
from nimclass.records.sides import sides_of
from nimclass.rules import Seat
from nimclass.stats import challenge, faced, learning, outcomes
from nimclass.stats.challenge import Challengers
from nimclass.stats.comparison import Comparison, compare
from nimclass.stats.evidence import Finding, Verdict, finding, findings_by_group, mean_evidence
from nimclass.stats.faced import FEWEST_LISTED, Faced
from nimclass.stats.frames import UNNAMED, Frames, Kind, tabulate
from nimclass.stats.judging import DEPTHS, HABITS, METHODS, PlayedMethod
from nimclass.stats.learning import Learning
from nimclass.stats.outcomes import SeatWins, Start
from nimclass.stats.ways import Ways, pupils_by_way, ways_by_pupil


@dataclass(frozen=True)
class Overall:
    log10_evidence: float

    @property
    def verdict(self) -> Verdict:
        return Verdict.of(self.log10_evidence)


@dataclass(frozen=True, eq=False)
class Analysis:
    """Every finding about a set of games, each worked out when it is first read."""

    frames: Frames
    class_list: Sequence[str] = ()  # the order in which to show pupils, where it is known
    was_explained: bool = False  # the class has been told the method, even if it played no more
    comparison: Comparison | None = None  # the reader's own question

    @property
    def games(self) -> Mapping[Kind, int]:
        return {kind: self.frames.kinds[kind] for kind in Kind}

    @property
    def method_is_open(self) -> bool:
        """Whether a page may give the method away unasked."""
        return self.was_explained or Stage.AFTER in self.stages

    @cached_property
    def has_roll(self) -> bool:
        return bool(self.frames.games["faces"].any())

    @cached_property
    def only_rolls(self) -> bool:
        """Whether there are games, and none has a sure winner."""
        return self.has_roll and bool(self.frames.games["faces"].all())

    @cached_property
    def stages(self) -> Mapping[Stage, "Analysis"]:
        """The games of each stage that has any."""
        stages = [record.counted_stage for record in self.frames.records]
        return {
            stage: Analysis(self.frames.only([each is stage for each in stages]))
            for stage in Stage
            if stage in stages
        }

    @cached_property
    def simulated(self) -> bool:
        return any(record.simulated for record in (*self.frames.records, *self.frames.dice))

    @property
    def overall(self) -> Overall:
        mean = mean_evidence(self.outcomes.log10_evidence, self.decisions.log10_evidence)
        return Overall(float(mean))

    @cached_property
    def outcome_trials(self) -> pd.DataFrame:
        return outcomes.outcome_trials(self.frames)

    @cached_property
    def starts(self) -> tuple[Start, ...]:
        return outcomes.starts(self.frames)

    @cached_property
    def outcomes(self) -> Finding:
        return outcomes.outcomes(self.outcome_trials)

    @cached_property
    def decisions(self) -> Finding:
        return finding(self.frames.decisions["hit"], self.frames.decisions["chance"])

    @cached_property
    def deep_decisions(self) -> Finding:
        return finding(self.frames.deep_decisions["hit"], self.frames.deep_decisions["chance"])

    @cached_property
    def pupils(self) -> Mapping[str, Finding]:
        """Each pupil's deep decisions, by name."""
        deep, names = self.frames.deep_decisions, self.frames.pupils
        deep = deep[deep["pupil"] != UNNAMED]
        found = findings_by_group(deep["hit"], deep["chance"], deep["pupil"], len(names))
        return dict(sorted(zip(names, found, strict=True), key=lambda pair: pair[0]))

    @cached_property
    def ways(self) -> Mapping[str, Ways]:
        """Each pupil's ways of playing, by name."""
        return ways_by_pupil(self.frames)

    @cached_property
    def horizon(self) -> Mapping[str, Finding]:
        moves = self.frames.sure_decisions
        found = findings_by_group(moves["hit"], moves["chance"], moves["depth"] - 1, len(DEPTHS))
        return dict(zip(DEPTHS, found, strict=True))

    @cached_property
    def methods(self) -> Mapping[PlayedMethod, Finding]:
        deep = self.frames.deep_decisions
        found = findings_by_group(
            deep["method_hit"], deep["method_chance"], deep["method"], len(METHODS)
        )
        return dict(zip(METHODS, found, strict=True))

    @cached_property
    def habits(self) -> Mapping[str, Finding]:
        found = {}
        for habit in HABITS:
            hit, chance = f"{habit}_hit", f"{habit}_chance"
            trials = self.frames.pupils_moves(self.frames.moves[chance].notna(), [hit, chance])
            found[habit] = finding(trials[hit], trials[chance])
        return found

    @cached_property
    def learning(self) -> Learning | None:
        return learning.learning(self.frames)

    @cached_property
    def seats(self) -> Mapping[Seat, SeatWins]:
        """The first player's wins, by the seat that wins with perfect play."""
        return outcomes.seats(self.starts)

    @cached_property
    def faced(self) -> tuple[Faced, ...]:
        """Every position that was met, however seldom."""
        return faced.faced(self.frames)

    @cached_property
    def control(self) -> "Analysis | None":
        """The games that a die played, analysed as if pupils had chosen the moves."""
        dice = self.frames.dice
        return analyse(replace(record, dice=False) for record in dice) if dice else None

    @cached_property
    def challenge_games(self) -> Mapping[Stage, list[Record]]:
        return challenge.challenge_games(self.frames.records)

    @cached_property
    def challenge(self) -> Mapping[Stage, Finding]:
        return {stage: challenge.challenge(games) for stage, games in self.challenge_games.items()}

    @cached_property
    def challengers(self) -> Mapping[Stage, Challengers]:
        by_stage = self.challenge_games.items()
        return {stage: challenge.challengers(games) for stage, games in by_stage}

    def to_json(self) -> dict[str, Any]:
        return {
            **self._chance_json(),
            "deep_decisions": self.deep_decisions.to_json(),
            "starts": [start.to_json() for start in self.starts],
            "pupils": [
                {
                    "name": name,
                    "deep_decisions": found.to_json(),
                    "way": {stage.value: self.ways[name].get(stage) for stage in Stage},
                }
                for name, found in self.pupils.items()
            ],
            "ways": {stage.value: pupils_by_way(self.ways.values(), stage) for stage in Stage},
            "horizon": _findings_json(self.horizon),
            "methods": _findings_json(self.methods),
            "habits": _findings_json(self.habits),
            "learning": asdict(self.learning) if self.learning else None,
            "control": self.control._chance_json() if self.control else None,
            "challenge": _findings_json(self.challenge),
            "games": {kind.value: number for kind, number in self.games.items()},
            "simulated": self.simulated,
            **({"comparison": self.comparison.to_json()} if self.comparison else {}),
        }

    def _chance_json(self) -> dict[str, Any]:
        """The figures that the class and its control both have."""
        return {
            "overall": {**asdict(self.overall), "verdict": self.overall.verdict.value},
            "outcomes": self.outcomes.to_json(),
            "decisions": self.decisions.to_json(),
            "seats": {seat.value: wins.to_json() for seat, wins in self.seats.items()},
            "faced": [each.to_json() for each in faced.faced(self.frames, FEWEST_LISTED)],
        }


def analyse(
    records: Iterable[Record], by: str | None = None, between: Sequence[str | int] | None = None
) -> Analysis:
    """Judge every move of the games that count. Raises TooLargeError past the solver's budget.

    `by` and `between` ask for a comparison: see `sides_of`.
    """
    if by is None and between is None:
        return Analysis(tabulate(records))
    sides = sides_of(records := list(records), by or "", between)
    return Analysis(frames := tabulate(records), comparison=compare(frames, sides))


def _findings_json(findings: Mapping[Any, Finding]) -> dict[str, Any]:
    return {str(key): found.to_json() for key, found in findings.items()}
