"""How far ahead the class sees, and where the win slipped."""

from collections.abc import Callable

import pandas as pd

from nimclass.i18n import gettext as _
from nimclass.i18n import ngettext
from nimclass.report import distance, explanations, numbers
from nimclass.report.blocks import Block, Link, ReportTable
from nimclass.report.stages import by_stage, in_stage
from nimclass.report.three_rows import scores_table
from nimclass.stats import Analysis
from nimclass.stats.breakdown import Misplayed, misplayed
from nimclass.stats.judging import DEPTHS
from nimclass.stats.luck import score_of

MOST_POSITIONS = 8
MOST_ANSWERS = 3


def blocks(analysis: Analysis) -> list[Block]:
    """One block, or none if no move had a right and a wrong choice."""
    stages = {stage: own.frames.sure_decisions for stage, own in by_stage(analysis).items()}
    columns = {
        stage: [
            distance.Column(label, score_of(own))
            for depth, label in enumerate(DEPTHS, 1)
            if len(own := moves[moves["depth"] == depth])
        ]
        for stage, moves in stages.items()
        if len(moves)
    }
    if not columns:
        return []
    scores = [(in_stage(stage, c.label), c.score) for stage, own in columns.items() for c in own]
    block = Block(
        "horizon",
        _("Seeing ahead"),
        "\n".join(
            distance.sentence(stage, _("the moves"), stages[stage], _where) for stage in columns
        ),
        distance.figure(columns, _("Moves to win"), _("Winning moves found")),
        scores_table(_("Moves to win"), scores),
        explanation=explanations.horizon(),
    )
    return [block]


def _where(moves: pd.DataFrame) -> str:
    nearest, farthest = int(moves["depth"].min()), int(moves["depth"].max())
    if farthest == len(DEPTHS):
        return _("%(moves)s or more moves to win") % {"moves": nearest}
    text = ngettext("%(moves)s move to win", "%(moves)s moves to win", farthest)
    return text % {"moves": numbers.span(str(nearest), str(farthest))}


def misplayed_positions(
    analysis: Analysis, url_of: Callable[[Misplayed], str], most: int = MOST_POSITIONS
) -> list[Block]:
    """One block, or none if no win was missed."""
    several_games = len({card.title for card in analysis.frames.cards}) > 1
    rows: list[list[str | Link]] = [
        [
            Link(_position_name(each, several_games), url_of(each)),
            numbers.out_of(each.missed, each.met),
            "; ".join(map(numbers.position, each.winning_moves[:MOST_ANSWERS])),
        ]
        for each in misplayed(analysis.frames, most)
    ]
    table = ReportTable([_("Position"), _("Win missed"), _("A winning move leaves")], rows)
    sentence = _("A win was there to be had. Open a position to see why.")
    return [Block("misplayed", _("Where the win slipped"), sentence, table=table)] if rows else []


def _position_name(place: Misplayed, with_game: bool) -> str:
    name = numbers.position(place.position)
    if with_game:
        name = f"{place.example.card.title} {name}"
    if place.most_taken is None:
        return name
    return _("%(position)s, taking at most %(most)s") % {"position": name, "most": place.most_taken}
