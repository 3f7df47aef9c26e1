"""A game with a roll: who wins, between two theories that both leave room for luck."""

from collections.abc import Sequence

from nimclass.explain.rolls import better_player_wins
from nimclass.i18n import gettext as _
from nimclass.report import explanations, numbers, three_rows
from nimclass.report.blocks import Block, HowComputed, ReportTable
from nimclass.report.three_rows import Panel
from nimclass.stats import Analysis, Verdict, finding
from nimclass.stats.better_player import three_ways
from nimclass.stats.challenge import beat_computer
from nimclass.stats.luck import first_players_score, score_of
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
                "count": numbers.out_of(start.first_wins, start.n).replace(" ", "\xa0"),
            },
            first_players_score(start),
            perfect=start.odds.perfect_first,
        )
        for start in shown
    ]
    told = _(
        "Here the die has a say. From %(start)s, the first of two perfect players wins "
        "%(share)s of games."
    ) % {
        "start": numbers.position(shown[0].card.start),
        "share": numbers.probability(shown[0].odds.perfect_first),
    }
    frames = analysis.frames.only([r.card.rules == card.rules for r in analysis.frames.records])
    own, notes = frames.decisions, []
    moves = {
        Verdict.NOT_CHANCE: _("The moves beat chance: good ones were found too often for luck."),
        Verdict.LEANING: _("The moves look like skill: play more."),
        Verdict.UNDECIDED: _("So far the moves could be chance."),
    }[finding(own["hit"], own["chance"]).verdict]
    if len(own):
        panels.append(Panel(good_moves_count(int(own["hit"].sum()), len(own)), score_of(own)))
    else:
        moves = _("Skill shows in the moves, and so far none is recorded that had a choice.")
    if beaten := [beat_computer(game) for game in frames.records if game.challenge]:
        count = numbers.out_of(sum(beaten), len(beaten))
        notes.append(_("Games won against the perfect computer") + f": {count}.")
    if len(shown) < len(starts):
        notes.append(_("Only the starting positions that were played most are shown."))
    return Block(
        key,
        _("%(game)s: does the first player win?") % {"game": card.title},
        f"{told} {moves}",
        **three_rows.drawn(panels),
        notes=notes,
        explanation=HowComputed(*explanations.rolls().words, *explanations.luck().words),
    )


def luck_to_skill(analysis: Analysis) -> list[Block]:
    """For the game with a roll and the start that were played most; none if there is no such."""
    if not (starts := [start for start in analysis.starts if start.card.rules.faces]):
        return []
    card = max(starts, key=lambda start: start.n).card
    wins, (_die, *ours) = better_player_wins(card), three_ways(analysis, card)
    counts = [numbers.out_of(*own) if own.games else numbers.NOTHING for own in ours]
    names = _("The die alone"), _("With a roll"), _("Nim, no die")
    header = [_("Game"), _("Perfect play beats random play"), _("Our better player won")]
    rows = zip(names, map(numbers.probability, wins), [numbers.NOTHING, *counts], strict=True)
    sentence = _(
        "%(game)s, from %(start)s. The more often the better player wins, the less of the game is "
        "luck: half of the games is luck alone."
    ) % {"game": card.title, "start": numbers.position(card.start)}
    note = _(
        "Our better player is the one whose moves threw away less probability of winning. "
        "Games with no recorded moves, or in which both played equally well, are left out."
    )
    table = ReportTable(header, list(rows))
    return [Block("luck", _("Luck, skill, or both?"), sentence, table=table, notes=[note])]


def good_moves_count(hits: int, n: int) -> str:
    return _("Good moves found: %(count)s.") % {"count": numbers.out_of(hits, n)}
