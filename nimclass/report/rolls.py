"""A game with a roll: who wins, between two theories that both leave room for luck."""

from collections.abc import Sequence

from nimclass.i18n import gettext as _
from nimclass.report import explanations, numbers, three_rows
from nimclass.report.blocks import Block
from nimclass.report.three_rows import Panel
from nimclass.stats import Analysis, Verdict, finding
from nimclass.stats.luck import score, score_of
from nimclass.stats.outcomes import Start

MOST_STARTS = 3


def block(key: str, starts: Sequence[Start], analysis: Analysis) -> Block:
    """For the starts of one game."""
    shown, card = sorted(starts, key=lambda start: -start.n)[:MOST_STARTS], starts[0].card
    panels = [
        Panel(
            _("From %(start)s, the first player won %(count)s.")
            % {
                "start": numbers.position(start.card.start),
                "count": numbers.out_of(start.first_wins, start.n),
            },
            score(start.first_wins, [start.odds.chance_first] * start.n),
            perfect=start.perfect_first,
        )
        for start in shown
    ]
    told = _(
        "Here nobody is sure to win. From %(start)s, the first of two perfect players wins "
        "%(share)s of games."
    ) % {
        "start": numbers.position(shown[0].card.start),
        "share": numbers.probability(shown[0].perfect_first),
    }
    frames = analysis.frames
    own = frames.only([each.card.rules == card.rules for each in frames.records]).decisions
    if len(own):
        panels.append(Panel(good_moves_count(int(own["hit"].sum()), len(own)), score_of(own)))
    moves = {
        Verdict.NOT_CHANCE: _("The moves beat chance: good ones were found too often for luck."),
        Verdict.LEANING: _("The moves look like skill: play more."),
        Verdict.UNDECIDED: _("So far the moves could be chance."),
    }[finding(own["hit"], own["chance"]).verdict]
    only_some = _("Only the starting positions that were played most are shown.")
    return Block(
        key,
        _("%(game)s: does the first player win?") % {"game": card.title},
        f"{told} {moves if len(own) else _('Skill shows in the moves, once some are recorded.')}",
        **three_rows.drawn(panels),
        notes=[only_some] * (len(shown) < len(starts)),
        explanation=explanations.rolls(),
    )


def good_moves_count(hits: int, n: int) -> str:
    return _("Good moves found: %(count)s.") % {"count": numbers.out_of(hits, n)}
