"""Decisions taken apart: by pupil and by position."""

from dataclasses import dataclass, replace

from nimclass.records import Record
from nimclass.rules import Heaps, Position, Rules
from nimclass.solver import solver_for
from nimclass.stats.analysis import Analysis
from nimclass.stats.frames import Frames


@dataclass(frozen=True)
class Misplayed:
    example: Record  # a game in which the win was missed
    position: Position
    met: int
    missed: int

    @property
    def most_taken(self) -> int | None:
        """The largest take that is allowed here, where that depends on the take before."""
        return _most_taken(self.example.card.rules, self.position)

    @property
    def winning_moves(self) -> list[Position]:
        return solver_for(self.example.card.rules).winning_moves(self.position)


def of_pupil(analysis: Analysis, name: str) -> Analysis:
    """The same games, with only this pupil's moves."""
    frames = analysis.frames
    own = [code for code, pupil in enumerate(frames.pupils) if pupil == name]
    return Analysis(replace(frames, moves=frames.moves[frames.moves["pupil"].isin(own)]))


def misplayed(frames: Frames, most: int) -> list[Misplayed]:
    """The positions in which a winning move was missed most often."""
    moves = frames.sure_decisions[["before", "game", "hit"]]
    # Two takes that allow the same replies leave the same position.
    firsts: dict[tuple[Rules, Heaps, int | None], int] = {}
    alike = {
        code: firsts.setdefault((rules, position.heaps, _most_taken(rules, position)), code)
        for code in moves["before"].unique().tolist()
        for rules, position in [frames.positions[code]]
    }
    place = moves["before"].map(alike)
    counts = moves[~moves["hit"]].groupby(place).agg(game=("game", "first"), missed=("hit", "size"))
    counts["met"] = place.value_counts().reindex(counts.index)
    worst = counts.sort_values(["missed", "met"], ascending=[False, True]).head(most)
    return [
        Misplayed(frames.records[game], frames.positions[code][1], met, missed)
        for code, game, met, missed in worst[["game", "met", "missed"]].itertuples()
    ]


def _most_taken(rules: Rules, position: Position) -> int | None:
    return solver_for(rules).choices(position).legal if rules.remembers_take else None
