"""Does the first player win? From each start, between random and perfect play."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from nimclass.i18n import gettext as _
from nimclass.records import Stage
from nimclass.report import distance, explanations, numbers, rolls
from nimclass.report.blocks import Block, ReportTable
from nimclass.report.stages import by_stage, in_stage, taught_note
from nimclass.report.three_rows import luck_range
from nimclass.rules import Rules
from nimclass.solver.near_the_end import heaps_grow
from nimclass.stats import Analysis
from nimclass.stats.luck import first_players_score, games_from
from nimclass.stats.outcomes import Start

MOST_UNFOLDED = 2
MOST_STARTS = 14  # in a stage
MOST_HEAPS_NAMED = 6

Stages = Mapping[Stage | None, Sequence[Start]]


def blocks(analysis: Analysis) -> list[Block]:
    """A block for each game. First comes the one that tests theory most, once explained."""
    games: dict[tuple[str, Rules], dict[Stage | None, list[Start]]] = defaultdict(dict)
    for stage, own in by_stage(analysis).items():
        for start in own.starts:
            games[_game_of(start)].setdefault(stage, []).append(start)
    ranked = sorted(games.items(), key=lambda game: _trials(game[1]), reverse=True)
    return [
        rolls.block(_key(number), [s for s in analysis.starts if _game_of(s) == game], analysis)
        if game[1].faces
        else _block(number, stages, analysis)
        for number, (game, stages) in enumerate(ranked)
    ]


def _game_of(start: Start) -> tuple[str, Rules]:
    return start.game, start.card.rules


def _key(number: int) -> str:
    return f"first-player-{number + 1}" if number else "first-player"


def _trials(stages: Stages) -> tuple[int, int]:
    games = {stage: sum(s.n for s in starts if s.odds.testable) for stage, starts in stages.items()}
    return games.get(Stage.AFTER, 0), sum(games.values())


def _block(number: int, stages: Stages, analysis: Analysis) -> Block:
    every = [start for starts in stages.values() for start in starts]
    shown = {
        stage: _from_the_end(sorted(starts, key=lambda start: -start.n)[:MOST_STARTS])
        for stage, starts in stages.items()
    }
    sentences = [
        distance.sentence(stage, _("the wins"), games_from(tested), partial(_where, tested))
        for stage, starts in stages.items()
        if (tested := _from_the_end([start for start in starts if start.odds.testable]))
    ]
    # In a course, an earlier game's explanation does not open this one.
    is_open = analysis.was_explained or Stage.AFTER in stages
    columns = {
        stage: [_column(start, is_open) for start in starts] for stage, starts in shown.items()
    }
    figure = distance.figure(columns, _("Starts, nearest the end first"), _("First player won"))
    notes = _notes(every)
    if not sentences:
        sentences, notes = [" ".join(notes)], []
    if sum(map(len, shown.values())) < len(every):
        notes.append(_("Only the starting positions that were played most are shown."))
    return Block(
        _key(number),
        _("%(game)s: does the first player win?") % {"game": every[0].card.title},
        "\n".join(sentences),
        figure,
        _table(shown),
        notes + taught_note(analysis.frames.records),
        explanations.win_rates(),
        folded=number >= MOST_UNFOLDED,
    )


def _from_the_end(starts: Sequence[Start]) -> list[Start]:
    order = -1 if starts and heaps_grow(starts[0].card) else 1
    return sorted(starts, key=lambda s: (s.distance, order * sum(s.card.heaps), s.card.heaps))


def _column(start: Start, method_is_open: bool) -> distance.Column:
    label = ", ".join(map(str, start.card.heaps))
    is_marked = method_is_open and not start.odds.perfect_first
    return distance.Column(
        label, first_players_score(start), int(start.odds.perfect_first), is_marked
    )


def _where(starts: Sequence[Start], trials: pd.DataFrame) -> str:
    cards = [starts[index].card for index in trials["start"].unique()]
    names = [numbers.position(card.start) if card.heaps[1:] else str(*card.heaps) for card in cards]
    if len(cards) == 1:
        return _("start %(start)s") % {"start": names[0]}
    is_long = names[2:] and sum(len(card.heaps) for card in cards) > MOST_HEAPS_NAMED
    listed = f"{names[0]} … {names[-1]}" if is_long else numbers.listing(names)
    return _("starts %(starts)s together") % {"starts": listed}


def _table(stages: Stages) -> ReportTable:
    rows = [
        [
            in_stage(stage, numbers.position(start.card.start)),
            ("" if start.odds.exact else "≈ ") + numbers.average(wins.expected),
            luck_range(wins),
            numbers.out_of(start.first_wins, start.n),
            numbers.decimal(start.odds.perfect_first * start.n),
        ]
        for stage, starts in stages.items()
        for start, wins in zip(starts, map(first_players_score, starts), strict=True)
    ]
    header = [_("Starting position"), _("Random play"), _("Luck allows"), _("First player won")]
    return ReportTable([*header, _("Perfect play")], rows)


def _notes(starts: Sequence[Start]) -> list[str]:
    cases = {
        _("%(starts)s: no move can change who wins, so these wins say nothing about skill."): [
            start for start in starts if start.odds.joke
        ],
        _("%(starts)s: too large to count exactly, so the rate of random play is an estimate."): [
            start for start in starts if not start.odds.exact
        ],
        _("%(starts)s: random play nearly always ends the same way, so the wins test nothing."): [
            s for s in starts if s.odds.exact and not (s.odds.joke or s.odds.testable)
        ],
    }
    return [
        note % {"starts": numbers.listing(list(names)[:MOST_STARTS])}
        for note, chosen in cases.items()
        if (names := dict.fromkeys(numbers.position(start.card.start) for start in chosen))
    ]
